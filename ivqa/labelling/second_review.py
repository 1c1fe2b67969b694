"""Comparing a blind second pass with the first, and recording how their differences were settled."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.seeds import digest
from ivqa.labelling.folder import Conflict, PhotoFile, PhotoFolder
from ivqa.labelling.labels import first_scene, scene_with_cells, write_first_pass
from ivqa.labelling.shapes import read_shapes
from ivqa.labelling.sheet import Cells
from ivqa.scenes.notes import SecondPass
from ivqa.scenes.review.agreement import compare_scenes, paired_people
from ivqa.scenes.review.checks import scene_findings
from ivqa.scenes.review.decisions import (
    DECISIONS,
    AuditEntry,
    read_trails,
    second_with_sheet_of_first,
    unfit_columns,
    write_trail,
)
from ivqa.scenes.review.passes import ReviewedImage
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import PERSON_COLUMNS, sheet_rows
from ivqa.scenes.source import AUDIT_NAME

REOPEN = "reopen"
SETTLED_LISTED = 8


def open_comparison(folder: PhotoFolder, name: str) -> dict[str, Any]:
    file, second, image = _compared(folder, name)
    passes = zip(image.scenes.values(), (file.shapes, second.shapes), (file.notes, second), strict=True)
    findings = [f"In the {which}: {one}" for which, found in image.findings.items() for one in found]
    first, other = image.scenes.values()
    paired = [(first.people[ours], other.people[theirs]) for ours, theirs in paired_people(first, other)]
    return {
        "name": name,
        "size": file.size,
        "version": image.version,
        "passes": [
            {
                "shapes": read_shapes(file, records),
                "annotators": notes.annotators,
                "people": _cells(scene),
            }
            for scene, records, notes in passes
        ],
        "differences": [
            *map(asdict, image.comparison.disagreements if image.comparison else []),
            *({"message": finding} for finding in findings),
        ],
        "unfit": [{"person": old.id, "column": one} for old, new in paired for one in unfit_columns(old, new, other)],
    }


def settle(folder: PhotoFolder, name: str, decision: str, note: str, version: str, reviewer: str) -> None:
    """Apply a reviewer's decision. The audit trail is written first, so a crash leaves no change unrecorded."""
    if decision not in DECISIONS:
        raise unknown_name("decision", decision, DECISIONS)
    with folder.lock:
        file, second, image = _compared(folder, name)
        if version != image.version:
            raise Conflict(f"The labels of {name} were changed in another tab or program.")
        _record(folder, name, decision, reviewer, version, note, image.reasons)
        second.decision = decision
        if decision == "keep second":
            first, people = _cells(image.scenes["first"]), _rows(second_with_sheet_of_first(image))
            records, second.replaced, second.shapes = second.shapes, file.shapes, []
            second.replaced_people, second.replaced_unanswered = first, file.notes.unanswered
            file.notes.unanswered = second.unanswered
            write_first_pass(folder, file, records, people)
        elif decision != "keep first":
            file.notes.state = "flagged" if decision == "send back" else "dropped"
            file.notes.note = note or " ".join(image.reasons)
        second.settled_labels = _labels_digest(folder, file)
        file.write()


def reopen(folder: PhotoFolder, name: str, reviewer: str) -> None:
    """Take a decision back, so that both passes wait to be settled as they did before it."""
    with folder.lock:
        file = folder.open(name)
        second = file.second
        if second is None or not second.decision:
            raise Conflict(f"{name} is not settled. It may have been reopened in another tab.")
        decision, now = second.decision, _labels_digest(folder, file)
        if decision != "keep first" and second.settled_labels not in ("", now):
            raise IvqaError(f"{name} was changed after it was settled, and reopening would lose that. Go on in Label.")
        _record(folder, name, REOPEN, reviewer, now, "", [])
        second.decision, second.settled_labels = None, ""
        if decision == "keep second":
            _restore_first(folder, file, second)
            return
        if decision != "keep first":
            file.notes.state, file.notes.note = "done", ""
        file.write()


def latest_settled(folder: PhotoFolder, search: str) -> list[dict[str, str]]:
    last: dict[str, AuditEntry] = {}
    for entry in reversed(_trail(folder)):
        last.setdefault(entry.image, entry)
    settled = {name for name, one in folder.known().items() if one.second == "settled"}
    found = [entry for name, entry in last.items() if name in settled and search.casefold() in name.casefold()]
    return [entry.model_dump(include={"image", "decision", "reviewer"}) for entry in found[:SETTLED_LISTED]]


def _restore_first(folder: PhotoFolder, file: PhotoFile, second: SecondPass) -> None:
    scenes = {"first": first_scene(folder, file), "second": scene_with_cells(file, second.replaced, {})}
    # Where an earlier release kept none of the first's cells, those of today that fit are taken.
    rows = _rows(second_with_sheet_of_first(ReviewedImage(file.name, scenes)))
    people = {person: row | second.replaced_people.get(person, {}) for person, row in rows.items()}
    records, second.shapes, file.notes.unanswered = second.replaced, file.shapes, second.replaced_unanswered
    second.replaced, second.replaced_people, second.replaced_unanswered = [], {}, {}
    write_first_pass(folder, file, records, people)


def _cells(scene: Scene) -> dict[str, Cells]:
    rows = (row for row in sheet_rows(scene) if "person" in row)
    return {str(row["person"]): {column: row[column] or "" for column in PERSON_COLUMNS} for row in rows}


def _rows(scene: Scene) -> dict[str, Cells]:
    """Two annotators number people differently, so a row's other cells, such as its tags, follow their person."""
    cells = _cells(scene)
    return {person.id: person.tags | cells[person.id] for person in scene.people}


def _labels_digest(folder: PhotoFolder, file: PhotoFile) -> str:
    return digest(file.shapes, _cells(first_scene(folder, file)))


def _trail(folder: PhotoFolder) -> list[AuditEntry]:
    path = folder.inside(AUDIT_NAME)
    return read_trails([path] if path.exists() else [])


def _record(
    folder: PhotoFolder, name: str, decision: str, reviewer: str, version: str, note: str, reasons: list[str]
) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    facts: dict[str, Any] = {"reviewer": reviewer, "note": note, "reasons": reasons, "version": version}
    entry = AuditEntry(time=now, image=name, decision=decision, by_default=False, **facts)
    write_trail(folder.root, _trail(folder), [entry])


def _compared(folder: PhotoFolder, name: str) -> tuple[PhotoFile, SecondPass, ReviewedImage]:
    file = folder.open(name)
    second = file.second
    if second is None or second.state != "done" or second.decision:
        raise Conflict(f"{name} has no second pass that waits to be settled.")
    if file.notes.state != "done":
        raise Conflict(f"The first pass of {name} is not done. Finish it in Label, and then settle the two.")
    scenes = {"first": first_scene(folder, file), "second": scene_with_cells(file, second.shapes, second.people)}
    findings = {which: scene_findings(scene) for which, scene in scenes.items()}
    return file, second, ReviewedImage(name, scenes, findings, compare_scenes(scenes["first"], scenes["second"]))
