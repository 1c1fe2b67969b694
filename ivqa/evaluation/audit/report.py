"""Running an audit, and its results as tables, a sheet and one page."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, write_file, write_json
from ivqa.core.pages import render_page
from ivqa.core.records import resumable_run
from ivqa.core.seeds import digest
from ivqa.evaluation.audit.captions import generate_captions, open_photos, read_captions
from ivqa.evaluation.audit.findings import (
    MEANINGS,
    Caption,
    Finding,
    Twins,
    summarise_findings,
    summarise_twins,
    twin_pairs,
)
from ivqa.evaluation.results import footnotes, interval_text
from ivqa.evaluation.run_folder import AnswerLog
from ivqa.evaluation.tables import Table, tables_html
from ivqa.extraction.wording import find_wording
from ivqa.models.loading import AnyModel, resolve_model
from ivqa.models.settings import DEFAULT_IMAGE_SIZE
from ivqa.scenes.images import open_upright, shrunk
from ivqa.scenes.spreadsheet import write_rows
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scoring.verdicts import SCORER_VERSION

PROMPT, MAX_NEW_TOKENS = "Describe this photo.", 256
EXAMPLES, THUMBNAIL = 6, 320  # for each finding; pixels


class AuditRecord(BaseModel):
    """audit.json: what decides the captions."""

    format_version: int = 1
    settings: dict[str, Any]


class Audit(BaseModel):
    """results.json. `findings` has those that some caption could show: without labels, only those of wording."""

    format_version: int = 1
    scorer_version: int = SCORER_VERSION
    captioner: str
    prompt: str | None
    photos: str
    is_rendered: bool
    images: int
    captions: int
    findings: dict[str, Finding]
    twins: Twins | None

    @property
    def heading(self) -> str:
        images = f"{self.images} {'rendered ' * self.is_rendered}images"
        return f"{self.captions} captions by {self.captioner}, of {images} of {self.photos}"

    def table(self) -> Table:
        rows = [
            [name, f"{one.count} of {one.n}", f"{one.value:.2f}", interval_text(one)]
            for name, one in self.findings.items()
        ]
        is_labelled = not self.findings.keys().isdisjoint({"omitted", "invented"})
        notes = ["The photos have no labels of limbs, so only the wording is audited"] * (not is_labelled)
        return Table(["finding", "captions", "rate", "95% interval"], rows, [*notes, *footnotes(rows)])

    def twin_table(self) -> Table | None:
        if not (twins := self.twins):
            return None
        rows = [
            [
                name,
                f"{one.intact:.2f}",
                f"{one.different:.2f}",
                f"{one.difference:+.2f} [{one.ci[0]:+.2f}, {one.ci[1]:+.2f}]",
            ]
            for name, one in twins.changes.items()
        ]
        note = f"{twins.pairs} pairs of twins, whose captions share {twins.overlap:.0%} of their words"
        note += (
            "" if twins.mirror_overlap is None else f" ({twins.mirror_overlap:.0%} for a picture and its mirror image)"
        )
        return Table(["twins", "intact", "limb difference", "change, 95% interval"], rows, [note])

    def tables(self) -> list[Table]:
        return [table for table in (self.table(), self.twin_table()) if table]

    def _repr_html_(self) -> str:
        return tables_html(self.heading, self.tables())


def audit(
    photos: Path | str | None,
    out: Path | str,
    *,
    captions: Path | str | None = None,
    model: AnyModel | None = None,
    prompt: str = PROMPT,
    max_new_tokens: int = MAX_NEW_TOKENS,
    split: str = "test",
    limit: int | None = None,
    not_consent: Collection[str] = (),
) -> Audit:
    """Audit a file of `captions`, or those that a `model` writes, and write results and a page to `out`.

    `photos` is a folder, annotated or not, or a data set. None is the built-in benchmark. Calling again resumes.
    """
    if (captions is None) == (model is None):
        raise IvqaError("Give --captions a sheet of captions, or --model a model to write them, and not both.")
    out, resolved = user_path(out), resolve_model(model) if model is not None else None
    source = open_photos(photos, split, limit)
    settings: dict[str, Any] = {"photos": source.title, "captioner": "a file"}
    if resolved:
        resolved = resolved.with_defaults(source.image_size or DEFAULT_IMAGE_SIZE)
        if resolved.identity.endpoint:
            check_may_leave(source.title, source.tags, not_consent)
        settings |= {"captioner": "a model", "prompt": prompt, "max_new_tokens": max_new_tokens}
        settings |= resolved.identity.model_dump(mode="json", exclude={"boxes"})
    with resumable_run(out / "audit.json", AuditRecord(settings=settings)):
        if resolved:
            found = generate_captions(
                resolved, source.scenes, prompt, max_new_tokens, AnswerLog(out / "captions.jsonl")
            )
        else:
            found = read_captions(user_path(str(captions)), source.scenes)
        results = Audit(
            captioner=resolved.identity.title if resolved else Path(str(captions)).name,
            prompt=prompt if resolved else None,
            photos=source.title,
            is_rendered=source.is_rendered,
            images=len({one.scene.image_id for one in found}),
            captions=len(found),
            findings=summarise_findings(found),
            twins=summarise_twins(found),
        )
        write_file(out / "report.html", _page(results, found))
        rows = (
            [
                one.scene.image_id,
                one.text,
                *(int(one.findings[name]) if name in one.findings else "" for name in MEANINGS),
            ]
            for one in found
        )
        write_rows(out / "findings.csv", ["image", "caption", *MEANINGS], rows)
        write_json(out / "results.json", results.model_dump())
    return results


def _page(results: Audit, captions: Sequence[Caption]) -> str:
    def card(caption: Caption, finding: str = "") -> dict[str, Any]:
        picture = shrunk(open_upright(caption.scene.image, THUMBNAIL), THUMBNAIL)
        words = find_wording(caption.text).get(finding)
        return {"caption": caption, "picture": picture, "words": words}

    shuffled = sorted(captions, key=lambda one: digest(one.scene.image_id))
    examples = {
        name: [card(one, name) for one in [one for one in shuffled if one.findings.get(name)][:EXAMPLES]]
        for name in results.findings
    }
    twins = [list(map(card, pair)) for pair in list(twin_pairs(captions))[:EXAMPLES]]
    return render_page(
        "ivqa.evaluation",
        "audit.html",
        title="Caption audit",
        results=results,
        meanings=MEANINGS,
        examples=examples,
        twins=twins,
    )
