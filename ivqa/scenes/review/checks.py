"""All the automatic checks, over one source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ivqa.body.parts import COMMON_CLASSES, DISABILITY_CLASSES
from ivqa.core.console import tracked
from ivqa.core.workers import parallel_map, workers_for
from ivqa.scenes.duplicates import image_hash, near_duplicates
from ivqa.scenes.review.anatomy import anatomy_findings
from ivqa.scenes.review.findings import Finding
from ivqa.scenes.review.shapes import ownership_findings, polygon_findings
from ivqa.scenes.review.sides import side_findings
from ivqa.scenes.scene import Scene
from ivqa.scenes.settings import kind_covering
from ivqa.scenes.source import Source

RARE_BELOW = 10  # objects; a 7:1:2 split then leaves a class fewer than two to be tested on


def scene_findings(scene: Scene, has_people: bool = True) -> list[Finding]:
    """`has_people` says whether the source ties parts to people at all."""
    findings = [*ownership_findings(scene, has_people), *polygon_findings(scene)]
    for person in scene.people:
        findings += [*anatomy_findings(person), *side_findings(person)]
    return list({str(finding): finding for finding in findings}.values())


def check_scenes(scenes: Sequence[Scene]) -> dict[str, list[Finding]]:
    """The findings of each image that has any."""
    check = partial(_findings_and_hash, has_people=any(scene.people for scene in scenes))
    results = list(tracked(parallel_map(check, scenes, workers_for(scenes)), "Checking", len(scenes)))
    findings = {scene.image_id: found for scene, (found, _) in zip(scenes, results, strict=True)}
    hashes = {scene.image_id: value for scene, (_, value) in zip(scenes, results, strict=True)}
    for image_id, finding in _duplicate_findings(scenes, hashes):
        findings[image_id].append(finding)
    return {image_id: found for image_id, found in findings.items() if found}


def _findings_and_hash(scene: Scene, has_people: bool) -> tuple[list[Finding], int]:
    return scene_findings(scene, has_people), image_hash(scene.image)


def _duplicate_findings(scenes: Sequence[Scene], hashes: dict[str, int]) -> Iterator[tuple[str, Finding]]:
    """Images of one `group` are known to belong together."""
    groups = {scene.image_id: scene.group or scene.image_id for scene in scenes}
    for names in near_duplicates(hashes):
        for name in names:
            if others := [other for other in names if groups[other] != groups[name]]:
                more = f" and {len(others) - 3} more" if len(others) > 3 else ""
                yield name, Finding("near_duplicate", f"Looks like {', '.join(others[:3])}{more}.")


def rare_classes(source: Source) -> dict[str, int]:
    """Classes with few objects. One with none counts only if the source labels its kind throughout."""
    counts: Counter[str] = source.part_counts()
    rare = [
        label
        for label in (*DISABILITY_CLASSES, *COMMON_CLASSES)
        if counts[label] < RARE_BELOW and (counts[label] or kind_covering(label) in source.coverage)
    ]
    return {label: counts[label] for label in sorted(rare, key=counts.__getitem__)}
