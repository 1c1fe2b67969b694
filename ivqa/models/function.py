"""A user's own Python function as a model."""

from collections.abc import Callable, Iterable, Iterator

from PIL.Image import Image

from ivqa.core.errors import IvqaError
from ivqa.models.images import shrunk
from ivqa.models.protocol import Reply, Request, refuse_candidates
from ivqa.models.settings import ModelIdentity


class FunctionModel:
    """Calls `function(image, prompt)` for each question. An exception in it stops the run, with its traceback.

    A run knows the function only by `name`, so give a changed function a new name or a new run folder.

    >>> from ivqa.models.protocol import Prompt
    >>> model = FunctionModel(lambda image, prompt: "2", name="always two")
    >>> [reply.text for reply in model.answer([Request(None, [Prompt("q1", "How many hands?", 8)])])]
    ['2']
    """

    def __init__(
        self, function: Callable[[Image | None, str], str], name: str | None = None, image_size: int | None = None
    ) -> None:
        self.function = function
        name = name or getattr(function, "__qualname__", None) or type(function).__qualname__
        self.identity = ModelIdentity(model=name, image_size=image_size)

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        for request in requests:
            refuse_candidates(request, "a function")
            image = shrunk(request.image, self.identity.image_size) if request.image else None
            for prompt in request.prompts:
                # A copy each time, in case the function draws on it or shrinks it.
                text = self.function(image.copy() if image else None, prompt.text)
                if not isinstance(text, str):
                    kind = type(text).__name__
                    raise IvqaError(f"{self.identity.model} gave {kind} for question {prompt.id}. Return a string.")
                yield Reply(prompt.id, text, frame=image.size if image else None)
