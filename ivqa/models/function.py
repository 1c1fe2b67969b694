"""A user's own Python code as a model."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from PIL.Image import Image

from ivqa.core.errors import IvqaError
from ivqa.models.protocol import Prompt, Reply, Request, refuse_candidates
from ivqa.models.settings import CODE_REVISION, ModelIdentity
from ivqa.scenes.images import shrunk


class FunctionModel:
    """Calls `function(image, prompt)` for each question. An exception in it stops the run, with its traceback.

    With `batch_size`, it gets a list of up to that many images and a list of their prompts, and returns a list. A run
    goes on only under the `revision` that it began with, so change that when the function changes.

    >>> model = FunctionModel(lambda images, prompts: ["2"] * len(prompts), name="always two", batch_size=8)
    >>> [reply.text for reply in model.answer([Request(None, [Prompt("q1", "How many hands?", 8)])])]
    ['2']
    """

    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None = None,
        image_size: int | None = None,
        batch_size: int | None = None,
        revision: str | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise IvqaError(f"The batch size is {batch_size}. Give 1 or more.")
        self.function, self.batch_size = function, batch_size
        self.identity = describe_code(function, name, image_size, revision)

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        questions = self._questions(requests)
        while batch := list(islice(questions, self.batch_size or 1)):
            # A copy each time, in case the function draws on it or shrinks it.
            images, prompts = [image and image.copy() for image, _ in batch], [prompt.text for _, prompt in batch]
            texts = self.function(images, prompts) if self.batch_size else [self.function(images[0], prompts[0])]
            if not isinstance(texts, list | tuple) or len(texts) != len(batch):
                raise IvqaError(f"{self.identity.model} was given {len(batch)} prompts. Return a list of as many.")
            for (image, prompt), text in zip(batch, texts, strict=True):
                if not isinstance(text, str):
                    kind = type(text).__name__
                    raise IvqaError(f"{self.identity.model} gave {kind} for question {prompt.id}. Return a string.")
                yield Reply(prompt.id, text, frame=image.size if image else None)

    def _questions(self, requests: Iterable[Request]) -> Iterator[tuple[Image | None, Prompt]]:
        for request in requests:
            refuse_candidates(request, "a function")
            image = shrunk(request.image, self.identity.image_size) if request.image else None
            yield from ((image, prompt) for prompt in request.prompts)


def describe_code(
    model: object, name: str | None = None, image_size: int | None = None, revision: object = None
) -> ModelIdentity:
    """A function or an object is known by its name, and by the revision that its author gives it."""
    name = name or getattr(model, "__qualname__", None) or type(model).__qualname__
    revision = getattr(model, "revision", None) if revision is None else revision
    return ModelIdentity(
        model=name, revision=f"{CODE_REVISION}{'' if revision is None else revision}", image_size=image_size
    )
