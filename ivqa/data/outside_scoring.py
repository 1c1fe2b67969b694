"""Our scorer for other harnesses: it scores replies against self-contained references, without a data set."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import field_validator

from ivqa.core.errors import IvqaError
from ivqa.core.records import parse_record
from ivqa.questions.question import KINDS_OF_METRIC, Metric, Question
from ivqa.scoring.boxes import DEFAULT_CONVENTION, Size
from ivqa.scoring.intervals import score_of
from ivqa.scoring.summary import text_overlap
from ivqa.scoring.verdicts import Answer, Case, Verdict, score_reply


class Reference(Question):
    """A question with its image's size. `boxes` is the convention that the prompt asked for, in `frame` pixels."""

    width: int
    height: int
    group: str = ""
    boxes: str = DEFAULT_CONVENTION
    frame: Size | None = None

    @field_validator("tags", mode="before")
    @classmethod
    def _from_text(cls, tags: Any) -> Any:
        return json.loads(tags) if isinstance(tags, str) else tags


def read_reference(value: str | Mapping[str, Any]) -> Reference:
    """From an export's `reference` column, a row of a per-task config, or a question with `width` and `height`."""
    try:
        return parse_record(Reference, json.loads(value) if isinstance(value, str) else value, "A reference")
    except json.JSONDecodeError:
        raise IvqaError("A reference is plain text. Pass the question's record, with `width` and `height`.") from None


def judge_reply(
    metric: Metric, reply: str, reference: Reference, boxes: str | None = None, is_truncated: bool = False
) -> Verdict:
    """No judge model is involved. The name stays because folders that were exported for lmms-eval import it."""
    if reference.kind not in KINDS_OF_METRIC[metric]:
        raise IvqaError(f"{reference.id}: {metric} does not score `{reference.kind}` answers. Score each task apart.")
    image_id = reference.id.rpartition("#")[0] or reference.id
    case = Case(reference, metric, image_id, (reference.width, reference.height), reference.group or image_id)
    answer = Answer(
        id=reference.id, reply=reply, frame=reference.frame, finish_reason="length" if is_truncated else "stop"
    )
    return score_reply(case, answer, boxes or reference.boxes)


def reward(
    completions: Sequence[str | Sequence[Mapping[str, Any]]],
    reference: Sequence[str],
    metric: Sequence[Metric],
    **_: Any,
) -> list[float]:
    """A reward function for TRL's `GRPOTrainer`, on the columns of `export --to trl`: each reply's score, from 0 to 1.

    A right "none" earns 1 here, though it adds nothing to a pooled box F1.
    """
    rewards = []
    for completion, text, name in zip(completions, reference, metric, strict=True):
        said = completion if isinstance(completion, str) else completion[-1].get("content") or ""
        reply = said if isinstance(said, str) else "".join(part.get("text") or "" for part in said)
        verdict = judge_reply(name, reply, read_reference(text))
        rewards.append(verdict.earned / verdict.possible if verdict.possible else 1.0)
    return rewards


def score_replies(
    metric: Metric, replies: Sequence[str], references: Sequence[str | Mapping[str, Any]], boxes: str | None = None
) -> dict[str, Any]:
    """The score with its 95% interval, as `ivqa eval` gives it. Text also gets the overlap metrics."""
    pairs = zip(replies, map(read_reference, references), strict=True)
    verdicts = [judge_reply(metric, reply, reference, boxes) for reply, reference in pairs]
    estimate, unparsed = score_of(verdicts), sum(verdict.outcome == "unparsed" for verdict in verdicts)
    scores = {metric: estimate.value, "ci": list(estimate.interval()), "n": len(verdicts), "unparsed": unparsed}
    if verdicts and KINDS_OF_METRIC[metric] == ("text",):
        return scores | text_overlap(verdicts)
    return scores
