"""Scoring without asking: a run's saved replies again, or replies that were made elsewhere."""

import json
import unicodedata
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, parse_json, read_json_records, user_path
from ivqa.core.records import parse_record
from ivqa.core.seeds import digest
from ivqa.data.loading import open_split
from ivqa.evaluation.evaluate import fit_prior, select_questions
from ivqa.evaluation.judge import grade_texts, saved_grades
from ivqa.evaluation.options import checking_options
from ivqa.evaluation.report import save_thumbnails, write_results
from ivqa.evaluation.results import Results, Timing, saved_results, summarise
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.models.loading import AnyModel
from ivqa.models.settings import ModelIdentity
from ivqa.scenes.spreadsheet import WORKBOOK_SUFFIXES, read_rows
from ivqa.scoring.boxes import resolve_convention
from ivqa.scoring.verdicts import Answer

SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
NO_REPLY = "no reply was given"


def score_run(run: Path | str, *, judge: AnyModel | None = None) -> Results:
    """Score a run's saved replies with today's scorer. A `judge` model reads and grades its texts too."""
    folder = RunFolder(run)
    record = folder.record()
    with locked_folder(folder.path):
        earlier, verdicts = saved_results(folder), folder.verdicts()
        results = summarise(verdicts, record, earlier.timing if earlier else Timing())
        results.judge = grade_texts(judge, verdicts, folder.grades) if judge else saved_grades(folder, verdicts)
        write_results(folder, results, verdicts)
    return results


@checking_options
def score_answers(
    answers: Path | str,
    out: Path | str,
    *,
    data: Path | str | None = None,
    split: str = "test",
    tasks: Sequence[str] | None = None,
    limit: int | None = None,
    boxes: str | None = None,
) -> Results:
    """Make a run from a file of replies: JSON lines or a JSON array of {"id", "reply"}, or a sheet with those columns.

    A question with no reply there counts as failed.
    """
    path, folder = user_path(answers), RunFolder(out)
    data = folder.data_to_use(data)
    dataset = open_split(data, split, limit)
    rules, cases = select_questions(dataset, tasks)
    given = _read_answers(path, {case.question.id for case in dataset.cases()})
    model = ModelIdentity(model=path.name, revision=digest([one.model_dump() for one in given.values()]))
    record = RunRecord(model=model, data=DataIdentity.of(dataset), tasks=rules, boxes=resolve_convention(boxes))
    record.constant_replies = fit_prior(data, dataset)
    if missing := [case.question.id for case in cases if case.question.id not in given]:
        notice(
            f"Warning: {len(missing)} of {len(cases)} questions have no reply, and score 0. The first is {missing[0]}."
        )
    given |= {name: Answer(id=name, reply="", status="failed", finish_reason=NO_REPLY) for name in missing}
    for case in cases:
        given[case.question.id].task = case.question.task
    with folder.resuming(record):
        folder.begin(record, cases)
        folder.answers.replace(given.values())
        verdicts = folder.verdicts()
        results = summarise(verdicts, record, Timing())
        save_thumbnails(folder, dataset, cases)
        write_results(folder, results, verdicts)
    return results


def _read_answers(path: Path, known: Container[str]) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for place, value in _sheet_records(path) if path.suffix.lower() in SHEET_SUFFIXES else read_json_records(path):
        if isinstance(value, dict) and not isinstance(value.get("reply", ""), str):  # a count, boxes or an object
            value = value | {"reply": "" if value["reply"] is None else json.dumps(value["reply"], ensure_ascii=False)}
        answer = parse_record(Answer, value, place)
        if answer.id not in known:  # macOS spells accents in file names otherwise
            answer.id = unicodedata.normalize("NFC", answer.id)
        if answer.id not in known:
            raise IvqaError(f"{place}: no question has the id {answer.id!r}. Check --data, --split and --limit.")
        if answers.setdefault(answer.id, answer) != answer:
            raise IvqaError(f"{place}: {answer.id!r} has another reply further up. Keep one of them.")
    if not answers:
        raise IvqaError(f'{path}: holds no replies. Give each a line such as {{"id": "...", "reply": "..."}}.')
    return answers


def _sheet_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for row in read_rows(path, ["id", "reply"]):
        frame = parse_json(row.cells["frame"], Path(row.place)) if "frame" in row.cells else None
        yield row.place, {"reply": ""} | row.cells | {"frame": frame}
