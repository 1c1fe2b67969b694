"""The first replies can show that a run is going wrong for a reason that a flag can mend."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.iterables import grouped
from ivqa.evaluation.run_folder import RunRecord
from ivqa.scoring.replies import final_text
from ivqa.scoring.verdicts import Answer, Case, score_reply

LONG_RUN, TRIAL_QUESTIONS = 50, 8
TOLERATED_SHARE = 0.2
FIRST_REPLIES = {"short": 20, "box": 10, "text": 10}
CUT_OFF, UNREADABLE, MISSHAPEN = "cut off", "unreadable", "misshapen or out of range"


def trial_questions(cases: Mapping[str, Case]) -> dict[str, Case]:
    """For a long run, a few questions of each task in turn, about several images. Any words pass for free text."""
    unrotated = [case for name, case in cases.items() if name == case.question.id]
    closed = [case for case in unrotated if case.question.kind != "text"]
    tasks = grouped((case.question.task, case) for case in closed or unrotated)
    turns = islice(cycle(tasks.values()), TRIAL_QUESTIONS if len(cases) > LONG_RUN else 0)
    chosen = (own[turn % len(own)] for turn, own in enumerate(turns))
    return {case.question.id: case for case in chosen}


def check_trial(answers: Iterator[Answer], cases: Mapping[str, Case], run: RunRecord) -> Iterator[Answer]:
    """Pass the answers on once one can be read. If none can, none is saved, and the remedy can use the same folder."""
    unread: list[Answer] = []
    for answer in answers:
        if answer.status == "ok" and _is_readable(cases[answer.id], answer, run):
            yield from (*unread, answer)
            yield from answers
            return
        unread.append(answer)
    if unread:
        unread.sort(key=lambda answer: cases[answer.id].question.kind == "boxes")  # the others say more of the cause
        raise IvqaError(
            f"None of {len(unread)} trial questions got a reply that can be read {_explained(unread, cases, run)} "
            "To run it as it is, give --no-trial."
        )


def warn_of_faults(answers: Iterable[Answer], cases: Mapping[str, Case], run: RunRecord) -> Iterator[Answer]:
    """Pass the answers on, and warn if many of the first of a kind are faulty."""
    first: dict[str, list[Answer]] = defaultdict(list)

    def warn(group: str) -> None:
        faulty = [answer for answer in first[group] if _fault(cases[answer.id], answer, run)]
        if len(faulty) > TOLERATED_SHARE * len(first[group]):
            counted = f"{len(faulty)} of the first {len(first[group])} {group} replies"
            notice(f"Warning: {counted} are faulty {_explained(faulty, cases, run)}")

    for answer in answers:
        yield answer
        question = cases[answer.id].question
        group = {"boxes": "box", "text": "text"}.get(question.kind, "short")
        if question.id == answer.id and answer.status == "ok" and len(first[group]) < FIRST_REPLIES[group]:
            first[group].append(answer)
            if len(first[group]) == FIRST_REPLIES[group]:
                warn(group)
    for group in first:
        if len(first[group]) < FIRST_REPLIES[group]:
            warn(group)


def _is_readable(case: Case, answer: Answer, run: RunRecord) -> bool:
    if case.question.kind == "text":  # scoring it could load a model
        return bool(final_text(answer.reply))
    return score_reply(case, answer, run.boxes).outcome != "unparsed"


def _fault(case: Case, answer: Answer, run: RunRecord) -> str | None:
    if answer.status != "ok":
        return answer.status
    if answer.finish_reason == "length":
        return CUT_OFF
    if not _is_readable(case, answer, run):
        return UNREADABLE
    is_misshapen = case.question.kind == "boxes" and score_reply(case, answer, run.boxes).box_faults - {"repeated"}
    return MISSHAPEN if is_misshapen else None


def _explained(answers: Sequence[Answer], cases: Mapping[str, Case], run: RunRecord) -> str:
    """The faults, an example of the commonest, and its remedy."""
    faults = [_fault(cases[answer.id], answer, run) for answer in answers]
    counts = Counter(faults).most_common()
    fault, example = counts[0][0], answers[faults.index(counts[0][0])]
    said = example.reply[:60] if example.status == "ok" else example.finish_reason
    listed = ", ".join(f"{times} {name}" for name, times in counts)
    return f"({listed}), such as {said!r}. {_remedy(fault, cases[example.id], example, run)}"


def _remedy(fault: str | None, case: Case, answer: Answer, run: RunRecord) -> str:
    if fault == "failed":
        return "Check that the model takes images, and that it has room for --image-size and --thinking-tokens."
    if fault == "refused":
        return "Try a --system prompt that says what the images are for."
    if fault == MISSHAPEN:
        return "The model may write boxes in another convention: try --boxes."
    if not final_text(answer.reply):
        budget = "--thinking-tokens" if run.model.endpoint else "--max-new-tokens"
        return f"Its thinking may leave no answer: raise {budget}, or try --thinking off."
    if fault == CUT_OFF:
        return "Raise --max-new-tokens; for a thinking model, try --thinking off."
    if case.question.kind == "boxes":
        return "Try another --boxes convention; some models cannot give boxes at all."
    return "Try a --system prompt that asks for short answers" + (", or --likelihood." if run.engine else ".")
