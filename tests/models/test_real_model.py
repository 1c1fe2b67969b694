import pytest
from PIL import Image, ImageDraw

from ivqa.models.loading import describe_model
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.models.weights import load_vlm
from tests.models.asking import SMOLVLM, replies, settings
from tests.models.tiny import drawn_image

pytestmark = [pytest.mark.real_model, pytest.mark.slow]

COLOURS = ["red", "green", "blue"]
CHOICE = "What colour is the circle?\nA. red\nB. green\nC. blue\nAnswer with the letter."


def circle(colour):
    image = Image.new("RGB", (256, 256), "white")
    ImageDraw.Draw(image).ellipse((40, 40, 216, 216), fill=colour)
    return image


@pytest.fixture(scope="module")
def vlm():
    return load_vlm(settings(SMOLVLM, image_size=256))


def test_smolvlm_really_shares_and_gives_the_plain_replies(vlm):
    texts = ["How many circles are there?", "Describe the image.", CHOICE]
    requests = [
        Request(drawn_image(seed, size), [Prompt(f"{seed}.{n}", text, 10) for n, text in enumerate(texts)])
        for seed, size in enumerate([(320, 240), (200, 400)])
    ]
    model = LocalModel(vlm)
    answered = replies(model, requests)
    assert model.engine == "shared"
    assert answered == replies(LocalModel(vlm, "plain"), requests)
    assert {reply.finish_reason for reply in answered.values()} == {"stop", "length"}


@pytest.mark.exhaustive
def test_likelihood_agrees_with_a_generated_choice_that_does_not_start_with_its_letter(vlm):
    requests = [
        Request(
            circle(colour),
            [
                Prompt(f"{colour} said", CHOICE, 8),
                Prompt(f"{colour} letter", CHOICE, 8, tuple("ABC")),
                Prompt(f"{colour} word", "What colour is the circle?", 8, tuple(COLOURS)),
            ],
        )
        for colour in COLOURS
    ]
    answered = replies(LocalModel(vlm), requests)
    for colour in COLOURS:
        said, letter, word = (answered[f"{colour} {way}"].text for way in ["said", "letter", "word"])
        # The model names the colours rightly, but its letter need not be the right one.
        assert (said, word) == (f"Answer: {letter}", colour)


def test_a_cached_model_is_described_offline_by_its_commit(vlm, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert describe_model(settings(SMOLVLM, image_size=256)) == vlm.identity
    assert len(vlm.identity.revision) == 40
