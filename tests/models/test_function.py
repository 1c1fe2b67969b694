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
