"""Turning someone's own question and answer into a Question that can be scored."""

import ast
import json
import re
from collections.abc import Mapping
from itertools import pairwise, takewhile
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Literal, cast, get_args

import numpy as np
from pydantic import Field

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.iterables import grouped
from ivqa.core.records import parse_record
from ivqa.data.question_files import BOX_SLOT, FIELDS, NAME_SLOT
from ivqa.extraction.facts import reference_facts
from ivqa.questions.question import KINDS_OF_METRIC, YES_OR_NO_FORM, Kind, Question, TaskRules
from ivqa.scenes.formats.shapes import Foreign
from ivqa.scenes.scene import Box, Scene
from ivqa.scenes.sheet import YES_OR_NO
from ivqa.scenes.spreadsheet import Row, column_name, plain_text
from ivqa.scoring.boxes import box_faults
from ivqa.scoring.read_boxes import read_boxes
from ivqa.scoring.read_counts import is_number_word
from ivqa.scoring.replies import has_thinking, read_reply, without_thinking
from ivqa.scoring.text.short_answers import is_short

FORM = "ready_made"
LONGEST_COUNT_WORDS = 12
ENOUGH_VOTES = 3
RULES_OF_KIND: dict[Kind, TaskRules] = {
    "choice": TaskRules(metric="accuracy", max_new_tokens=48),
    "multi_choice": TaskRules(metric="exact_accuracy", max_new_tokens=48),
    "count": TaskRules(metric="accuracy", max_new_tokens=32),
    "boxes": TaskRules(metric="box_f1", max_new_tokens=96),
    "text": TaskRules(metric="fact_f1", max_new_tokens=128),
}
_OPTION_LINE = re.compile(r"^\(?([A-Z])[.):] +(.+)$", re.MULTILINE)
_ABOUT_OPTIONS = re.compile(r"[^?\uff1f]*\b(letters?|options?|choices?|answers?)\b[^?\uff1f]*", re.IGNORECASE)
_HOW_MANY = re.compile(r"\bhow many\b|\bnumber of\b|\bcount\b", re.IGNORECASE)
_NUMBERED_ANSWER = re.compile(r"(answer|reference)_?\d+")
_OPTION_COLUMN = re.compile(r"(?:option_?|choice_?)?([a-z])")
_OPTION_MARK = re.compile(r"(?<![^\s,;:?])[(\[]?(?P<letter>[A-Z]|[a-z](?=\)))(?P<end>[)\]]|[.:](?=\s))\s*")
_MARKED_ANSWER = re.compile(r"<answer>(.*?)</answer>|\\boxed\{([^{}]*)\}", re.DOTALL | re.IGNORECASE)
_MARKS_OF_CONVENTION = {
    "xyxy_1000": r"</ref>\s*<box>|<box>\s*(\[\[|\()|<\|box_start\|>",  # InternVL and Qwen-VL
    "paligemma": r"<loc\d{4}>",
    "florence": r"<loc_\d",
    "yxyx_1000": r"\bbox_2d\b",
}
_NOT_TAGS = {*FIELDS, "image_path", "objects"} - {"id"}


class _Objects(Foreign):
    ref: list[str] = Field(default_factory=list)
    bbox: list[tuple[float, float, float, float]] = Field(default_factory=list)
    bbox_type: Literal["real", "norm1"] = "real"


def ready_made_question(
    fields: dict[str, Any], scene: Scene, number: int, tasks: dict[str, TaskRules], boxes: str | None
) -> Question:
    """`number` counts the image's ready-made questions. A task that `tasks` does not have yet is added to it."""
    fields = fields | {name: _final_answer(value) for name, value in fields.items() if _is_answer_column(name)}
    fields, boxes = _with_objects(fields, scene, boxes or _marked_convention(_text(fields.get("answer", ""))))
    references = _references(fields)
    text, options = _text_and_options(fields, references)
    for name, value in (("question", text), ("answer", references)):
        if not value:
            raise IvqaError(f"has no {name}. Fill it in, or name its column with --columns {name}=NAME.")
    task, answer, indices = column_name(_text(fields.get("task", ""))), references[0], []
    form = ""
    if options:
        chosen = [options[index] for index in _indices(fields.get("answer", references), options)]
        options = list(filter(None, options))
        indices = [options.index(one) for one in chosen]
    elif len(verdicts := {_yes_or_no(one) for one in references}) == 1 and None not in verdicts:
        options, indices, form = ["yes", "no"], [int("no" in verdicts)], YES_OR_NO_FORM
    asks_count = task == "counting" or bool(_HOW_MANY.search(text))
    kind = _kind(fields, references, indices, tasks.get(task), asks_count)
    if task in tasks and kind not in KINDS_OF_METRIC[tasks[task].metric]:
        task = f"{task}_{kind}"  # one score cannot pool boxes with texts
    task = task or f"other_{kind}"
    rules = tasks.setdefault(task, RULES_OF_KIND[kind])

    truth: dict[str, Any] = {"answer": answer}
    if options:
        truth = {"answer": "; ".join(options[index] for index in indices), "answer_indices": indices}
    elif kind == "count":
        truth["answer_count"] = _count(answer)
    elif kind == "boxes":
        truth["answer_boxes"] = _boxes(answer, scene, boxes)
    else:
        truth["other_answers"] = references[1:]
        truth["facts"], truth["neutral_facts"] = reference_facts(answer, advice=rules.metric == "key_point_f1")
    extras = [
        name
        for name in fields
        if not (name in _NOT_TAGS or _OPTION_COLUMN.fullmatch(name) or len(name) < 2 or _is_answer_column(name))
    ]
    tags = {name: _text(fields[name]) for name in extras}
    return Question(
        id=f"{scene.image_id}#{FORM}.{number}",
        task=task,
        kind=kind,
        form=form or f"{FORM}_{kind}",
        question="\n".join(filter(None, [_text(fields.get("hint", "")), text])),
        options=options,
        origin="annotated",
        tags=scene.tags | tags,
        **truth,
    )


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        return _text(value[0])
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return plain_text(text.encode(errors="replace").decode())


def _yes_or_no(answer: str) -> str | None:
    return YES_OR_NO.get(answer.lower().strip("."))


def _is_answer_column(name: str) -> bool:
    return name in ("answer", "references") or bool(_NUMBERED_ANSWER.fullmatch(name))


def has_answer(row: Row) -> bool:
    values = (value for name, value in row.cells.items() if _is_answer_column(name))
    return any(value not in ([], "hidden", "?") for value in values)


def _final_answer(value: Any) -> Any:
    """Files for training reasoning models hold the thinking before the answer."""
    if isinstance(value, list):
        return [*map(_final_answer, value)]
    if not isinstance(value, str):
        return value
    text = without_thinking(value) if has_thinking(value) else value
    marked = list(_MARKED_ANSWER.finditer(text))
    return (marked[-1][1] or marked[-1][2] or "").strip() if marked else text


def _marked_convention(answer: str) -> str:
    return next((name for name, marks in _MARKS_OF_CONVENTION.items() if re.search(marks, answer)), "xyxy_pixels")


def _references(fields: Mapping[str, Any]) -> list[str]:
    """Each right answer once: from lists, from cells with bars between them, and from columns such as `answer 2`."""
    stated, others = _answers_in("answer", fields), _answers_in("references", fields)
    numbered = [one for name in filter(_NUMBERED_ANSWER.fullmatch, fields) for one in _answers_in(name, fields)]
    references = [*stated, *_agreed(others + numbered)] if others else _agreed(stated + numbered)
    return list(dict.fromkeys(references))


def _answers_in(name: str, fields: Mapping[str, Any]) -> list[str]:
    value = fields.get(name, "")
    if isinstance(value, str) and value.startswith(("['", '["')):
        value = _listed(value)
    if isinstance(value, list):
        value = [one.get("answer", one) if isinstance(one, dict) else one for one in value]
    is_flat = isinstance(value, list) and all(isinstance(one, str | int | float) for one in value)
    # Four numbers are a box, unless they are annotators' counts.
    are_votes = (
        is_flat
        and not any(read_boxes(_text(one)) for one in value)
        and (
            len(value) != 4
            or _HOW_MANY.search(_text(fields.get("question", "")))
            or len(set(value)) < 2 + (name != "answer")
        )
    )
    text = _text(value)
    if (name, value) == ("answer", []) or (not are_votes and (read_boxes(text) or "\n" in text)):
        return [text]
    return list(filter(None, map(_text, value if isinstance(value, list) else re.split(r"\||<OR>", text))))


def _agreed(answers: list[str]) -> list[str]:
    """Repeated short answers are votes. As in VQA, three make one right; of yes, no and numbers, only the most do.

    >>> _agreed(["no", *["Yes"] * 6, *["no"] * 3]), _agreed(["cane", *["crutch"] * 6, *["stick"] * 3])
    (['Yes'], ['crutch', 'stick'])
    """
    votes = grouped((one.casefold().strip(". "), one) for one in answers)
    ranked = sorted(votes.values(), key=len, reverse=True)
    if len(answers) < ENOUGH_VOTES or len(ranked[0]) == 1 or not is_short(ranked[0][0]):
        return answers
    is_closed = _yes_or_no(ranked[0][0]) or _is_count(ranked[0][0], asks_count=False)
    if not is_closed and len(answers) <= ENOUGH_VOTES:  # too few to tell votes from a list with a repeat
        return answers
    least = len(ranked[0]) if is_closed else min(len(ranked[0]), ENOUGH_VOTES)
    return [spellings[0] for spellings in ranked if len(spellings) >= least]


def _with_objects(fields: dict[str, Any], scene: Scene, convention: str) -> tuple[dict[str, Any], str]:
    """The fields with ms-swift's placeholders filled in, and the convention of the answer's boxes."""
    texts = {name: _text(fields.get(name, "")) for name in ("question", "answer")}
    objects = fields.get("objects")
    if not any(slot in text for text in texts.values() for slot in (NAME_SLOT, BOX_SLOT)):
        return fields, convention
    if not isinstance(objects, dict):
        if read_boxes(texts["answer"]):  # some sets write <bbox>1, 2, 3, 4</bbox>
            return fields, convention
        raise IvqaError(
            f"has {NAME_SLOT} or {BOX_SLOT}, and no `objects` to fill them. Add its `ref` and `bbox` lists."
        )
    stated = parse_record(_Objects, objects, "objects")
    names, size = iter(stated.ref), np.array([scene.width, scene.height] * 2)
    fractions = iter(np.reshape(stated.bbox, (-1, 4)) / (1 if stated.bbox_type == "norm1" else size))
    try:
        for name, text in texts.items():
            texts[name] = re.sub(NAME_SLOT, lambda _: next(names), text)
        # The model may see the image at another size, so a box in a question cannot be in pixels.
        in_words = "{} (x1, y1, x2, y2 as fractions of the image)".format
        texts["question"] = re.sub(BOX_SLOT, lambda _: in_words(next(fractions).round(3).tolist()), texts["question"])
        if found := [(next(fractions) * size).round(2).tolist() for _ in range(texts["answer"].count(BOX_SLOT))]:
            return fields | texts | {"answer": found}, "xyxy_pixels"
    except StopIteration:
        raise IvqaError(f"has more {NAME_SLOT} or {BOX_SLOT} than `objects` has entries. Add them.") from None
    return fields | texts, convention


def _text_and_options(fields: Mapping[str, Any], references: list[str]) -> tuple[str, list[str]]:
    """Options come as a list, as a cell with bars between them, in columns A, B, C..., or in the question.

    An empty one stays, so that the others keep their letters.
    """
    text, listed = _text(fields.get("question", "")), _listed(fields.get("options", []))
    options = listed or _lettered_columns(fields)
    text = _with_option_lines(text, references, bool(options))
    lines = list(_OPTION_LINE.finditer(text))
    if len(lines) > 1 and ascii_uppercase.startswith("".join(line[1] for line in lines)):
        # The prompt has its own heading for the options, and its own line on how to answer.
        before = re.sub(r"(?i)(^|\n|(?<=[?.] ))(options|choices):?\s*$", "", text[: lines[0].start()]).strip()
        after = text[lines[-1].end() :].strip().splitlines()
        kept = [line for line in after if not _ABOUT_OPTIONS.fullmatch(line)] or ([] if before else after[:1])
        text, options = "\n".join([before, *kept]).strip(), options or [line[2] for line in lines]
    words = ["" if option is None else _text(option) for option in options]
    lettered = [_OPTION_LINE.fullmatch(option) for option in words]
    if all(line and line[1] == letter for line, letter in zip(lettered, ascii_uppercase, strict=False)):
        words = [line[2] for line in lettered if line]
    words = ["" if word in ("nan", "NaN") else word for word in words]  # how pandas writes an empty cell
    filled = list(filter(None, words))
    if words and not (1 < len(set(filled)) == len(filled) and len(words) <= len(ascii_uppercase)):
        raise IvqaError(f"needs 2 to 26 options that differ, and has {words}. Put a | between options in one cell.")
    return text, words


def _lettered_columns(fields: Mapping[str, Any]) -> list[Any]:
    """Up to G, a column may be empty. Later letters must follow on, since `h` or `x` may be something else."""
    cells = {found[1]: value for name, value in fields.items() if (found := _OPTION_COLUMN.fullmatch(name))}
    letters = [*ascii_lowercase[:7], *takewhile(cells.__contains__, ascii_lowercase[7:] if "g" in cells else "")]
    filled = [number for number, letter in enumerate(letters) if letter in cells]
    return [cells.get(letter) for letter in letters[: filled[-1] + 1]] if len(filled) > 1 or filled == [0] else []


def _with_option_lines(text: str, references: list[str], has_options: bool) -> str:
    """Put options that share a line on lines of their own. They are options only if the answer is one of them.

    >>> _with_option_lines("Which? (A) Yes (B) No. Answer with a letter.", ["B"], False)
    'Which?\\nA. Yes\\nB. No\\nAnswer with a letter.'
    """
    marks: list[re.Match[str]] = []
    for mark in _OPTION_MARK.finditer(text):
        if mark["letter"] in "Aa" and len(marks) < 2:
            marks = [mark]
        elif marks and (mark["end"], ord(mark["letter"])) == (marks[-1]["end"], ord(marks[-1]["letter"]) + 1):
            marks.append(mark)
    if len(marks) < 2 or len(_OPTION_LINE.findall(text)) >= len(marks):
        return text
    line, _, rest = text[marks[-1].end() :].partition("\n")
    last, *sentences = re.split(
        r"(?i)(?<=[.!?]) +(?=(?:please|answer|select|choose|reply|give|respond)\b)", line, maxsplit=1
    )
    between = (text[one.end() : after.start()] for one, after in pairwise(marks))
    options = [
        re.sub(r"(?:[\s,;]|\bor$)+$", "", option.strip()).rstrip(",;. ") for option in (*between, last.rstrip("?"))
    ]
    if not all(options) or not (has_options or any(read_reply("multi_choice", one, options) for one in references)):
        return text
    lines = (f"{letter}. {' '.join(option.split())}" for letter, option in zip(ascii_uppercase, options, strict=False))
    return "\n".join([text[: marks[0].start()].rstrip(), *lines, *sentences, rest]).strip()


def _listed(value: Any) -> list[Any]:
    if isinstance(value, str) and value.startswith("[") and len(value) < 10_000:
        try:
            value = ast.literal_eval(value)  # pandas writes lists as Python does
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            raise IvqaError(f"{value!r} is not a whole list. Close its quotes and brackets.") from None
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else re.split(r"\||\n", _text(value))


def _indices(answer: Any, options: list[str]) -> list[int]:
    """A number is not taken for an index, since files count from 0 and from 1."""
    indices = set()
    for one in map(_text, [answer] if _text(answer) in options else _listed(answer)):
        same = [n for n, option in enumerate(options) if _yes_or_no(one) and _yes_or_no(one) == _yes_or_no(option)]
        offered = [option or f"empty{number}" for number, option in enumerate(options)]
        read = [options.index(one)] if one in options else same or read_reply("multi_choice", one, offered)
        if not (read and all(options[index] for index in cast(list[int], read))):
            raise IvqaError(f"the answer {one!r} is not among {options}. Give an option's letter or its words.")
        indices.update(cast(list[int], read))
    return sorted(indices)


def _kind(
    fields: Mapping[str, Any], references: list[str], indices: list[int], rules: TaskRules | None, asks_count: bool
) -> Kind:
    stated = column_name(_text(fields.get("kind", "")))
    if stated and stated not in get_args(Kind):
        raise unknown_name("kind", stated, get_args(Kind))
    if stated and (stated.endswith("choice") != bool(indices) or (stated == "choice" and len(indices) > 1)):
        raise IvqaError(f"its kind is {stated}, which does not fit its options and answer. Correct one of them.")
    if stated:
        return cast(Kind, stated)
    if indices:
        return "multi_choice" if len(indices) > 1 else "choice"
    boxes = read_boxes(references[0])
    if boxes or (boxes == [] and rules and rules.metric == "box_f1"):
        return "boxes"
    counts = {read_reply("count", one) if _is_count(one, asks_count) else None for one in references}
    return "count" if len(counts) == 1 and None not in counts else "text"


def _is_count(answer: str, asks_count: bool) -> bool:
    """A reply of "Both" or "Nothing" can be a count, but only where one was asked for.

    >>> _is_count("Two.", False), _is_count("Both", False), _is_count("Both", True), _is_count("3rd", False)
    (True, False, True, False)
    """
    count = read_reply("count", answer)
    if not isinstance(count, int):
        return False
    is_bare = answer.strip(".") in (str(count), f"{count}.0") or is_number_word(answer.strip("."))
    return is_bare or (asks_count and len(answer.split()) <= LONGEST_COUNT_WORDS)


def _count(answer: str) -> int:
    count = read_reply("count", answer)
    if not isinstance(count, int):
        raise IvqaError(f"the answer {answer!r} is no count. Give one whole number.")
    return count


def _boxes(answer: str, scene: Scene, convention: str) -> list[Box]:
    size = scene.width, scene.height
    boxes = cast(list[Box] | None, read_reply("boxes", answer, None, convention, size))
    if boxes is None or box_faults(boxes, size) or any(x2 <= 1 and y2 <= 1 for _, _, x2, y2 in boxes):
        raise IvqaError(
            f"the answer {answer!r} is not a list of boxes in {convention} inside the {size[0]}×{size[1]} image. "
            "Correct it, or name the file's convention with --boxes."
        )
    return boxes
