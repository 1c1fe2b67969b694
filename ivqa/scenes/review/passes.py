"""The images that a reviewer is asked to look at, from one pass or two."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ivqa.core.errors import IvqaError
from ivqa.core.iterables import grouped
from ivqa.core.seeds import digest
from ivqa.scenes.consent import Statement, report_refused
from ivqa.scenes.folder import path_key
from ivqa.scenes.people import shapes_of
from ivqa.scenes.review.agreement import SceneComparison, compare_scenes
from ivqa.scenes.review.checks import check_scenes
from ivqa.scenes.review.findings import Finding
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import sheet_rows
from ivqa.scenes.source import Source, read_source

IMPOSSIBLE = ("two_ends", "beyond_end", "prosthesis_side")


@dataclass
class ReviewedImage:
    """One image. `scenes` and `findings` are by pass; either pass may lack the image."""

    image_id: str
    scenes: dict[str, Scene] = field(default_factory=dict)
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    comparison: SceneComparison | None = None

    @property
    def reasons(self) -> list[str]:
        """Why it needs a decision. Empty if it does not."""
        lines = [one.message for one in self.comparison.disagreements] if self.comparison else []
        for name, findings in self.findings.items():
            lines += [f"In the {name}: {one}" if len(self.scenes) > 1 else str(one) for one in findings]
        return lines

    @property
    def severity(self) -> float:
        disagreed = sum(one.weight for one in self.comparison.disagreements) if self.comparison else 0
        return disagreed + sum(3 if one.check in IMPOSSIBLE else 1 for found in self.findings.values() for one in found)

    @property
    def version(self) -> str:
        """A hash of the annotations, so that a decision applies only to those that were reviewed."""
        contents = [
            (
                [(one.label, one.box, one.mask, one.difficult, one.person_id) for one in shapes_of(scene)],
                sheet_rows(scene),
            )
            for scene in self.scenes.values()
        ]
        return f"v{digest(contents)[:10]}"  # the letter keeps a spreadsheet from reading it as a number


def read_passes(
    first: Path | str, second: Path | str | None, labels: Path | None, label_map: Path | None, skip_bad: bool
) -> dict[str, Source]:
    """`labels` is the first pass's sheet. A photo that either pass refuses is left out of both."""
    sources = {"first": read_source(first, labels=labels, label_map=label_map, skip_bad=skip_bad)}
    if second is not None:
        sources["second"] = read_source(second, label_map=label_map, skip_bad=skip_bad)
        _leave_out_refused(sources["first"], sources["second"], first)
        _leave_out_refused(sources["second"], sources["first"], second)
    return sources


def _leave_out_refused(source: Source, other: Source, path: Path | str) -> None:
    """A tool may have re-encoded the photo, so its name counts too, unless the other pass allows that very path."""
    allowed = {_key(scene.image_id) for scene in other.scenes}
    by_name = {_key(name).name: refusal for name, refusal in other.refused.items()}

    def refusal_of(scene: Scene) -> Statement | None:
        key = _key(scene.image_id)
        return (None if key in allowed else by_name.get(key.name)) or other.refused_photos.refusal_of(scene.image)

    earlier = set(source.refused)
    source.leave_out(refusal_of)
    report_refused(path, {name: one for name, one in source.refused.items() if name not in earlier}, len(source.scenes))


def check_passes(sources: dict[str, Source], min_iou: float) -> list[ReviewedImage]:
    """Every image of either pass, checked and compared, the worst first."""
    images = {scene.image_id: ReviewedImage(scene.image_id, {"first": scene}) for scene in sources["first"].scenes}
    if "second" in sources:
        _add_second_pass(images, sources["second"].scenes, min_iou)
    for name, source in sources.items():
        findings = check_scenes(source.scenes)
        for image in images.values():
            if name in image.scenes and (found := findings.get(image.scenes[name].image_id)):
                image.findings[name] = [one for one in found if one not in image.findings.get("first", [])]
    return sorted(images.values(), key=lambda image: (-image.severity, image.image_id))


def _add_second_pass(images: dict[str, ReviewedImage], scenes: list[Scene], min_iou: float) -> None:
    """An image is known by its path, or where the passes' folders are laid out differently, by its name."""
    by_path = {_key(name): image for name, image in images.items()}
    by_name = grouped((key.name, image) for key, image in by_path.items())
    own_paths = {_key(scene.image_id) for scene in scenes}
    for scene in scenes:
        key = _key(scene.image_id)
        namesakes = [image for image in by_name.get(key.name, []) if _key(image.image_id) not in own_paths]
        candidates = [by_path[key]] if key in by_path else namesakes
        if not candidates:
            images[scene.image_id] = ReviewedImage(scene.image_id, {"second": scene})
            continue
        image, first = candidates[0], candidates[0].scenes["first"]
        if len(candidates) > 1 or "second" in image.scenes:
            raise IvqaError(f"{scene.image_id}: several images have this name. Lay both passes' folders out alike.")
        if (first.width, first.height) != (scene.width, scene.height):
            raise IvqaError(f"{first.image_id}: differs in size between the passes. Give both the same images.")
        image.scenes["second"], image.comparison = scene, compare_scenes(first, scene, min_iou)
    if not any(image.comparison for image in images.values()):
        raise IvqaError("The two passes have no image in common. Check both paths.")


def _key(image_id: str) -> PurePosixPath:
    return PurePosixPath(path_key(image_id)).with_suffix("")
