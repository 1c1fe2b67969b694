"""Alignment by gradient steps: its targets, the patches that they fall on, and the adapter that it leaves."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from peft import PeftModel
from PIL import Image
from torch.testing import assert_close

from ivqa.finetune.bsi.body_code import cell_channels, cells_of
from ivqa.finetune.bsi.dense_targets import SIDE_WEIGHTS, TARGETS, dense_targets
from ivqa.finetune.bsi.patches import only_patches, patches_of_tokens
from ivqa.finetune.samples import mirrored_scene
from ivqa.finetune.stages import align
from ivqa.finetune.stages.align import AlignStage
from ivqa.finetune.train import train
from ivqa.models.engine.features import blocks_skipped
from ivqa.models.image_tokens import token_boxes
from ivqa.models.weights import load_vlm, vision_encoder_blocks
from ivqa.scenes.images import open_upright
from ivqa.training.loop import Draw
from ivqa.training.run import read_log
from tests.finetune.learning import mostly_exhaustive
from tests.finetune.people import example_of, scene_of
from tests.finetune.test_alignment import BLADE, image_tokens
from tests.finetune.test_train import weights

FAMILIES = ["smolvlm", "qwen3_vl", "gemma3", "llava", "qwen2_5_vl", "internvl"]
ON_PROSTHESIS, ON_RIGHT_HAND, ON_NOTHING = [0.6, 0.7, 0.7, 0.8], [0.15, 0.2, 0.25, 0.3], [0.0, 0.9, 0.05, 1.0]


def targets(scene, *cells):
    dense = dense_targets(scene, np.array(cells), cell_channels(scene, np.array(cells)))
    return [dict(zip(TARGETS, np.where(known, row, np.nan).round(), strict=True)) for row, known, _ in zip(*dense)]  # noqa: B905


def test_the_side_and_the_steps_towards_it_are_targets_on_every_limb():
    prosthesis, hand, nothing = targets(scene_of(**BLADE), ON_PROSTHESIS, ON_RIGHT_HAND, ON_NOTHING)
    assert [prosthesis[name] for name in ["left_calf", *SIDE_WEIGHTS]] == [1, 1, 1, 1, 1]
    assert [hand[name] for name in ["hand", *SIDE_WEIGHTS]] == [1, 0, 1, 0, 0]
    assert nothing["prosthesis"] == 0 and np.isnan([nothing[name] for name in SIDE_WEIGHTS]).all()


def test_someone_seen_from_behind_has_their_left_on_the_left():
    scene = scene_of(**BLADE)
    flipped = zip(scene.people[0].parts, mirrored_scene(scene).people[0].parts, strict=True)
    scene.people[0].parts = [replace(part, box=other.box) for part, other in flipped]
    prosthesis, _ = targets(scene, [0.3, 0.7, 0.4, 0.8], [0.75, 0.2, 0.85, 0.3])
    assert [prosthesis[name] for name in SIDE_WEIGHTS] == [1, 0, 0, 0]


@pytest.mark.parametrize("family", mostly_exhaustive(FAMILIES))
def test_a_marked_pixel_changes_the_very_patch_whose_cell_it_is_in(settings, family):
    vlm, states = load_vlm(settings(family).model_settings), []
    blank = Image.new("RGB", (128, 128), "grey")
    marked, blocks = blank.copy(), vision_encoder_blocks(vlm.network, vlm.structure)
    marked.paste("red", (82, 18, 86, 22))
    with blocks_skipped(blocks), blocks[-1].register_forward_hook(lambda _, __, output: states.append(output)):
        count = len([image_tokens(vlm.network, vlm, image) for image in (blank, marked)][0])  # noqa: RUF015
    patches = patches_of_tokens(vlm, states[0], count)
    assert (patches is None) == (family == "qwen2_5_vl")
    if patches is not None:
        moved = (states[1] - states[0]).flatten(0, -2).norm(dim=1)[patches]
        cells = cells_of(token_boxes(vlm.chat, blank.size), int(patches.shape[1] ** 0.5))
        left, top, right, bottom = 128 * cells.reshape(-1, 4)[moved.argmax()]
        assert left < 84 < right and top < 20 < bottom


def test_sampled_patches_see_each_other_and_the_class_token_alone():
    block, states = torch.nn.Softmax(dim=1), torch.randn(1, 1 + 4, 3)
    with only_patches([block], torch.tensor([2, 4])):
        output = block(states)
    assert_close(output[:, [0, 2, 4]], block(states[:, [0, 2, 4]]))
    assert_close(output[:, [1, 3]], states[:, [1, 3]])


@pytest.fixture(scope="module")
def aligned(settings, tmp_path_factory):
    """For a family: the settings and folder of a run, and its stage of alignment as that ended."""
    runs = {}

    def run(family):
        if family not in runs:
            chosen = settings(family, align_steps=24, bsi_steps=1, steps=1, train_images=1, learning_rate=1e-2)
            folder, stages, finish = tmp_path_factory.mktemp(family), [], AlignStage.finish
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(AlignStage, "finish", lambda stage: stages.append(stage) or finish(stage))
                patch.setattr(align, "SAMPLED_SHARE", 0.75)
                runs[family] = chosen, train(chosen, folder).parent, stages[0]
        return runs[family]

    return run


@pytest.mark.parametrize("family", mostly_exhaustive(FAMILIES))
def test_the_loss_falls_and_later_stages_leave_the_vision_encoder_as_it_is(aligned, family):
    _, folder, _ = aligned(family)
    log = read_log(folder)
    assert [line["stage"] for line in log] == ["align"] * 24 + ["bsi", "tasks"]
    assert np.mean([line["loss"] for line in log[18:24]]) < 0.9 * np.mean([line["loss"] for line in log[:6]])
    before, tuned = weights(folder, "align_adapter"), weights(folder)
    changed = {name for name in tuned if not torch.equal(tuned[name], before[name])}
    in_encoder = {name for name in tuned if ("vision" in name or "visual" in name) and "lora_B" in name}
    assert in_encoder and all(before[name].any() for name in in_encoder if "k_proj" not in name)
    assert not changed & in_encoder
    assert {"lora_B" in name for name in changed if "k_proj" in name} == {True}


@pytest.mark.parametrize("family", mostly_exhaustive(FAMILIES))
def test_with_peft_alone_the_tokens_are_those_that_were_trained_and_no_head_is_left(aligned, family):
    chosen, folder, stage = aligned(family)
    with torch.no_grad():
        expected = stage.encoded(stage.prefix(0)).streams[0]
    vlm, image = load_vlm(chosen.model_settings), open_upright(example_of(0).scene.image)
    base = image_tokens(vlm.network, vlm, image)
    found = image_tokens(PeftModel.from_pretrained(vlm.network, folder / "align_adapter"), vlm, image)
    assert (found - expected).norm() < 1e-3 * (base - expected).norm()
    assert (stage.last_layer is None) == (family == "gemma3")
    assert not any("alignment" in name for name in weights(folder, "align_adapter"))


def test_what_deeper_layers_are_given_is_held_too_and_the_language_model_never_runs(aligned):
    stage = aligned("qwen3_vl")[2]
    network, views = stage.vlm.network, stage.load([Draw(0, 0)]).inputs
    [merger, *_] = [network.get_submodule(name) for name in stage.vlm.structure.projectors if "deepstack" in name]
    with network.get_decoder().register_forward_pre_hook(lambda *_: pytest.fail("it ran")), torch.no_grad():
        loss = stage.loss(stage.model, views)
        with merger.modules_to_save["default"].register_forward_hook(lambda _, __, output: 2 * output):
            assert stage.loss(stage.model, views) - loss > 0.5 * align.HOLD_WEIGHT * len(views[0].tokens)


@pytest.mark.parametrize(("family", "is_sampled"), [("smolvlm", True), ("llava", True), ("qwen3_vl", False)])
def test_a_cpu_samples_tokens_unless_the_blocks_are_given_positions(aligned, family, is_sampled):
    stage = aligned(family)[2]
    assert (len({len(stage.view_of(Draw(epoch, 0)).tokens) for epoch in range(100)}) == 2) == is_sampled
