import io
import pickle
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from PIL import Image

from ivqa.body.parts import mirrored_label
from ivqa.body.profile import limb_profile
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.render.plan import TWIN_CHANGES, plan_scene
from ivqa.render.plan_v2 import SamplerV2
from ivqa.render.synth import render_scene
from ivqa.scenes import masks

SERIES = "tests"


@cache
def draft(index):
    return render_scene(SERIES, index, draft=True)


def pixels(scene):
    return np.asarray(Image.open(io.BytesIO(scene.image)), int)


def twins(change):
    first = next(index for index in range(100) if plan_scene(SERIES, index, SamplerV2).twin_change == change)
    return draft(first), draft(first + 1)


@pytest.mark.exhaustive
def test_a_scene_is_the_same_in_a_process_that_rendered_nothing_before():
    render_scene(SERIES, 6, 64)
    script = "import pickle, sys; from ivqa.render.synth import render_scene\n"
    script += f"pickle.dump(render_scene({SERIES!r}, 7, 128), sys.stdout.buffer)"
    elsewhere = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert pickle.loads(elsewhere) == render_scene(SERIES, 7, 128)


@pytest.mark.parametrize("index", [6])
def test_a_draft_has_the_labels_of_the_shaded_scene(index):
    scene = render_scene(SERIES, index)
    assert scene.people == draft(index).people
    assert pixels(scene).shape == (scene.height, scene.width, 3)
    assert max(scene.width, scene.height) == 512


def test_the_first_six_scenes_feed_all_eight_tasks():
    tasks = load_tasks()
    assert {question.task for index in range(6) for question in scene_questions(draft(index), tasks)} == set(tasks)


@pytest.mark.parametrize("index", range(12))
def test_labels_are_the_planned_ones_and_no_pixel_has_two(index):
    scene, plan = draft(index), plan_scene(SERIES, index, SamplerV2)
    assert sum(masks.decode(part.mask).astype(int) for part in scene.parts()).max() == 1
    for person, planned in zip(scene.people, plan.people, strict=True):
        sites = [difference.site for difference in (planned.mirrored() if plan.flipped else planned).differences]
        assert {part.meaning.site for part in person.parts} <= {*sites, None}
        assert not any(limb_profile(person.parts)[site.limb].state == "intact" for site in sites)
        assert person.action in (planned.action, None)


def test_most_limb_differences_can_be_judged():
    planned = sum(len(one.differences) for index in range(12) for one in plan_scene(SERIES, index, SamplerV2).people)
    judged = sum(len(limb_profile(person.parts).sites) for index in range(12) for person in draft(index).people)
    assert judged >= 0.8 * planned


@pytest.mark.parametrize("change", TWIN_CHANGES)
def test_twins_are_linked_and_differ_as_their_tag_says(change):
    first, second = twins(change)
    assert first.group == second.group == first.tags["twin"]
    assert first.tags == second.tags
    assert (first.tags["source"], first.tags["twin_change"]) == ("rendered", change)
    one, other = (limb_profile(scene.people[0].parts).differences for scene in (first, second))
    if change == "intact":
        assert {len(one), len(other)} == {0, 1}
    elif change == "tier":
        assert one[0].site == other[0].site
        assert one[0].tier != other[0].tier
    else:
        assert mirrored_label(one[0].site.name) == other[0].site.name
        assert one[0].tier == other[0].tier


@pytest.mark.parametrize("change", ["intact", "side", "tier"])
def test_twins_look_alike_away_from_the_limb(change):
    first, second = twins(change)
    assert 0 < (np.abs(pixels(first) - pixels(second)).max(axis=2) > 30).mean() < 0.05
    hair = [next(part.box for part in scene.parts() if part.label in ("hair", "hat")) for scene in (first, second)]
    assert hair[0] == hair[1]


def test_a_mirrored_twin_has_every_mask_flipped_under_the_other_sides_name():
    first, second = twins("mirror")
    assert np.abs(pixels(first)[:, ::-1] - pixels(second)).mean() < 3  # JPEG's blocks fall differently
    for part, image in zip(first.parts(), second.parts(), strict=True):
        assert image.label == mirrored_label(part.label)
        assert (masks.decode(image.mask) == masks.decode(part.mask)[:, ::-1]).all()
