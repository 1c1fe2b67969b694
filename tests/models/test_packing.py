import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ivqa.models.chat import Prefix
from ivqa.models.engine.packing import Layer, Packed, logits_only_at, padded_batch, plain_logits
from ivqa.models.weights import load_vlm
from tests.models.asking import SIZES, TEXTS, settings
from tests.models.tiny import FAMILIES, drawn_image

pytestmark = pytest.mark.slow


def test_each_token_sees_its_own_branch_alone_and_none_is_laid_out_twice(tiny):
    vlm = load_vlm(settings(tiny("llava")))

    @given(st.lists(st.lists(st.integers(1, 3), max_size=5), min_size=1, max_size=5), st.integers(0, 4))
    def holds(branches, finished):
        pack = Packed(vlm, Prefix([7, 8]), branches)
        if first := finished % len(branches):
            pack.keep_only(pack.needed_by(list(range(first, len(branches)))))
            pack.append(first, 9)
            branches = [[*branches[first], 9], *branches[first + 1 :]]
        assert len(pack) == 2 + len({tuple(tokens[: n + 1]) for tokens in branches for n in range(len(tokens))})
        for branch, tokens in enumerate(branches, first):
            path = pack.path(branch)
            assert [pack.tokens[index] for index in path] == [7, 8, *tokens]
            assert pack.positions()[0, path].tolist() == list(range(len(path)))
            for depth, index in enumerate(path):
                assert pack.visible(Layer("full_attention"))[index].nonzero()[0].tolist() == path[: depth + 1]
                assert (
                    pack.visible(Layer("sliding_attention", 2))[index].nonzero()[0].tolist() == path[: depth + 1][-2:]
                )

    holds()


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
@pytest.mark.parametrize("family", [*FAMILIES, "molmo2", "gemma4", "gemma4_unified"])
def test_a_padded_batch_gives_each_answer_its_unpacked_logits(tiny, family, attention):
    vlm = load_vlm(settings(tiny(family)))
    vlm.network.set_attn_implementation(attention)
    images, answer = [drawn_image(0, SIZES[0]), None, drawn_image(1, SIZES[1])], vlm.chat.answer_tokens("two")
    packs, rows, columns = [], [], []
    for row, image in enumerate(images):
        prefix, questions = vlm.chat.encode(image, TEXTS[:3])
        packs.append(Packed(vlm, prefix, [question + answer[:-1] for question in questions]))
        columns += [index for branch in range(3) for index in packs[-1].path(branch)[-len(answer) :]]
        rows += [row] * 3 * len(answer)
    batch = padded_batch(vlm, packs)
    with torch.no_grad(), logits_only_at(vlm.network, rows, columns):
        found = vlm.network(**batch).logits[0]
    expected = [plain_logits(vlm, image, text, [answer])[0] for image in images for text in TEXTS[:3]]
    torch.testing.assert_close(found, torch.cat(expected), atol=1e-4, rtol=1e-4)
    assert set(vlm.chat.process(images[:1], ["?"])) <= set(batch), "every output of the processor is forwarded"
