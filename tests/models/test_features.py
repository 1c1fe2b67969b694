import pytest
import torch

from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder
from ivqa.models.engine.check import open_feature_cache
from ivqa.models.engine.packing import Packed, padded_batch
from ivqa.models.weights import Vlm, load_vlm, vision_encoder_blocks
from tests.models.asking import SIZES, loaded, mixed_requests, replies, saved_adapter, settings
from tests.models.tiny import FAMILIES, drawn_image, tiny_model

pytestmark = pytest.mark.slow

REQUESTS = mixed_requests(3)


def entries():
    return sorted(cache_folder().glob("features/*/*"))


def counts(model):
    replies(model, REQUESTS)
    return model.runner.features.hits, model.runner.features.misses


@pytest.mark.parametrize("family", FAMILIES)
def test_replay_skips_the_vision_encoder_and_gives_the_same_logits_and_projector_gradients(tiny, family):
    vlm = load_vlm(settings(tiny(family)))
    for name, weight in vlm.network.named_parameters():
        weight.requires_grad = vlm.structure.part_of(name) == "projector"
    packs = [Packed(vlm, *vlm.chat.encode(drawn_image(i, SIZES[i]), ["Who?", "Where?"])) for i in range(2)]

    def logits_and_gradients():
        logits = vlm.network(**padded_batch(vlm, packs)).logits
        trained = [weight for weight in vlm.network.parameters() if weight.requires_grad]
        return logits, *torch.autograd.grad(logits.square().mean(), trained)

    expected, cache = logits_and_gradients(), open_feature_cache(vlm)
    with cache.replaying([pack.prefix for pack in packs]):
        torch.testing.assert_close(logits_and_gradients(), expected, atol=1e-4, rtol=1e-4)

    calls = []
    vision_encoder_blocks(vlm.network, vlm.structure)[0].mlp.register_forward_hook(lambda *_: calls.append(1))
    with cache.replaying([pack.prefix for pack in packs]):
        torch.testing.assert_close(logits_and_gradients(), expected, atol=1e-4, rtol=1e-4)
    assert (cache.hits, cache.misses, calls) == (2, 2, [])
    logits_and_gradients()
    assert calls, "the vision encoder runs again outside the block"


def test_features_are_shared_exactly_when_vision_encoder_and_pixels_are_the_same(tiny, tmp_path):
    folder = tiny("smolvlm")
    saved_adapter(folder, tmp_path / "adapter")
    assert counts(loaded(folder)) == (0, 3)
    assert counts(loaded(folder, adapter=tmp_path / "adapter")) == (3, 0)
    assert counts(loaded(folder, image_size=64)) == (0, 3)
    assert counts(loaded(folder, dtype="bfloat16")) == (0, 3)
    assert counts(loaded(tiny_model("smolvlm", tmp_path, seed=1))) == (0, 3)


def test_damaged_entries_are_made_again(tiny):
    expected = replies(loaded(tiny("llava")), REQUESTS)
    emptied, cut, altered = entries()
    emptied.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:100])
    altered.write_bytes(altered.read_bytes()[:-64] + bytes(64))
    model = loaded(tiny("llava"))
    assert replies(model, REQUESTS) == expected
    assert counts(model) == (3, 3)


def test_a_full_cache_keeps_what_it_has_and_adds_nothing(tiny, monkeypatch):
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "0.0000015")  # 1,500 bytes: two entries of 9 x 16 floats
    assert counts(loaded(tiny("llava"))) == (0, 3)
    assert counts(loaded(tiny("llava"))) == (2, 1)
    assert sum(path.stat().st_size for path in entries()) <= 1500


def test_a_limit_of_zero_writes_nothing_and_a_bad_one_is_refused(tiny, monkeypatch):
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "0")
    assert (counts(loaded(tiny("llava"))), entries()) == ((0, 0), [])
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "lots")
    with pytest.raises(IvqaError, match="IVQA_FEATURE_CACHE_GB"):
        loaded(tiny("llava"))


def test_a_cache_that_cannot_be_written_changes_no_reply(tiny, tmp_path, monkeypatch):
    expected = replies(loaded(tiny("llava")), REQUESTS)
    (tmp_path / "file").touch()
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path / "file"))
    assert replies(loaded(tiny("llava")), REQUESTS) == expected


def test_the_cache_is_off_if_pixels_reach_the_model_past_the_known_projectors(tiny, capsys):
    vlm = load_vlm(settings(tiny("qwen3_vl")))
    assert open_feature_cache(vlm).limit_bytes > 0
    incomplete = type(vlm.structure)(
        vlm.structure.language_model, vlm.structure.vision_encoder, vlm.structure.projectors[:-1]
    )
    assert open_feature_cache(Vlm(vlm.network, vlm.processor, vlm.chat, incomplete, vlm.identity)).limit_bytes == 0
    assert "cannot use the feature cache (its image tokens then differ)" in capsys.readouterr().err
