"""Applying a reviewer's decisions into a new folder, with an audit trail to which lines are only added."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ivqa.body.profile import limb_profile
from ivqa.core.errors import MAX_FAULTS_LISTED, IvqaError, unknown_name
from ivqa.core.files import read_json_lines, user_path, write_file
from ivqa.core.records import parse_record
from ivqa.core.scratch import scratch_folder
from ivqa.core.seeds import digest
from ivqa.scenes.convert import write_source, writer_named
from ivqa.scenes.review.agreement import DEFAULT_MIN_IOU, paired_people
from ivqa.scenes.review.passes import ReviewedImage, check_passes, read_passes
from ivqa.scenes.review.texts import contradicted_texts
from ivqa.scenes.scene import Person, Scene
from ivqa.scenes.sheet import IMAGE_COLUMNS, PERSON_COLUMNS
from ivqa.scenes.source import AUDIT_NAME
from ivqa.scenes.spreadsheet import Row, column_name, plain_text, read_rows, write_rows
from ivqa.scenes.writing import check_new_folder, new_folder

SHEET_NAME = "decisions.csv"
SHEET_COLUMNS = ("image", "decision", "reviewer", "note", "why", "version")
SENT_BACK_NAME = "sent_back.zip"
DECISIONS = ("keep first", "keep second", "send back", "drop")

_SPELLINGS = {column_name(name): name for name in DECISIONS} | {
    "keep": "keep first",
    "first": "keep first",
    "second": "keep second",
    "back": "send back",
}


@dataclass(frozen=True)
class Applied:
    """`decisions` counts the images by what was decided; `losses` is what the output's format cannot hold."""

    kept: int
    decisions: dict[str, int]
    losses: dict[str, int]


class AuditEntry(BaseModel):
    """`id` is a digest of the rest, `previous` included, so a changed or removed line shows in those after it."""

    format_version: int = 1
    time: str
    image: str
    decision: str
    by_default: bool
    reviewer: str
    note: str
    reasons: list[str]
    version: str
    previous: str | None = None
    id: str = ""

    def own_digest(self) -> str:
        return digest(self.model_dump(exclude={"id"}))


def apply_decisions(
    first: Path | str,
    second: Path | str | None = None,
    *,
    decisions: Path | str,
    out: Path | str,
    reviewer: str | None = None,
    undecided: str | None = None,
    to: str = "xanylabeling",
    min_iou: float = DEFAULT_MIN_IOU,
    labels: Path | None = None,
    label_map: Path | None = None,
    skip_bad: bool = False,
) -> Applied:
    """Write the images that are kept into the new folder `out`, with the audit trail and a zip of those sent back.

    An unflagged image keeps its first annotation. A flagged one needs a decision in the sheet, or `undecided`.
    """
    writer_named(to)
    default = _decision_named(undecided) if undecided else None
    check_new_folder(out, first, second)
    rows = read_rows(user_path(decisions), ["image", "decision"])
    sources = read_passes(first, second, labels, label_map, skip_bad)
    earlier = read_trails(file for source in sources.values() for file in source.audit_trails)
    images = {image.image_id: image for image in check_passes(sources, min_iou)}
    entries = _entries(images, rows, user_path(decisions), reviewer, default)

    kept, sent_back = list[Scene](), list[Scene]()
    for name, image in sorted(images.items()):
        decision = entries[name].decision if name in entries else "keep first"
        if decision == "keep second":
            kept.append(second_with_sheet_of_first(image))
        elif decision != "drop":
            (kept if decision == "keep first" else sent_back).append(next(iter(image.scenes.values())))
    coverage = sources["first"].stated_coverage
    with new_folder(out) as folder:
        losses = write_source(kept, folder, to, coverage)
        if sent_back:
            returned = scratch_folder()
            write_source(sent_back, returned, to, coverage)
            notes = (entries[scene.image_id] for scene in sent_back)
            write_rows(
                returned / "notes.csv",
                ["image", "note", "why"],
                ([one.image, one.note, " ".join(one.reasons)] for one in notes),
            )
            shutil.make_archive(str(folder / Path(SENT_BACK_NAME).stem), "zip", returned)
        write_trail(folder, earlier, entries.values())
    return Applied(len(kept), dict(Counter(entry.decision for entry in entries.values())), losses)


def _decision_named(typed: str) -> str:
    if column_name(typed) not in _SPELLINGS:
        raise unknown_name("decision", typed, DECISIONS)
    return _SPELLINGS[column_name(typed)]


def _entries(
    images: dict[str, ReviewedImage], rows: list[Row], sheet: Path, reviewer: str | None, default: str | None
) -> dict[str, AuditEntry]:
    now = datetime.now(UTC).isoformat(timespec="seconds")

    def entry(image: ReviewedImage, decision: str, cells: dict[str, str]) -> AuditEntry:
        if decision.startswith("keep") and decision.split()[1] not in image.scenes:
            raise IvqaError(f"{image.image_id} has no {decision.split()[1]} annotation to keep. Decide otherwise.")
        if not (name := cells.get("reviewer", reviewer)):
            raise IvqaError("the audit trail needs a reviewer's name. Fill in that column, or give --reviewer.")
        facts: dict[str, Any] = {"image": image.image_id, "reasons": image.reasons, "version": image.version}
        return AuditEntry(
            time=now, decision=decision, by_default=not cells, reviewer=name, note=cells.get("note", ""), **facts
        )

    entries, faults = dict[str, AuditEntry](), []
    for row in (row for row in rows if "decision" in row.cells):
        try:
            made = entry(_image_of(row, images), _decision_named(row.cells["decision"]), row.cells)
            if entries.setdefault(made.image, made).decision != made.decision:
                raise IvqaError(f"{made.image} was decided otherwise in an earlier row. Keep one.")
        except IvqaError as error:
            faults.append(f"{row.place}: {error}")
    if faults:
        raise IvqaError("\n  ".join([f"{sheet}: found {len(faults)} faults:", *faults[:MAX_FAULTS_LISTED]]))
    left = [image for image in images.values() if image.reasons and image.image_id not in entries]
    if left and not default:
        raise IvqaError(
            f"{sheet}: {len(left)} flagged images have no decision, such as {left[0].image_id}. "
            "Decide them, or say what becomes of them: --undecided 'send back'."
        )
    return entries | {image.image_id: entry(image, default, {}) for image in left if default}


def _image_of(row: Row, images: dict[str, ReviewedImage]) -> ReviewedImage:
    image = images.get(name := row.cells.get("image", "")) or next(
        (image for image in images.values() if plain_text(image.image_id) == name), None
    )
    if image is None:
        raise IvqaError(f"there is no image {name!r}. Write its path as the review gave it.")
    if row.cells.get("version", image.version).lower() != image.version:
        raise IvqaError(f"the annotations of {image.image_id} are not those that were reviewed. Review them again.")
    return image


def second_with_sheet_of_first(image: ReviewedImage) -> Scene:
    """A second pass often only draws, so the sheet cells that it leaves empty are taken from the first, if they fit."""
    first, second = image.scenes.get("first"), image.scenes["second"]
    if first is None:
        return second
    people = list(second.people)
    for one, other in paired_people(first, second):
        old, new = first.people[one], people[other]
        taken = set(PERSON_COLUMNS) - set(unfit_columns(old, new, replace(second, coverage=first.coverage)))
        filled = {name: getattr(new, name) or getattr(old, name) for name in taken}
        people[other] = replace(new, tags=old.tags | new.tags, **filled)
    about_image = {name: getattr(first, name) or getattr(second, name) for name in IMAGE_COLUMNS}
    same_image: dict[str, Any] = {"image_id": first.image_id, "image": first.image, "tags": first.tags | second.tags}
    return replace(second, people=people, **about_image, **same_image)


def unfit_columns(old: Person, new: Person, scene: Scene) -> list[str]:
    """The cells that only `old` has, and that are about another body than `new` has in `scene`."""
    unfit = contradicted_texts(replace(new, description=old.description, instruction=old.instruction), scene)
    if old.functional_classes and limb_profile(old.parts).sites != limb_profile(new.parts).sites:
        unfit.append("functional_classes")
    return [column for column in unfit if not getattr(new, column)]


def read_trails(paths: Iterable[Path]) -> list[AuditEntry]:
    """The entries of these files, each once: two passes may share their past."""
    entries: dict[str, AuditEntry] = {}
    for path in paths:
        for number, line in read_json_lines(path):
            entry = parse_record(AuditEntry, line, f"{path}:{number}")
            if entry.id != entry.own_digest() or (entry.previous and entry.previous not in entries):
                raise IvqaError(f"{path}:{number}: this line was changed, or one before it removed. Restore the file.")
            entries[entry.id] = entry
    return list(entries.values())


def write_trail(folder: Path, earlier: Sequence[AuditEntry], added: Iterable[AuditEntry]) -> None:
    entries = list(earlier)
    for entry in added:
        entry.previous = entries[-1].id if entries else None
        entry.id = entry.own_digest()
        entries.append(entry)
    write_file(folder / AUDIT_NAME, "".join(f"{entry.model_dump_json()}\n" for entry in entries))
