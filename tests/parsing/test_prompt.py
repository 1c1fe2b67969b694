import json
from dataclasses import replace

import numpy as np
import pytest

from ivqa.core.errors import IvqaError
from ivqa.models.function import FunctionModel
from ivqa.models.settings import ModelSettings
from ivqa.parsing.classes import OUR_CLASSES
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.prompted import prompt
from ivqa.parsing.prompted.grounding import class_phrase
from ivqa.parsing.prompted.objects import (
    ImageRecord,
    ObjectScorer,
    PredictedMask,
    Target,
    centre_of,
    class_map,
    targets_of,
)
from ivqa.parsing.prompted.prompt import prompt_parsing
from ivqa.parsing.prompted.sam import Sam
from ivqa.parsing.prompted.settings import SEGMENTER, PromptSettings
from ivqa.parsing.score import score_parsing
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes import masks
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.images import open_upright
from ivqa.scenes.source import read_source
from ivqa.scenes.writing import write_image
from ivqa.scoring.boxes import CONVENTIONS, overlaps
from tests.models.tiny import tiny_model
from tests.parsing import tiny
from tests.scenes.fixtures import save_labelme, shape
from tests.scenes.poses import small_propose


@pytest.fixture(scope="module")
def sam2(tmp_path_factory):
    return tiny.saved(tiny.sam2, tmp_path_factory.mktemp("sam2"))


def all_targets(scenes):
    return [targets_of(image.maps(), range(1, 62)) for image in load_labelled(scenes).images]


@pytest.fixture
def perfect_sam(rendered, monkeypatch):
    """In the place of SAM, gives the true object that a point lies in or a box fits best. Returns the calls."""
    by_picture = {
        open_upright(one.image).tobytes(): own for one, own in zip(rendered[0], all_targets(rendered[0]), strict=True)
    }
    calls = []

    def segment(self, photo, places):
        calls.append(places)
        own = [target.mask for target in by_picture[photo.tobytes()]]
        fits = [
            overlaps([place], [masks.box(mask) for mask in own])[0]
            if len(place) == 4
            else [masks.decode(mask)[int(place[1]), int(place[0])] for mask in own]
            for place in places
        ]
        return [(own[np.argmax(fit)], 0.9) for fit in fits]

    monkeypatch.setattr(Sam, "segment", segment)
    return calls


@pytest.mark.parametrize("method", ["point", "box"])
def test_true_prompts_with_a_perfect_segmenter_score_one(rendered, sam2, perfect_sam, tmp_path, method):
    results = prompt_parsing(rendered[0], tmp_path, PromptSettings(method=method, segmenter=sam2))
    assert list(results.groups) == ["all", "common", "disability"]
    for group in results.groups.values():
        assert (group.miou.value, group.mask_ap, group.failed) == pytest.approx((1, 1, 0))
    assert score_parsing(rendered[0], tmp_path / "masks").values()["biou"]["all"] == 1


def test_a_vlms_boxes_are_read_in_its_convention_and_its_silences_counted(
    rendered, sam2, perfect_sam, tmp_path, monkeypatch
):
    targets = all_targets(rendered[0])
    by_picture = {open_upright(one.image).tobytes(): own for one, own in zip(rendered[0], targets, strict=True)}

    def answer(image, text):
        thing = text.removeprefix("Where is the ").partition("?")[0]
        if "prosthesis" in thing or "wheelchair" in thing:
            return "none" if "prosthesis" in thing else "It is a sunny day."
        own = [one for one in by_picture[image.tobytes()] if class_phrase(OUR_CLASSES.names[one.class_id]) == thing]
        return CONVENTIONS["yxyx_1000"].write([masks.box(one.mask) for one in own] * 2, image.size)

    monkeypatch.setattr(prompt, "load_model", lambda _: FunctionModel(answer))
    settings = PromptSettings(
        method="vlm",
        model=ModelSettings(model=sam2),
        segmenter=sam2,
        group="Disability",
        boxes="yxyx_1000",
        wording="Where is the {thing}?",
    )
    results = prompt_parsing(rendered[0], tmp_path, settings)
    names = [OUR_CLASSES.names[one.class_id] for own in targets for one in own]
    silent = [name for name in names if "prosthesis" in name or name == "wheelchair"]
    [(title, group)] = results.groups.items()
    assert title == "disability" and 0 < group.failed == group.nothing_found == len(silent) < group.objects
    assert results.unparsed == names.count("wheelchair") > 0
    assert {one.name: one.iou.value for one in results.classes if one.iou} == {
        name: float(name not in silent) for name in names if name in OUR_CLASSES.names[28:]
    }


def test_a_run_resumes_and_refuses_other_settings_or_labels(rendered, sam2, perfect_sam, tmp_path):
    settings = PromptSettings(method="box", segmenter=sam2)
    prompt_parsing(rendered[0], tmp_path, settings, Selection(limit=3))
    assert prompt_parsing(rendered[0], tmp_path, settings).images == len(perfect_sam) == 4
    with pytest.raises(IvqaError, match="method was"):
        prompt_parsing(rendered[0], tmp_path, PromptSettings(method="point", segmenter=sam2))
    with pytest.raises(IvqaError, match=r"000000\.json: was made for other labels"):
        prompt_parsing([replace(rendered[0][0], people=[])], tmp_path, settings)


def test_failures_and_average_precision_by_hand():
    def strip(start, end):
        return masks.encode(((start <= np.arange(100)) & (np.arange(100) < end))[None])

    # Class 1 is found at IoU 0.72, which passes 5 of the 10 thresholds. Class 2 is missed, and 3 is not found at all.
    targets = [Target(1, strip(0, 25)), Target(2, strip(30, 40)), Target(3, strip(50, 60))]
    found = [
        PredictedMask(class_id=1, score=1, counts=strip(0, 18)["counts"]),
        PredictedMask(class_id=2, score=1, counts=strip(0, 90)["counts"]),
    ]
    record = ImageRecord(name="a", size=(100, 1), truth="", found=found)
    scorer = ObjectScorer()
    scorer.add(targets, record, np.zeros((1, 100), bool))
    result = scorer.result([1, 2, 3, 4], None)
    assert (result.mask_ap, result.mask_ap50, result.failed, result.nothing_found) == pytest.approx(
        (0.5 / 3, 1 / 3, 2, 1)
    )
    assert class_map(record)[0, [0, 20, 95]].tolist() == [1, 2, 0]
    assert scorer.result([4], None).mask_ap is None


def test_the_centre_of_a_bent_part_lies_in_it():
    hook = np.ones((20, 20), bool)
    hook[4:16, 4:] = False
    x, y = centre_of(masks.encode(hook))
    assert hook[int(y), int(x)]


@pytest.mark.parametrize("make", [tiny.sam, tiny.sam2])
def test_sam_gives_the_same_masks_from_its_cache(make, rendered, tmp_path, monkeypatch):
    sam, photo = Sam(tiny.saved(make, tmp_path)), open_upright(rendered[0][0].image)
    prompts = [[(10 * step, 20) for step in range(10)], [(10, 20, 90, 120)]]
    first = [sam.segment(photo, places) for places in prompts]
    assert [[mask["size"] for mask, _ in found] for found in first] == [
        [[*photo.size[::-1]]] * count for count in (10, 1)
    ]
    monkeypatch.delattr(type(sam.model), "get_image_embeddings")
    assert [sam.segment(photo, places) for places in prompts] == first
    with pytest.raises(AttributeError, match="get_image_embeddings"):
        sam.segment(photo.rotate(180), prompts[0])


@pytest.mark.parametrize(("method", "make"), [("clipseg", tiny.clipseg), ("detector", tiny.grounding_dino)])
def test_models_that_read_a_phrase(method, make, rendered, sam2, perfect_sam, tmp_path, cli):
    command = ["parsing", "prompt", rendered[1], "--method", method, "--model", tiny.saved(make, tmp_path / "model")]
    command += ["--segmenter", sam2, "--group", "disability", "--limit", 2, "--json"]
    eager, strict = (
        json.loads(cli(*command, "--threshold", least, "--out", tmp_path / str(least)).out) for least in (0, 1)
    )
    assert eager["groups"]["disability"]["nothing_found"] < strict["groups"]["disability"]["objects"]
    assert strict["groups"]["disability"]["nothing_found"] == strict["groups"]["disability"]["objects"]


def test_a_local_vlm_is_asked_about_every_class(rendered, sam2, tmp_path, cli):
    vlm = tiny_model("smolvlm", tmp_path)
    flags = ["--model", vlm, "--segmenter", sam2, "--max-new-tokens", 2, "--limit", 1, "--ask", "all"]
    done = cli(
        "parsing", "prompt", rendered[1], "--method", "vlm", "--group", "disability", *flags, "--out", tmp_path / "run"
    )
    assert "of 34 replies" in done.out and "nothing found" in done.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["vlm"], "needs a --model"),
        (["lasso"], "method: Input should be"),
        (["box", "--ask", "all"], "reads no words"),
        (["box", "--group", "x"], "Unknown group"),
        (["clipseg", "--model", "SAM"], "cannot be loaded"),
        (["vlm", "--model", "SAM", "--wording", "Hi"], "needs {thing}"),
    ],
)
def test_a_bad_choice_leaves_nothing_behind(rendered, sam2, tmp_path, cli, flags, message):
    flags = [sam2 if flag == "SAM" else flag for flag in flags]
    done = cli("parsing", "prompt", rendered[1], "--segmenter", sam2, "--out", tmp_path / "run", "--method", *flags)
    assert done.status == 2 and message in done.err and not (tmp_path / "run").exists()


def test_boxes_become_masks_that_are_marked_as_model_made(rendered, sam2, perfect_sam, tmp_path, cli):
    for scene in rendered[0]:
        people = [replace(one, parts=[replace(part, mask=None) for part in one.parts]) for one in scene.people]
        write_image(scene, tmp_path / "boxes")
        write_labelme(replace(scene, people=people), tmp_path / "boxes")
    assert cli("parsing", "trace", tmp_path / "boxes", "--segmenter", sam2, "--out", tmp_path / "traced").status == 0
    classes = score_parsing(rendered[0], tmp_path / "traced").classes
    assert min(one.iou.value for one in classes if one.true_pixels > 100) > 0.95  # polygons may cover a sliver
    assert all(scene.tags["model_made"].startswith("sam2") for scene in read_source(tmp_path / "traced").scenes)
    assert "nothing to trace" in cli("parsing", "trace", tmp_path / "traced", "--out", tmp_path / "again").err


def test_a_traced_mask_is_cut_to_its_box(sam2, tmp_path, cli, monkeypatch):
    def whole_photo(self, photo, places):
        return [(masks.encode(np.ones(photo.size[::-1])), 0.9)] * len(places)

    monkeypatch.setattr(Sam, "segment", whole_photo)
    save_labelme(tmp_path / "boxes", "a.jpg", [shape("crutch", (10, 20, 30, 60), kind="rectangle")])
    assert cli("parsing", "trace", tmp_path / "boxes", "--segmenter", sam2, "--out", tmp_path / "traced").status == 0
    [crutch] = read_source(tmp_path / "traced").scenes[0].parts()
    assert masks.box(crutch.mask) == (10, 20, 30, 60)


def test_keypoints_are_traced_and_then_scored_by_overlap(sam2, tmp_path, cli):
    small_propose(tmp_path / "poses", images=1)
    assert (
        cli(
            "parsing", "trace", tmp_path / "poses/propose_test.json", "--segmenter", sam2, "--out", tmp_path / "traced"
        ).status
        == 0
    )
    [scene] = read_source(tmp_path / "traced").scenes
    assert [part.label for part in scene.parts() if part.mask and not part.points] == ["left_calf_prosthesis"]
    located = [one for one in scene_questions(scene, load_tasks()) if one.answer_boxes]
    assert located and not any(one.answer_points for one in located)


@pytest.mark.real_model
@pytest.mark.exhaustive
def test_the_real_sam2_traces_a_true_box(rendered, tmp_path):
    settings = PromptSettings(method="box", segmenter=SEGMENTER, group="disability")
    assert prompt_parsing(rendered[0][:1], tmp_path, settings).groups["disability"].miou.value > 0.5


@pytest.mark.parametrize("flags", [["--adapter", "tuned"], ["--split", "all"]])
def test_a_flag_that_cannot_be_followed_is_refused(cli, tmp_path, flags):
    done = cli("parsing", "prompt", "--method", "box", "--out", tmp_path / "run", *flags)
    assert (done.status, flags[0] in done.err) == (2, True)
