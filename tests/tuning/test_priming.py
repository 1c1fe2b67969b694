import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.testing import assert_close

from ivqa.core.errors import IvqaError
from ivqa.data.opening import open_split
from ivqa.scenes.scene import Part
from ivqa.tuning.loop.log import read_log
from ivqa.tuning.priming.primer import Depth, Primer
from ivqa.tuning.priming.targets import TRAITS, body_map, token_centres
from ivqa.tuning.priming.views import NOT_A_DIGIT, Viewer
from ivqa.tuning.train import train
from tests.tuning.people import BOXES, scene_of
from tests.tuning.test_train import column, launch, recipe, weights

PRIMED = {"priming_steps": 2, "boxes": "xyxy_100", "bsi_steps": 1, "steps": 1}
BLADE = "left_calf_prosthesis_functional"


def strongest(targets, trait):
    return targets.traits[:, TRAITS.index(trait)].argmax()


def box_at(targets, token, across):
    return (targets.edges[token] + np.tile(token_centres(across)[token], 2)) * [100, 80, 100, 80]


def test_the_token_on_a_prosthesis_has_its_traits_and_its_box():
    targets = body_map(scene_of(left_leg=BLADE), 20).targets(4)
    token = strongest(targets, "prosthesis")
    assert divmod(token, 4) in [(2, 2), (3, 2)]
    said = {trait for trait, share in zip(TRAITS, targets.traits[token], strict=True) if share > 0.9}
    assert said == {"prosthesis", "left", "calf", "functional"}
    assert box_at(targets, token, 4) == pytest.approx(BOXES["left_leg"])
    assert np.flatnonzero(targets.edge_weights).tolist() == [10, 14]


def test_a_shift_moves_the_box_with_the_tokens_that_claim_it():
    body, draws = body_map(scene_of(left_leg=BLADE), 20), random.Random(0)
    for _ in range(20):
        down, right = draws.randint(-2, 2), draws.randint(-2, 2)
        targets = body.targets(20, (down, right))
        moved = np.add(BOXES["left_leg"], [5 * right, 4 * down] * 2)
        claiming = token_centres(20)[targets.edge_weights > 0.5] * [100, 80]
        assert claiming.mean(axis=0) == pytest.approx((moved[:2] + moved[2:]) / 2)
        assert box_at(targets, targets.edge_weights.argmax(), 20) == pytest.approx(moved)


def test_skin_above_a_socket_is_no_bare_limb_and_a_wheelchair_yields_to_a_limb():
    scene = scene_of(left_leg=BLADE)
    scene.people[0].parts += [Part("left_calf_residual", (55, 40, 75, 48)), Part("wheelchair", (0, 40, 100, 80))]
    targets = body_map(scene, 20).targets(4)
    assert not targets.traits[:, TRAITS.index("residual")].any()
    assert box_at(targets, 14, 4) == pytest.approx(BOXES["left_leg"])
    assert box_at(targets, 12, 4) == pytest.approx([0, 40, 100, 80], abs=1e-4)


def test_what_a_source_does_not_label_is_not_taught_as_absent():
    scene = replace(scene_of(left_leg=BLADE), coverage=frozenset(["limb_differences"]))
    unknown = {trait for trait, known in zip(TRAITS, body_map(scene, 20).labelled, strict=True) if not known}
    assert unknown == {"wheelchair", "crutch", "left", "right", "hand", "foot"}


@pytest.fixture
def viewed(tunable, data):
    """A model, a viewer, and the picture of someone with one prosthesis."""
    made = tunable(boxes="xyxy_100")
    viewer = Viewer(made, open_split(data, "train"))
    return made, viewer, viewer.picture(0)


def test_answers_spell_the_box_that_was_moved_with_the_picture(viewed):
    _, viewer, picture = viewed
    views = viewer.views([picture] * 12, [random.Random(seed) for seed in range(12)], with_text=True)
    found = [answer for answer in views.answers if answer.box is not None]
    assert 1 < len({tuple(answer.box) for answer in found}) < len(found) < len(views.answers)
    for answer in found:
        spelled = "".join(" " if digit == NOT_A_DIGIT else str(digit) for digit in answer.digits)
        assert [*map(int, spelled.split())] == [min(99, round(100 * edge)) for edge in answer.box]
        targets = views.targets[answer.row]
        shown = box_at(targets, targets.edge_weights.argmax(), 2) / [100, 80, 100, 80]
        assert answer.box == pytest.approx(shown.clip(0, 1))
        following = [views.packs[answer.row].tokens[column] for column in answer.columns[1:]]
        assert [viewer.digits.get(token, NOT_A_DIGIT) for token in following] == answer.digits[:-1]


def test_the_changed_connector_gives_the_tokens_that_were_trained(viewed):
    made, viewer, picture = viewed
    views = replace(viewer.views([picture], [random.Random(0)], with_text=False), patches=picture.patches()[None])
    primer = Primer(made.vlm, views.patches, views.tokens)
    primer.spread.weight.data *= 30
    wanted = primer.changed_tokens(views)
    primer.change_connector()
    connector = made.vlm.network.get_submodule(made.vlm.structure.connectors[0])
    assert (wanted - views.tokens).norm() > 0.2 * views.tokens.norm()
    assert_close(connector(picture.features.float().flatten(0, 1)[None]), wanted, rtol=0, atol=0.01)


@pytest.mark.parametrize("depth", Depth)
def test_each_depth_reaches_its_weights_and_learns_a_batch(viewed, depth):
    made, viewer, picture = viewed
    views = viewer.views([picture] * 3, [random.Random(seed) for seed in range(3)], depth == Depth.POINTING)
    primer = Primer(made.vlm, views.patches, views.tokens).eval()
    groups = primer.trained_groups()
    optimizer = torch.optim.Adam([*groups["own"], *groups["lora"]], 2e-2)
    losses = []
    for _ in range(30):
        optimizer.zero_grad()
        losses.append(primer(views, depth))
        losses[-1].backward()
        optimizer.step()
    assert losses[-1] < 0.7 * losses[0]
    assert (groups["lora"][0].grad is not None) == (depth >= Depth.PLACES)
    assert (primer.answer_head.weight.grad is not None) == (depth == Depth.POINTING)


@pytest.fixture(scope="module")
def primed(settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("primed")
    train(settings(**PRIMED, connector_rate=0), folder)
    return folder


def test_priming_reaches_the_adapter_and_plain_fine_tuning_has_none(primed, settings, tmp_path):
    assert column(primed / "priming", "stage") == ["connector"] * 8 + ["places"] + ["pointing"] * 2
    assert column(primed, "stage") == ["bsi", "tasks"]
    train(settings(**PRIMED | {"bsi_steps": 0}, connector_rate=0), tmp_path)
    assert not (tmp_path / "priming").exists()
    (connector,) = (name for name in weights(primed) if "connector" in name)
    assert not torch.equal(weights(primed)[connector], weights(tmp_path)[connector])


def test_a_run_stopped_while_priming_resumes_exactly_and_its_stage_1_is_reused(primed, settings, tmp_path):
    stopped = tmp_path / "stopped"
    shutil.copytree(primed / "priming", stopped / "priming")
    shutil.copy(primed / "training.json", stopped)
    max((stopped / "priming" / "checkpoints").iterdir()).unlink()
    train(settings(**PRIMED, connector_rate=0), stopped)
    assert read_log(stopped / "priming")[:9] == read_log(primed / "priming")[:9]
    assert_close(weights(stopped), weights(primed), rtol=0, atol=0)

    train(settings(**PRIMED | {"bsi_steps": 0}, connector_rate=0, start_from=primed), tmp_path / "reused")
    assert not (tmp_path / "reused" / "priming").exists()
    assert_close(weights(tmp_path / "reused"), weights(primed), rtol=0, atol=0)


def test_two_processes_prime_and_then_train(settings, tmp_path):
    config = recipe(tmp_path, settings(**PRIMED))
    launch(
        "--config_file", "train/accelerate/ddp.yaml", "train/bsi_lora.py", "--config", config, "--out", tmp_path / "run"
    )
    assert column(tmp_path / "run" / "priming", "processes") + column(tmp_path / "run", "processes") == [2] * 13


def test_priming_runs_in_bfloat16_with_gradient_checkpointing(settings, tmp_path):
    train(settings(**PRIMED, dtype="bfloat16", gradient_checkpointing=True), tmp_path)
    assert all(0 < norm < 1e4 for norm in column(tmp_path / "priming", "grad_norm"))


@pytest.mark.parametrize(("change", "message"), [({"family": "llava"}, "only SmolVLM"), ({"image_size": 128}, "tiles")])
def test_what_cannot_be_primed_is_refused_and_leaves_nothing(settings, tmp_path, change, message):
    with pytest.raises(IvqaError, match=message):
        train(settings(**PRIMED, **change), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_folder_with_no_record_of_priming_was_not_primed(primed, settings, tmp_path):
    record = json.loads((primed / "training.json").read_text())
    del record["settings"]["priming_steps"]
    (tmp_path / "training.json").write_text(json.dumps(record))
    with pytest.raises(IvqaError, match="priming_steps was 0, is 2"):
        train(settings(**PRIMED, connector_rate=0), tmp_path)
