"""Comparing a blind second pass with the first, and recording how their differences were settled."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.labelling.folder import Conflict, PhotoFile, PhotoFolder
from ivqa.labelling.labels import first_scene, second_scene, write_first_pass
from ivqa.labelling.shapes import read_shapes
from ivqa.scenes.notes import SecondPass
from ivqa.scenes.review.agreement import compare_scenes
from ivqa.scenes.review.checks import scene_findings
from ivqa.scenes.review.decisions import DECISIONS, AuditEntry, read_trails, second_with_sheet_of_first, write_trail
from ivqa.scenes.review.passes import ReviewedImage
from ivqa.scenes.sheet import PERSON_COLUMNS, sheet_rows
from ivqa.scenes.source import AUDIT_NAME


def open_comparison(folder: PhotoFolder, name: str) -> dict[str, Any]:
    file, second, image = _compared(folder, name)
    passes = zip(image.scenes.values(), (file.shapes, second.shapes), (file.notes, second), strict=True)
    findings = [f"In the {which}: {one}" for which, found in image.findings.items() for one in found]
    return {
        "name": name,
        "size": file.size,
        "version": image.version,
        "passes": [
            {
                "shapes": read_shapes(file, records),
                "annotators": notes.annotators,
                "actions": {person.id: person.action for person in scene.people if person.action},
            }
            for scene, records, notes in passes
        ],
        "differences": [
            *map(asdict, image.comparison.disagreements if image.comparison else []),
            *({"message": finding} for finding in findings),
        ],
    }


def settle(folder: PhotoFolder, name: str, decision: str, note: str, version: str, reviewer: str) -> None:
    """Apply a reviewer's decision. The audit trail is written first, so a crash leaves no change unrecorded."""
    if decision not in DECISIONS:
        raise unknown_name("decision", decision, DECISIONS)
    with folder.lock:
        file, second, image = _compared(folder, name)
        if version != image.version:
            raise Conflict(f"The labels of {name} were changed in another tab or program.")
        entry = AuditEntry(
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            image=name,
            decision=decision,
            by_default=False,
            reviewer=reviewer,
            note=note,
            reasons=image.reasons,
            version=version,
        )
        trail = folder.inside(AUDIT_NAME)
        write_trail(folder.root, read_trails([trail] if trail.exists() else []), [entry])
        second.decision = decision
        if decision == "keep second":
            _keep_second(folder, file, second, image)
            return
        if decision != "keep first":
            file.notes.state = "flagged" if decision == "send back" else "dropped"
            file.notes.note = note or " ".join(image.reasons)
        file.write()


def _keep_second(folder: PhotoFolder, file: PhotoFile, second: SecondPass, image: ReviewedImage) -> None:
    kept = second_with_sheet_of_first(image)
    rows = {str(row["person"]): row for row in sheet_rows(kept) if "person" in row}
    # Two annotators number people differently, so a row's other cells, such as its tags, follow their person.
    people = {
        person.id: person.tags | {column: rows[person.id][column] or "" for column in PERSON_COLUMNS}
        for person in kept.people
    }
    records, second.replaced, second.shapes = second.shapes, file.shapes, []
    file.notes.unanswered = second.unanswered
    write_first_pass(folder, file, records, people)


def _compared(folder: PhotoFolder, name: str) -> tuple[PhotoFile, SecondPass, ReviewedImage]:
    file = folder.open(name)
    second = file.notes.second
    if second is None or second.state != "done" or second.decision:
        raise IvqaError(f"{name} has no second pass that waits to be settled.")
    scenes = {"first": first_scene(folder, file), "second": second_scene(file, second)}
    findings = {which: scene_findings(scene) for which, scene in scenes.items()}
    return file, second, ReviewedImage(name, scenes, findings, compare_scenes(scenes["first"], scenes["second"]))
