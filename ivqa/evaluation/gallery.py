"""Every question of a run or two, by photo, as the data that `gallery.html` searches and draws."""

import base64
import math
import os
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ivqa.core.iterables import grouped
from ivqa.core.seeds import digest
from ivqa.evaluation.run_folder import RunFolder
from ivqa.questions.question import Question
from ivqa.scenes.scene import Box
from ivqa.scoring.summary import tag_values
from ivqa.scoring.verdicts import Verdict

EMBEDDED_PICTURES = 120  # a small run's page is whole by itself, and a large one's stays light
LONGEST_REPLY_SHOWN = 2000


class Card(NamedTuple):
    """One question, with each run's verdict on it. The page filters by `outcome`."""

    outcome: str
    verdicts: Sequence[Verdict]


def thumbnail_file(folder: RunFolder, image_id: str) -> Path:
    return folder.thumbnails / f"{digest(image_id)}.jpg"


def gallery(
    cards: Iterable[Card], runs: Mapping[str, RunFolder], page: Path, tags: Container[str] = ()
) -> dict[str, Any]:
    """`runs` are named in the order of the verdicts. Pictures that are not embedded are linked from `page`."""
    photos: list[dict[str, Any]] = []
    numbers: dict[str, int] = {}  # of the tags, which most questions share
    embedded = 0

    def tags_of(question: Question) -> list[int]:
        named = (f"{tag}: {value}" for tag, values in tag_values(question).items() if tag in tags for value in values)
        return [numbers.setdefault(name, len(numbers)) for name in named]

    for name, own in sorted(grouped((card.verdicts[0].case.image_id, card) for card in cards).items()):
        file = next(filter(Path.is_file, (thumbnail_file(folder, name) for folder in runs.values())), None)
        picture = file and _address(file, page if embedded >= EMBEDDED_PICTURES else None)
        embedded += bool(file)
        questions = [_question(card) | {"tags": tags_of(card.verdicts[0].case.question)} for card in own]
        photos.append({"name": name, "size": own[0].verdicts[0].case.size, "picture": picture, "questions": questions})
    return {"runs": list(runs), "photos": photos, "tags": list(numbers)}


def _address(picture: Path, page: Path | None) -> str:
    if page is None:
        return f"data:image/jpeg;base64,{base64.b64encode(picture.read_bytes()).decode()}"
    picture, folder = picture.resolve(), page.resolve().parent
    if picture.anchor != folder.anchor:  # another drive
        return picture.as_uri()
    return quote(os.fsencode(Path(os.path.relpath(picture, folder)).as_posix()))


def _question(card: Card) -> dict[str, Any]:
    question = card.verdicts[0].case.question
    shown = question.model_dump(include={"id", "task", "question", "options"}, exclude_defaults=True)
    shown |= {"outcome": card.outcome, "truth": " | ".join(question.references)}
    if question.kind == "boxes":
        points = [[round(x), round(y)] for x, y in question.answer_points]
        truth = f"a box on each of {points} px" if points else _in_pixels(question.answer_boxes)
        shown |= {"truth": truth, "boxes": [] if points else _rounded(question.answer_boxes), "points": points}
    return shown | {"replies": [_reply(verdict) for verdict in card.verdicts]}


def _reply(verdict: Verdict) -> dict[str, Any]:
    reply = verdict.answer.reply
    share = f" ({verdict.earned / verdict.possible:.2f})" if verdict.outcome == "partial" else ""
    shown = {
        "outcome": verdict.outcome + share + ", cut off" * verdict.is_truncated,
        "text": reply[:LONGEST_REPLY_SHOWN] + "…" * (len(reply) > LONGEST_REPLY_SHOWN),
        "read": read_as(verdict),
        "boxes": _rounded(_boxes(verdict)),
    }
    return {key: value for key, value in shown.items() if value}


def read_as(verdict: Verdict) -> str:
    """What was read from a reply, in the words and units of the truth. A text is its own reading, and gets none."""
    question, reading = verdict.case.question, verdict.reading
    if reading is None or question.kind == "text":
        return ""
    if question.kind == "boxes":
        return _in_pixels(_boxes(verdict))
    if question.options:
        indices = reading if isinstance(reading, list) else [reading]
        return "; ".join(sorted(question.options[index] for index in indices if isinstance(index, int))) or "none"
    return str(reading)


def _boxes(verdict: Verdict) -> list[Box]:
    read = verdict.reading if isinstance(verdict.reading, list) else []
    return [box for box in read if isinstance(box, tuple) and math.isfinite(sum(box))]


def _rounded(boxes: Sequence[Box]) -> list[list[int]]:
    return [[round(edge) for edge in box] for box in boxes]


def _in_pixels(boxes: Sequence[Box]) -> str:
    return " ".join(map(str, _rounded(boxes))) + " px" if boxes else "none"
