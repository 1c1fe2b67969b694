"""The boundary between ivqa and any model: images and prompts go in, replies come out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, runtime_checkable

from PIL.Image import Image

from ivqa.core.errors import IvqaError


@dataclass(frozen=True)
class QuestionSpec:
    """What a data set's question asks, for a model that reads no language. It holds nothing of the answer.

    `subject` is the site, tier or limb that the `question` names, and `boxes` the convention to answer in.
    """

    task: str
    form: str
    question: str
    subject: str
    option_labels: tuple[str, ...]
    boxes: str


@dataclass(frozen=True)
class Prompt:
    """With `candidates`, nothing is generated: the reply is the candidate that the model finds most likely.

    `schema` is the JSON schema of the reply, which the text asks for too, since only some servers enforce it.
    """

    id: str
    text: str
    max_new_tokens: int
    candidates: tuple[str, ...] = ()
    spec: QuestionSpec | None = field(default=None, compare=False, repr=False)
    schema: dict[str, Any] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Request:
    """One upright RGB image at its own size (None to answer blind), with every prompt about it."""

    image: Image | None
    prompts: Sequence[Prompt]


@dataclass(frozen=True)
class Reply:
    """`frame` is the width and height that the model saw, which boxes given in pixels refer to.

    `finish_reason` is `stop`, `length` or a server's own word; on a failed request it says what went wrong.
    `served` holds the `model`, `usage` and `reasoning` that a server reported.
    """

    id: str
    text: str
    status: Literal["ok", "refused", "failed", "not_attempted"] = "ok"
    finish_reason: str = "stop"
    frame: tuple[int, int] | None = None
    served: dict[str, Any] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Usage:
    """Tokens, as a provider bills them: `output` includes `thinking`."""

    input: int = 0
    output: int = 0
    thinking: int = 0

    @classmethod
    def of(cls, served: dict[str, Any] | None) -> "Usage":
        usage = (served or {}).get("usage")
        prompt, completion, total = (_count(usage, f"{part}_tokens") for part in ("prompt", "completion", "total"))
        unlisted = max(total - prompt - completion, 0) if prompt else 0  # Gemini's thinking is in the total alone
        thinking = _count(usage, "completion_tokens_details", "reasoning_tokens") or unlisted
        return cls(prompt, completion + unlisted, thinking)


def _count(value: Any, *keys: str) -> int:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, int) else 0


@runtime_checkable
class Model(Protocol):
    """Any object with this method can be evaluated."""

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        """Yield one reply for each prompt, in any order, as soon as it is ready. Requests are read as needed."""
        ...


def refuse_candidates(request: Request, back_end: str) -> None:
    if any(prompt.candidates for prompt in request.prompts):
        raise IvqaError(f"Choices can be scored by likelihood only with a local model, not with {back_end}.")
