"""Reading files of ready-made questions: JSON, Parquet, sheets, and VLMEvalKit's, LLaVA's and ms-swift's files."""

import base64
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from ivqa.core.errors import IvqaError, attempt, unknown_name
from ivqa.core.files import holds_json_array, read_json_records
from ivqa.data.parquet_rows import read_parquet_records
from ivqa.scenes.images import suffix_of
from ivqa.scenes.sheet import IMAGE_COLUMNS
from ivqa.scenes.spreadsheet import SHEET_SUFFIXES, Grid, Row, column_name, read_sheet

FIELDS = ("image", "question", "hint", "answer", "references", "options", "task", "kind", "id", *IMAGE_COLUMNS)
# Other titles for a field. The first that a row fills in counts, and ours before all.
_OTHER_TITLES = {
    "image": ("images",),
    "image_path": ("file_name", "filename", "image_name", "image_id"),
    "conversations": ("messages", "conversation"),
    "references": ("answers",),
    "options": ("choices",),
    "answer": ("multiple_choice_answer",),
    "id": ("question_id", "index"),
    "licence": ("license",),
}
_FIELD_OF_TITLE = {title: field for field, titles in _OTHER_TITLES.items() for title in titles}
LONGEST_NAME = 1000
_BASE64 = re.compile(r"(?:data:[\w/+.-]*;base64,)?([A-Za-z0-9+/\s]{64,}={0,2})")
BOX_SLOT, NAME_SLOT = "<bbox>", "<ref-object>"  # ms-swift fills these from a record's `objects`
_ASKERS, _ANSWERERS = ("human", "user"), ("gpt", "assistant")
_IMAGE_TOKEN = re.compile(r"<image>\s*")


def is_question_file(path: Path) -> bool:
    """Annotation JSON is an object, and question JSON a list."""
    if not path.is_file():
        return False
    suffix = path.suffix.lower()
    return holds_json_array(path) if suffix == ".json" else suffix in (".jsonl", ".ndjson", ".parquet", *SHEET_SUFFIXES)


def read_columns(text: str) -> dict[str, str]:
    """A column map as typed: our name, an equals sign, and the file's.

    >>> read_columns("question=Prompt, answer=gt")
    {'question': 'Prompt', 'answer': 'gt'}
    """
    pairs = [pair.partition("=") for pair in text.split(",") if pair.strip()]
    if not all(theirs.strip() for _, _, theirs in pairs):
        raise IvqaError(f"--columns {text}: write it as OURS=THEIRS pairs, such as question=prompt,answer=gt.")
    return {column_name(ours): theirs.strip() for ours, _, theirs in pairs}


def read_question_rows(path: Path, columns: Mapping[str, str]) -> tuple[list[Row], dict[str, Grid]]:
    """The questions, and a workbook's other worksheets. `columns` gives the file's own names for our fields.

    A row's `image` is a name or, if the file embeds it, its bytes or a temporary copy.
    """
    if strange := set(columns) - set(FIELDS):
        raise IvqaError(f"--columns: {unknown_name('field', min(strange), FIELDS)}")
    mapped = {column_name(theirs): ours for ours, theirs in columns.items()}

    def name_of(title: str) -> str:
        name = column_name(title)
        return mapped.get(name) or (f"other_{name}" if _FIELD_OF_TITLE.get(name, name) in columns else name)

    if path.suffix.lower() in SHEET_SUFFIXES:
        records, other_worksheets = read_sheet(path, ["question"], name_of)
    else:
        records, other_worksheets = list(_json_rows(path, name_of)), {}
    for record in records:
        _use_our_titles(record.cells)
    _decode_images(records)
    _name_indexed_answers(records)
    return [row for record in records for row in _exchanges(record)], other_worksheets


def _json_rows(path: Path, name_of: Callable[[str], str]) -> Iterator[Row]:
    for place, record in (read_parquet_records if path.suffix.lower() == ".parquet" else read_json_records)(path):
        if not isinstance(record, dict):
            raise IvqaError(f"{place}: is not a JSON object. Give each question as one, with its image and answer.")
        # pandas writes NaN, which is not equal to itself, for an empty cell.
        yield Row(place, {name_of(title): one for title, one in record.items() if one not in (None, "") and one == one})


def _use_our_titles(cells: dict[str, Any]) -> None:
    for title, field in _FIELD_OF_TITLE.items():
        if title in cells:
            cells.setdefault(field, cells.pop(title))
    for field in ("image", "image_path"):
        if isinstance(cells.get(field), str) and (only := re.fullmatch(r"""\[(['"])([^'"]*)\1\]""", cells[field])):
            cells[field] = only[2]
        elif isinstance(cells.get(field), list) and len(cells[field]) == 1:
            cells[field] = cells[field][0]
        if isinstance(cells.get(field), dict):  # as `datasets` stores an image that it does not embed
            cells[field] = cells[field].get("path")


def _name_indexed_answers(records: list[Row]) -> None:
    """Indices count from 0 if one is 0, and from 1 if one is past the end. Otherwise they are left to be refused."""
    rows = [one.cells for one in records if isinstance(one.cells.get("options"), list) and "answer" in one.cells]
    if any(type(row["answer"]) is not int for row in rows) or all(
        str(row["answer"]) in map(str, row["options"]) for row in rows
    ):
        return
    starts = [start for start in (0, 1) if all(start <= row["answer"] < start + len(row["options"]) for row in rows)]
    for row in rows if len(starts) == 1 and len(rows) > 1 else []:
        row["answer"] = str(row["options"][row["answer"] - starts[0]])


def _decode_images(records: list[Row]) -> None:
    """An embedded image becomes bytes. VLMEvalKit stores each once, and in its other rows the first one's index."""
    by_id = {}
    for cells in (record.cells for record in records):
        if isinstance(cells.get("image"), str) and (encoded := _BASE64.fullmatch(cells["image"])):
            with suppress(ValueError):  # it is then a name, or reported as a missing one
                content = base64.b64decode(encoded[1] + "==")
                if len(cells["image"]) > LONGEST_NAME or isinstance(attempt(suffix_of, content), str):
                    cells["image"] = by_id[str(cells.get("id"))] = content
    for cells in (record.cells for record in records):
        stated = cells.get("image", cells.get("image_path"))
        cells["image"] = by_id.get(str(stated), stated) if "id" in cells and isinstance(stated, str | int) else stated


def _exchanges(record: Row) -> Iterator[Row]:
    """Each exchange of a conversation becomes a question of its own, without those before it."""
    shared = dict(record.cells)
    turns = shared.pop("conversations", None)
    said = [_said(turn) for turn in turns if isinstance(turn, dict)] if isinstance(turns, list) else []
    starts = [n for n, (one, two) in enumerate(pairwise(said)) if one[0] in _ASKERS and two[0] in _ANSWERERS]
    if not starts:
        yield Row(record.place, shared)
    for number, start in enumerate(starts, 1):
        cells = shared | {"question": _IMAGE_TOKEN.sub("", said[start][1]), "answer": said[start + 1][1]}
        if "id" in shared and len(starts) > 1:
            cells["id"] = f"{shared['id']}.{number}"
        if isinstance(objects := shared.get("objects"), dict):  # earlier turns have used up the first ones
            earlier = "".join(text for _, text in said[:start])
            slots = {key: earlier.count(slot) for key, slot in (("ref", NAME_SLOT), ("bbox", BOX_SLOT))}
            cells["objects"] = objects | {
                key: objects[key][used:] for key, used in slots.items() if isinstance(objects.get(key), list)
            }
        yield Row(record.place, cells)


def _said(turn: dict[str, Any]) -> tuple[str, str]:
    content = turn.get("value", turn.get("content"))
    content = "" if content is None else content
    if isinstance(content, list) and any(isinstance(part, dict) for part in content):
        parts = [
            part for part in content if isinstance(part, dict) and part.get("type") not in ("thinking", "reasoning")
        ]
        content = "\n".join(str(part["text"]) for part in parts if part.get("text"))
    speaker = str(turn.get("from", turn.get("role"))).strip().lower()
    return speaker, content if isinstance(content, str) else json.dumps(content)
