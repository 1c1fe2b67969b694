"""Reviewing one source or two passes, into a page and a sheet for the decisions."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ivqa.core.files import write_file, write_json
from ivqa.core.pages import render_page
from ivqa.core.seeds import digest
from ivqa.core.workers import map_images
from ivqa.scenes.drawing import overlay
from ivqa.scenes.review.agreement import DEFAULT_MIN_IOU, ClassAgreement, class_agreement
from ivqa.scenes.review.checks import RARE_BELOW, rare_classes
from ivqa.scenes.review.decisions import DECISIONS, SHEET_COLUMNS, SHEET_NAME
from ivqa.scenes.review.findings import TITLES
from ivqa.scenes.review.passes import ReviewedImage, check_passes, read_passes
from ivqa.scenes.scene import Box, Scene
from ivqa.scenes.source import Source
from ivqa.scenes.spreadsheet import write_rows
from ivqa.scenes.writing import check_new_folder, new_folder

PAGE_NAME = "review.html"
PICTURE_PX = 720
DEFAULT_SAMPLE = 20
SPOT_CHECK = "Spot check"


@dataclass(frozen=True)
class Review:
    """`flagged` images need a decision, the worst first. `sample` is drawn from the rest."""

    sources: dict[str, Source]
    images: list[ReviewedImage]
    flagged: list[ReviewedImage]
    sample: list[ReviewedImage]
    agreement: list[ClassAgreement]

    def images_by_check(self) -> dict[str, int]:
        checks = ({one.check for found in image.findings.values() for one in found} for image in self.flagged)
        counts = Counter(check for found in checks for check in found)
        return {check: counts[check] for check in TITLES if counts[check]}

    def summary(self) -> dict[str, Any]:
        comparisons = [image.comparison for image in self.images if image.comparison]
        actions = [agrees for comparison in comparisons for agrees in comparison.actions_agree]
        return {
            "format_version": 1,
            "images": len(self.images),
            "compared": len(comparisons),
            "disagreed": sum(bool(comparison.disagreements) for comparison in comparisons),
            "action_agreement": sum(actions) / len(actions) if actions else None,
            "agreement": [asdict(row) for row in self.agreement],
            "checks": self.images_by_check(),
            "rare_classes": rare_classes(self.sources["first"]),
            "unknown": dict(sum((source.unknown for source in self.sources.values()), Counter())),
            "flagged": {image.image_id: image.reasons for image in self.flagged},
            "sample": [image.image_id for image in self.sample],
        }


def review(
    first: Path | str,
    second: Path | str | None = None,
    *,
    out: Path | str | None = None,
    sample: int = DEFAULT_SAMPLE,
    seed: int = 0,
    min_iou: float = DEFAULT_MIN_IOU,
    labels: Path | None = None,
    label_map: Path | None = None,
    skip_bad: bool = False,
) -> Review:
    """Check a source, or compare it with a `second` pass over some or all of its images.

    The new folder `out` gets a page, a sheet for the decisions and review.json. Outlines that overlap by less than
    `min_iou` are a disagreement. `sample` unflagged images are added, to be spot-checked.
    """
    if out is not None:
        check_new_folder(out, first, second)
    sources = read_passes(first, second, labels, label_map, skip_bad)
    images = check_passes(sources, min_iou)
    passed = sorted((image for image in images if not image.reasons), key=lambda image: digest(seed, image.image_id))
    agreement = class_agreement([image.comparison for image in images if image.comparison])
    done = Review(sources, images, [image for image in images if image.reasons], passed[:sample], agreement)
    if out is not None:
        with new_folder(out) as folder:
            _write_report(done, folder, [Path(one).resolve().name for one in (first, second) if one])
    return done


def _write_report(done: Review, folder: Path, names: list[str]) -> None:
    shown = [*done.flagged, *done.sample]
    (folder / "pictures").mkdir()
    pictures = [
        (scene, _marked(image, name), folder / "pictures" / f"{number}-{name}.jpg")
        for number, image in enumerate(shown, 1)
        for name, scene in image.scenes.items()
    ]
    for _ in map_images(_draw, pictures, "Drawing"):
        pass
    rows = ([image.image_id, "", "", "", " ".join(image.reasons) or SPOT_CHECK, image.version] for image in shown)
    write_rows(folder / SHEET_NAME, SHEET_COLUMNS, rows)
    write_json(folder / "review.json", summary := done.summary())
    page = render_page(
        __package__,
        PAGE_NAME,
        title=f"Review of {' and '.join(names)}",
        review=done,
        summary=summary,
        titles=TITLES,
        decisions=DECISIONS,
        rare_below=RARE_BELOW,
        key=digest([(image.image_id, image.version) for image in shown]),
    )
    write_file(folder / PAGE_NAME, page)


def _marked(image: ReviewedImage, name: str) -> list[Box]:
    disputed = [getattr(one, name) for one in image.comparison.disagreements] if image.comparison else []
    return [*filter(None, disputed), *(box for finding in image.findings.get(name, []) for box in finding.boxes)]


def _draw(picture: tuple[Scene, list[Box], Path]) -> None:
    scene, marked, path = picture
    overlay(scene, PICTURE_PX, marked).save(path, quality=85)
