"""The self-check, with faults planted for it to find."""

from functools import cache

import numpy as np
import pytest
import torch

from ivqa.core.errors import IvqaError
from ivqa.models.engine import check, packing
from ivqa.models.engine.packing import Packed
from ivqa.models.engine.recurrent import EMPTY_ROW, RecurrentStates, Segment
from ivqa.models.families import ATTENTION_LAYERS, Family
from ivqa.models.weights import load_vlm, vision_encoder_blocks
from tests.models.asking import settings

pytestmark = pytest.mark.slow

VISIBLE, POSITIONS = Packed.visible, Packed.positions


def questions_see_each_other(patch, vlm):
    patch.setattr(Packed, "visible", lambda pack, layer, start=0: np.tri(len(pack), dtype=bool)[start:])


def one_image_token_is_hidden(patch, vlm):
    def visible(pack, layer, start=0):
        seen = VISIBLE(pack, layer, start)
        seen[-1, len(pack.prefix.tokens) - 1] = False
        return seen

    patch.setattr(Packed, "visible", visible)


def image_is_causal(patch, vlm):
    patch.setattr(vlm.chat, "family", Family())


def image_is_two_way_in_every_layer(patch, vlm):
    patch.setattr(vlm.chat, "family", Family(two_way_layers=ATTENTION_LAYERS))


def window_is_one_too_long(patch, vlm):
    def visible(pack, layer, start=0):
        return VISIBLE(pack, layer._replace(window=layer.window and layer.window + 1), start)

    patch.setattr(Packed, "visible", visible)


def positions_skip_one_after_the_image(patch, vlm):
    def positions(pack, start=0):
        return POSITIONS(pack, start) + (np.arange(start, len(pack)) >= len(pack.prefix.tokens))

    patch.setattr(Packed, "positions", positions)


def image_positions_are_those_of_text(patch, vlm):
    patch.setattr(packing, "_prefix_positions", lambda _, prefix: np.tile(np.arange(len(prefix.tokens)), (3, 1)))


@pytest.fixture(scope="module")
def sound(tiny):
    """A loaded model that passes both checks."""

    @cache
    def load(family, dtype):
        vlm = load_vlm(settings(tiny(family), dtype=dtype))
        assert (check.why_not_shared(vlm), check.why_not_packed(vlm)) == (None, None)
        return vlm

    return load


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize(
    ("family", "plant", "what"),
    [
        ("smolvlm", questions_see_each_other, "attention masks"),
        ("smolvlm", one_image_token_is_hidden, "attention masks"),
        ("smolvlm", positions_skip_one_after_the_image, "positions"),
        ("molmo2", image_is_causal, "attention masks"),
        ("gemma4", image_is_causal, "attention masks"),
        ("gemma4", image_is_two_way_in_every_layer, "attention masks"),
        ("gemma4", window_is_one_too_long, "attention masks"),
        ("qwen3_vl", image_positions_are_those_of_text, "positions"),
    ],
)
def test_a_wrong_mask_or_position_is_found_in_any_dtype(sound, monkeypatch, family, plant, what, dtype):
    vlm = sound(family, dtype)
    plant(monkeypatch, vlm)
    assert check.why_not_shared(vlm) == check.why_not_packed(vlm) == f"its {what} then differ"


def test_gemma4_is_causal_where_its_config_says_so(tiny):
    vlm = load_vlm(settings(tiny("gemma4")))
    vlm.network.config.text_config.use_bidirectional_attention = None
    assert (check.why_not_shared(vlm), check.why_not_packed(vlm)) == (None, None)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_a_lost_recurrent_state_shows_in_the_logits(tiny, monkeypatch, dtype):
    vlm = load_vlm(settings(tiny("qwen3_5"), dtype=dtype))
    assert check.why_not_shared(vlm) is None
    monkeypatch.setattr(
        "ivqa.models.engine.recurrent.Segment", lambda columns, _, row: Segment(columns, EMPTY_ROW, row)
    )
    assert "logits then differ" in check.why_not_shared(vlm)


def test_a_model_is_not_refused_for_what_it_does_with_its_vision_encoder_skipped(tiny, monkeypatch):
    vlm, vision_encoders_run = load_vlm(settings(tiny("smolvlm"))), []
    vision_encoder_blocks(vlm.network, vlm.structure)[0].mlp.register_forward_hook(
        lambda *_: vision_encoders_run.append(True)
    )
    assert check.why_not_shared(vlm) is None
    assert not vision_encoders_run
    decoded = check._decoded
    monkeypatch.setattr(check, "_decoded", lambda *given: decoded(*given) * (1 if vision_encoders_run else 2))
    assert check.why_not_shared(vlm) is None
    assert vision_encoders_run


def test_a_trial_that_raises_gives_its_error_as_the_reason(sound, monkeypatch):
    vlm = sound("smolvlm", "float32")
    monkeypatch.setattr(RecurrentStates, "following", lambda *_: torch.ones(2) + torch.ones(3))
    assert check.why_not_shared(vlm).startswith("a trial raised RuntimeError: The size of tensor")


def test_a_renamed_attribute_is_a_bug_in_a_listed_family_and_a_fallback_in_any_other(sound, monkeypatch):
    vlm = sound("smolvlm", "float32")
    monkeypatch.setattr(RecurrentStates, "following", lambda *_: vlm.network.renamed)
    with pytest.raises(AttributeError, match="renamed"):
        check.why_not_shared(vlm)
    monkeypatch.setattr(check, "FAMILIES", {})
    assert check.why_not_shared(vlm).startswith("a trial raised AttributeError")


def test_a_model_that_overflows_in_float16_is_stopped(tiny):
    vlm = load_vlm(settings(tiny("llava"), dtype="float16"))
    vlm.network.model.language_model.layers[0].mlp.register_forward_hook(lambda _, i, out: out * 1e6)
    with pytest.raises(IvqaError, match="overflows in float16"):
        check.why_not_shared(vlm)
