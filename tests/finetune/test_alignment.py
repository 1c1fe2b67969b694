from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
import torch
import transformers as hf
from peft import PeftModel
from PIL import Image, ImageOps
from torch.nn.functional import cosine_similarity, gelu
from torch.testing import assert_close

from ivqa.finetune.batches import AIM_WEIGHT, STRAY_WEIGHT, attention_target
from ivqa.finetune.bsi import fold
from ivqa.finetune.bsi.body_code import (
    CHANNELS,
    CODE_SIZE,
    PLACE,
    BodyObject,
    body_objects,
    cell_channels,
    cells_of,
    pool,
)
from ivqa.finetune.bsi.code_readers import plain_reader, reader_scale
from ivqa.finetune.bsi.digit_heads import CONVENTION, digit_logits
from ivqa.finetune.merge import merge
from ivqa.finetune.samples import Sample, Turn, mirrored_scene
from ivqa.finetune.stages.align_fitted import FittedAlignStage
from ivqa.finetune.train import train
from ivqa.models.engine.features import recorded, replayed, vision_encoder_skipped
from ivqa.models.image_tokens import token_boxes
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm
from ivqa.scenes import masks
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Part
from ivqa.scoring.boxes import CONVENTIONS, LOG_SIZES
from ivqa.training.run import Run
from tests.finetune.people import example_of, scene_of
from tests.finetune.test_train import column, weights
from tests.models.tiny import drawn_image
from tests.scenes.fixtures import only_scene, save_image
from tests.scenes.poses import as_ldpose, save_poses, stick_figure

WHOLE = np.array([[0.0, 0, 1, 1]])
TOKENS = cells_of(WHOLE, 8)[0]
DIGIT_LAYER = 1  # of two, so that one lies below it
BLADE = {"left_leg": "left_calf_prosthesis_functional"}


def code_of(scene, tokens=TOKENS):
    cells = cells_of(tokens)
    return pool(cell_channels(scene, cells.reshape(-1, 4)).reshape(len(tokens), 16, -1), cells)


def image_tokens(network, vlm, image):
    given = {}
    language_model = vlm.network.get_submodule(vlm.structure.language_model)
    inputs = vlm.on_device(vlm.chat.process([image], ["?"]))
    with (
        torch.no_grad(),
        language_model.register_forward_pre_hook(lambda _, __, kwargs: given.update(kwargs), with_kwargs=True),
    ):
        network(**inputs)
    return given["inputs_embeds"][inputs["input_ids"] == vlm.chat.image_token].float()


@pytest.mark.parametrize(
    ("family", "size"),
    [("smolvlm", 64), ("smolvlm", 128), ("qwen3_vl", 128), ("gemma3", 64), ("llava", 64), ("internvl", None)],
)
@pytest.mark.parametrize("flip", [False, True])
def test_a_marked_pixel_changes_the_very_tokens_that_are_said_to_cover_it(tiny, family, size, flip):
    vlm = load_vlm(ModelSettings(model=str(tiny(family)), image_size=size, dtype="float32", device="cpu"))
    blank = Image.new("RGB", (200, 120), "grey")
    marked, scene = blank.copy(), replace(scene_of(), width=200, height=120)
    marked.paste("red", (36, 102, 39, 105))
    scene.people[0].parts = [Part("crutch", (0, 0, 200, 120), masks.encode(np.asarray(marked)[..., 0] == 255))]
    if flip:
        marked, scene = ImageOps.mirror(marked), mirrored_scene(scene)
    with vision_encoder_skipped(vlm):  # whose attention would spread the mark everywhere
        moved = (image_tokens(vlm.network, vlm, marked) - image_tokens(vlm.network, vlm, blank)).norm(dim=1).numpy()
    (crutch,) = body_objects(scene)
    covered = crutch.coverage(token_boxes(vlm.chat, blank.size), blank.size) > 0
    assert covered.sum() == (
        2 if family == "internvl" or (size == 128 and family == "smolvlm") else 1
    )  # with a thumbnail
    assert covered.tolist() == (moved > 0.05 * moved.max()).tolist()


def test_channels_say_what_a_cell_shows():
    scene = scene_of(**BLADE)  # the prosthesis has the box (55, 48, 75, 72) in 100 x 80 pixels
    on_it, beside_it = cell_channels(scene, np.array([[0.6, 0.7, 0.7, 0.8], [0.45, 0.4, 0.5, 0.5]]))
    named = {name for name, value in zip(CHANNELS, on_it, strict=True) if value == 1 and name not in PLACE}
    assert named >= {"prosthesis", "left_calf", "functional", "difference_centre"}
    assert not named & {"residual", "right_calf", "foot", "articulated"}
    assert not beside_it[len(PLACE) :].any()


def test_what_the_labels_leave_open_is_unknown():
    channels = cell_channels(replace(scene_of(left_leg="prosthesis"), coverage={"limb_differences"}), TOKENS)
    unknown = {name: np.isnan(values) for name, values in zip(CHANNELS, channels.T, strict=True)}
    assert unknown["wheelchair"].all() and not unknown["prosthesis"].any()
    assert (
        unknown["left_calf"].tolist()
        == unknown["cosmetic"].tolist()
        == (channels[:, CHANNELS.index("prosthesis")] > 0).tolist()
    )


def test_skin_above_a_socket_and_a_shoe_on_a_prosthesis_are_no_objects():
    scene = scene_of(**BLADE)
    scene.people[0].parts += [Part("left_calf_residual", (55, 40, 75, 48)), Part("left_shoe", (55, 70, 75, 78))]
    assert sorted(one.kind for one in body_objects(scene)) == ["foot", "hand", "hand", "prosthesis"]


@pytest.mark.parametrize("seed", range(10))
def test_the_code_spells_the_centre_of_a_box_in_eightieths(seed):
    draws = np.random.default_rng(seed)
    centre, sides = np.round(draws.uniform(100, 540, 2)), np.round(draws.uniform(15, 40, 2))
    scene = replace(scene_of(), width=640, height=640)
    scene.people[0].parts = [Part("left_calf_residual", (*(centre - sides), *(centre + sides)))]
    code = code_of(scene)
    token = attention_target(body_objects(scene), TOKENS, (640, 640), centred=True).argmax()
    assert token == code[:, CHANNELS.index("difference_centre")].argmax()
    cosines, sines = code[:, -4:].sum(axis=0).reshape(2, 2)
    spelled = 10 * np.array([token % 8, token // 8]) + 10 * (np.arctan2(sines, cosines) / (2 * np.pi) % 1)
    assert spelled == pytest.approx(centre / 8, abs=0.2)


@pytest.mark.parametrize("seed", range(10))
def test_the_digit_heads_logits_spell_the_box_that_the_code_was_made_from(seed):
    draws = np.random.default_rng(seed)
    centre = 80 * draws.integers(2, 6, 2) + 8 * draws.integers(1, 9, 2) + 4
    halves = np.round(320 * draws.choice(LOG_SIZES[1:8], 2))
    scene, box = replace(scene_of(), width=640, height=640), (*(centre - halves), *(centre + halves))
    scene.people[0].parts = [Part("left_calf_residual", box)]
    seen = attention_target(body_objects(scene), TOKENS, (640, 640), centred=True) @ code_of(scene)
    spelled = "[{}{},{}{},{},{}]".format(*(digit_logits() @ seen).argmax(axis=1))
    assert spelled == CONVENTIONS[CONVENTION].write([box], (640, 640))


def test_a_gate_is_a_sigmoid():
    logits, step = torch.linspace(-12, 12, 200), fold.GATE_STEP
    slopes = (
        share * (gelu(fold.GATE_GAIN * logits + shift + step) - gelu(fold.GATE_GAIN * logits + shift - step))
        for shift, share in fold.GATE_BLEND.items()
    )
    assert_close(sum(slopes) / (2 * step), logits.sigmoid(), rtol=0, atol=0.04)


@pytest.mark.parametrize("family", ["smolvlm", "qwen3_vl", "gemma3"])
def test_features_cut_at_a_block_give_the_vision_encoders_own_tokens(tiny, family):
    vlm, image = (
        load_vlm(ModelSettings(model=str(tiny(family)), image_size=64, device="cpu", dtype="float32")),
        drawn_image(1),
    )
    expected = image_tokens(vlm.network, vlm, image)
    with replayed(vlm, [recorded(vlm, vlm.chat.encode(image, ["?"])[0].image_inputs, cut=1)], cut=1):
        assert_close(image_tokens(vlm.network, vlm, drawn_image(2)), expected)


@pytest.fixture(scope="module")
def fitted(settings, foldable, tmp_path_factory):
    folder, heads = tmp_path_factory.mktemp("fitted"), []

    def finish(stage, finish=FittedAlignStage.finish):
        with stage.features.replaying([stage.prefix(0)]):
            heads.append(stage.head(stage.vision_encoder.head_inputs(stage.prefix(0)))[:, :-1].sigmoid().detach())
        heads.append(stage.code_directions())
        finish(stage)

    chosen = settings(model=foldable, boxes=CONVENTION, align_steps=60, checkpoint_every=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FittedAlignStage, "finish", finish)
        patch.setattr("ivqa.finetune.bsi.digit_heads.DEPTH", DIGIT_LAYER / 2)
        train(chosen, folder)
    return chosen, folder, *heads


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_with_peft_alone_the_tokens_carry_what_the_head_says(fitted, dtype):
    chosen, folder, said, code = fitted
    vlm = load_vlm(chosen.model_settings.model_copy(update={"dtype": dtype}))
    tokens = image_tokens(
        PeftModel.from_pretrained(vlm.network, folder / "align_adapter"), vlm, open_upright(example_of(0).scene.image)
    )
    place = cell_channels(example_of(0).scene, cells_of(WHOLE, 4)[0])[:, : len(PLACE)]
    by_token = np.hstack([place, said]).reshape(2, 2, 2, 2, -1).swapaxes(1, 2).reshape(4, 4, -1)
    expected = torch.from_numpy(pool(by_token, cells_of(cells_of(WHOLE, 2)[0], 2)))
    found = tokens @ code / code[:, 0].square().sum()
    assert expected[:, len(PLACE) :].max() > 1
    for part in (slice(len(PLACE)), slice(len(PLACE), None)):
        assert cosine_similarity(found[:, part].flatten(), expected[:, part].flatten(), dim=0) > 0.95


def first_lesson(fitted):
    """With PEFT alone: the aligned model, and for a prompt its image tokens' code and each layer's normalised input."""
    chosen, folder, _, code = fitted
    vlm = load_vlm(chosen.model_settings)
    model = PeftModel.from_pretrained(vlm.network, folder / "align_adapter").requires_grad_(False)
    inputs = vlm.chat.process([open_upright(example_of(0).scene.image)], ["Locate every residual limb."])
    streams, is_image = (
        model(**inputs, output_hidden_states=True).hidden_states,
        inputs["input_ids"][0] == vlm.chat.image_token,
    )
    layers = vlm.network.model.text_model.layers
    states = [layer.input_layernorm(stream[0]) for layer, stream in zip(layers, streams, strict=False)]
    return vlm, is_image, streams[0][0, is_image] @ code / code[:, 0].square().sum(), states


def test_each_layers_reader_finds_the_code_in_image_tokens_and_nothing_in_text(fitted):
    vlm, is_image, said, states = first_lesson(fitted)
    wanted = torch.zeros(len(is_image), CODE_SIZE).index_put([is_image], said)
    for number, state in enumerate(states):
        name = f"model.text_model.layers.{number}.self_attn.k_proj"
        readers = vlm.network.get_submodule(name).lora_A["default"].weight, plain_reader(vlm, name, fitted[3])
        missed, by_plain = ((state @ one.T / reader_scale(96) - wanted).norm(dim=1) for one in readers)
        for tokens in (is_image, ~is_image):
            assert missed[tokens].norm() < 0.5 * by_plain[tokens].norm()
        assert missed[0] < 0.01 * by_plain[0]


def test_each_digit_head_writes_its_digits_logits_and_training_leaves_it_so(fitted):
    vlm, is_image, said, states = first_lesson(fitted)
    text, digits = vlm.network.model.text_model, vlm.chat.tokenizer.convert_tokens_to_ids(list("0123456789"))
    attention = text.layers[DIGIT_LAYER].self_attn
    values = attention.v_proj(states[DIGIT_LAYER][is_image][-1]).view(4, -1).repeat_interleave(2, dim=0)
    for head, expected in enumerate(torch.from_numpy(digit_logits()).float() @ said[-1]):
        written = attention.o_proj((values * torch.eye(8)[head, :, None]).flatten())
        logits = vlm.network.lm_head(text.norm(written))[digits]
        assert cosine_similarity(logits - logits.mean(), expected - expected.mean(), dim=0) > 0.99

    aligned, tuned = weights(fitted[1], "align_adapter"), weights(fitted[1])
    kept = {
        name.split(".")[-3]
        for name in tuned
        if f"text_model.layers.{DIGIT_LAYER}." in name and "lora_B" in name and torch.equal(tuned[name], aligned[name])
    }
    assert kept == {"v_proj", "o_proj"}
    for module in kept:
        name = f"base_model.model.model.text_model.layers.{DIGIT_LAYER}.self_attn.{module}.lora_A.weight"
        assert torch.equal(tuned[name], aligned[name])


@pytest.mark.parametrize("engine", ["shared", "plain"])
def test_what_lower_layers_do_to_the_code_is_a_loss(fitted, stage, engine):
    chosen, folder, *_ = fitted
    shared = {"model": chosen.model, "boxes": CONVENTION, "engine": engine, "earlier": [folder / "adapter"]}
    assert stage(**shared, hold_loss=0).collator.code_hold is None
    made = stage(**shared, hold_loss=0.7)
    batch = made.collator.batch([Sample(drawn_image(1), [Turn("a", "How many?", "1")])]).inputs
    with_it = made.loss(made.model, batch)
    made.collator.code_hold = None
    added = with_it - made.loss(made.model, batch)

    layers = made.vlm.network.model.text_model.layers
    streams = made.model(**batch.inputs, output_hidden_states=True).hidden_states
    given, arrived = (
        layers[n].self_attn.k_proj.lora_A["default"](layers[n].input_layernorm(streams[n])) for n in (0, DIGIT_LAYER)
    )
    drift = (arrived - given)[batch.inputs["input_ids"] == made.vlm.chat.image_token] / reader_scale(96)
    assert_close(added, 0.7 * drift.square().sum(), rtol=1e-3, atol=0)
    assert torch.autograd.grad(added, layers[0].mlp.down_proj.lora_B["default"].weight)[0].abs().max() > 1e-3


@pytest.mark.parametrize("engine", ["shared", "plain"])
def test_each_digit_head_is_aimed_for_its_own_digit_and_kept_off_the_image_otherwise(fitted, stage, engine):
    chosen, folder, *_ = fitted
    made = stage(model=chosen.model, boxes=CONVENTION, engine=engine, earlier=[folder / "adapter"])
    hand = BodyObject("hand", [Part("left_hand", (2, 2, 12, 12))])  # in the first of four tokens
    sample = Sample(drawn_image(1), [Turn("a", "Where?", "[07,07,4,5]", [hand], has_boxes=True)])
    batch = made.collator.batch([sample]).inputs
    with_them = made.loss(made.model, batch)
    made.collator.digit_layer = None
    added = with_them - made.loss(made.model, batch)

    made.vlm.network.set_attn_implementation("eager")
    weights = made.model(**batch.inputs, output_attentions=True).attentions[DIGIT_LAYER][0, :6][:, batch.columns]
    on_image = weights[..., batch.inputs["input_ids"][0] == made.vlm.chat.image_token]
    expected = -STRAY_WEIGHT * (1 - on_image.sum(dim=-1)).log()
    digits = [n for n, token in enumerate(batch.targets) if made.vlm.chat.tokenizer.decode([token]).isdigit()]
    expected[range(6), digits] = -AIM_WEIGHT * on_image[range(6), digits, 0].log()
    assert_close(added, chosen.attention_loss * expected.sum(), rtol=1e-3, atol=0)


def test_a_model_that_cannot_have_digit_heads_is_told_so(settings, foldable, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("ivqa.finetune.bsi.digit_heads.BOX_DIGITS", 8)
    train(settings(model=foldable, boxes=CONVENTION, align_steps=1, bsi_steps=1, steps=0), tmp_path)
    assert "gets no digit heads (its attention is too small)" in " ".join(capsys.readouterr().err.split())


def test_an_alignment_that_another_version_began_starts_again(settings, foldable, tmp_path, capsys):
    chosen = settings(model=foldable, align_steps=1, bsi_steps=1, steps=0)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(FittedAlignStage, "spare_version", "1")
        patch.setattr(FittedAlignStage, "finish", Mock(side_effect=KeyboardInterrupt))
        train(chosen, tmp_path)
    train(chosen, tmp_path)
    assert "its alignment starts again" in " ".join(capsys.readouterr().err.split())


def test_a_fitted_adapter_merges_into_an_ordinary_checkpoint(fitted, tmp_path):
    chosen, folder, *_ = fitted
    vlm = load_vlm(chosen.model_settings)
    inputs = vlm.chat.process([drawn_image(3)], ["?"])
    merged = hf.AutoModelForImageTextToText.from_pretrained(merge(folder, tmp_path / "merged"))
    with torch.no_grad():
        expected = PeftModel.from_pretrained(vlm.network, folder / "adapter")(**inputs).logits
        assert_close(merged(**inputs).logits, expected, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("alignment", ["auto", "gradient"])
def test_a_run_stopped_in_each_stage_ends_as_an_unbroken_one(settings, foldable, tmp_path, monkeypatch, alignment):
    chosen = settings(model=foldable, boxes=CONVENTION, alignment=alignment, align_steps=3, checkpoint_every=1)
    stops = [2, 3, 5, 7]

    def log(run, done, line, log=Run.log):
        log(run, done, line)
        if stops and done == stops[0]:
            del stops[0]
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Run, "log", log)
        while stops:
            with pytest.raises(KeyboardInterrupt):
                train(chosen, tmp_path / "stopped")
    train(chosen, tmp_path / "stopped")
    train(chosen, tmp_path / "whole")
    assert_close(weights(tmp_path / "stopped"), weights(tmp_path / "whole"), rtol=0, atol=0)


def test_ask_lights_the_tokens_that_the_model_looked_at(tiny, tmp_path, cli):
    Image.new("RGB", (100, 80), "white").save(tmp_path / "white.png")
    asked = ["ask", tmp_path / "white.png", "Where?", "--model", tiny("smolvlm"), "--image-size", 64, "--attention"]
    assert "Give --draw" in cli(*asked).err
    assert cli(*asked, "--max-new-tokens", 1, "--draw", tmp_path / "looked.png").status == 0
    quarters = np.asarray(Image.open(tmp_path / "looked.png").convert("L"))[20::40, 25::50]
    assert quarters.max() >= 254 and len(set(quarters.flat)) == 4


@pytest.mark.parametrize("alignment", ["auto", pytest.param("gradient", marks=pytest.mark.exhaustive)])
def test_cached_features_change_no_loss_in_any_stage(settings, foldable, tmp_path, monkeypatch, alignment):
    chosen = settings(model=foldable, alignment=alignment, mirror=True)
    train(chosen, tmp_path / "cached")
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "0")
    train(chosen, tmp_path / "computed")
    assert column(tmp_path / "cached", "loss") == pytest.approx(column(tmp_path / "computed", "loss"), rel=1e-4)


@pytest.mark.parametrize("layout", [dict, as_ldpose])
def test_keypoints_teach_what_they_label_where_the_limb_is(layout, tmp_path):
    save_image(tmp_path / "a.jpg", (200, 240))
    save_poses(tmp_path / "poses.json", {"a.jpg": [layout(stick_figure(right_arm=(0, False)))]})
    scene, cells = only_scene(tmp_path), np.array([[16, 44, 24, 56], [76, 44, 84, 56]]) / [200, 240, 200, 240]
    said = dict(zip(CHANNELS, cell_channels(scene, cells).T.tolist(), strict=True))
    assert (said["right_upper_arm"], said["left_upper_arm"]) == ([1, 0], [0, 0])
    assert said["residual"] == [1, 0] if layout is dict else np.isnan(said["residual"]).all()
    mirror = cell_channels(mirrored_scene(scene), np.array([[176, 44, 184, 56]]) / [200, 240, 200, 240])
    assert mirror[0, CHANNELS.index("left_upper_arm")] == 1
