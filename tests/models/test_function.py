import pytest

from ivqa.core.errors import IvqaError
from ivqa.models.function import FunctionModel
from ivqa.models.protocol import Prompt, Reply, Request
from tests.models.tiny import drawn_image

REQUEST = Request(drawn_image(0, (200, 100)), [Prompt("a", "Who?", 8), Prompt("b", "Where?", 8)])


def test_a_function_gets_its_own_copy_of_the_image_at_the_chosen_size():
    def careless(image, prompt):
        reply = f"{prompt} {image.width}"
        image.thumbnail((10, 10))
        return reply

    answered = list(FunctionModel(careless, image_size=100).answer([REQUEST]))
    assert answered == [Reply("a", "Who? 100", frame=(100, 50)), Reply("b", "Where? 100", frame=(100, 50))]


def test_a_failing_function_is_not_taken_for_a_weak_model():
    with pytest.raises(ZeroDivisionError):
        list(FunctionModel(lambda image, prompt: 1 / 0).answer([REQUEST]))
    with pytest.raises(IvqaError, match="mine gave NoneType for question a"):
        list(FunctionModel(lambda image, prompt: None, name="mine").answer([REQUEST]))


def test_a_function_cannot_score_by_likelihood():
    with pytest.raises(IvqaError, match="only with a local model"):
        list(FunctionModel(lambda image, prompt: "A").answer([Request(None, [Prompt("a", "?", 8, ("A", "B"))])]))


def test_batches_run_across_images_and_keep_each_prompt_with_its_own():
    sizes = []

    def batched(images, prompts):
        sizes.append(len(prompts))
        return [f"{prompt} {image.width}" for image, prompt in zip(images, prompts, strict=True)]

    other = Request(drawn_image(1, (50, 40)), [Prompt(name, name, 8) for name in "cde"])
    answered = FunctionModel(batched, batch_size=3).answer([REQUEST, other])
    assert [reply.text for reply in answered] == ["Who? 200", "Where? 200", "c 50", "d 50", "e 50"]
    assert sizes == [3, 2]


@pytest.mark.parametrize("given", ["AB", ["A"], None])
def test_a_batch_needs_a_reply_for_each_prompt(given):
    with pytest.raises(IvqaError, match="Return a list of as many"):
        list(FunctionModel(lambda images, prompts: given, batch_size=2).answer([REQUEST]))
