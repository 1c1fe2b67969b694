"""Saying early that a run is going wrong for a reason that a flag can mend."""

from collections import Counter, defaultdict

from ivqa.core.console import notice
from ivqa.scoring.verdicts import Verdict

TOLERATED_SHARE = 0.2
FIRST_REPLIES = {"short": 20, "boxes": 10, "text": 10}
_REMEDIES = {
    ("short", "cut off"): "Raise --max-new-tokens; for a thinking model, try --thinking off.",
    ("short", "unreadable"): "Try --likelihood for choices, or a --system prompt that asks for short answers.",
    ("boxes", "cut off"): "Raise --max-new-tokens; for a thinking model, try --thinking off.",
    ("boxes", "unreadable"): "Try another --boxes convention; some models cannot give boxes at all.",
    ("boxes", "misshapen or out of range"): "The model may write boxes in another convention: try --boxes.",
    ("text", "cut off"): "Raise --max-new-tokens; for a thinking model, try --thinking off.",
    ("text", "unreadable"): "For a thinking model, try --thinking off.",
}


class EarlyWarning:
    """Watches the first replies of each kind. Call `finish` at the end, for a run too short to fill its quotas."""

    def __init__(self) -> None:
        self._first: dict[str, list[Verdict]] = defaultdict(list)

    def wants(self, kind: str) -> bool:
        return len(self._first[_group(kind)]) < FIRST_REPLIES[_group(kind)]

    def add(self, verdict: Verdict) -> None:
        group = _group(verdict.case.question.kind)
        self._first[group].append(verdict)
        if len(self._first[group]) == FIRST_REPLIES[group]:
            self._warn(group)

    def finish(self) -> None:
        for group, verdicts in self._first.items():
            if len(verdicts) < FIRST_REPLIES[group]:
                self._warn(group)

    def _warn(self, group: str) -> None:
        verdicts = self._first[group]
        troubled = [(trouble, verdict) for verdict in verdicts if (trouble := _trouble(verdict))]
        if len(troubled) > TOLERATED_SHARE * len(verdicts):
            troubles = Counter(trouble for trouble, _ in troubled).most_common()
            commonest = troubles[0][0]
            example = next(verdict.answer.reply for trouble, verdict in troubled if trouble == commonest)
            notice(
                f"Warning: {len(troubled)} of the first {len(verdicts)} {group.replace('boxes', 'box')} replies are "
                f"faulty ({', '.join(f'{times} {trouble}' for trouble, times in troubles)}), such as {example[:60]!r}. "
                f"{_REMEDIES[group, commonest]}"
            )


def _group(kind: str) -> str:
    return kind if kind in FIRST_REPLIES else "short"


def _trouble(verdict: Verdict) -> str | None:
    if verdict.is_truncated:
        return "cut off"
    if verdict.outcome == "unparsed":
        return "unreadable"
    return "misshapen or out of range" if verdict.box_faults - {"repeated"} else None
