"""The tags by which scores are broken down."""

from collections.abc import Iterable

from ivqa.body.parts import part_class
from ivqa.questions.drafts import Draft
from ivqa.scenes.scene import Person, Scene

# The largest box of an answer, as a share of the image: COCO's limits of 32 and 96 pixels on a 512-pixel picture.
PART_SIZES = (("small", (32 / 512) ** 2), ("medium", (96 / 512) ** 2), ("large", float("inf")))


def question_tags(scene: Scene, person: Person | None, draft: Draft) -> dict[str, str]:
    """The label sheet's tags, and ours. Several values of one tag are joined by commas."""
    alone = scene.people[0] if len(scene.people) == 1 else None
    focus = person or alone
    parts = person.parts if person else scene.parts()
    labels = [part.label for part in parts] if draft.about is None else draft.about
    meanings = [part_class(label) for label in labels]
    devices = [label if m.kind == "aid" else m.kind for label, m in zip(labels, meanings, strict=True)]
    ours = {
        "subgroup": "disability" if any(m.is_difference or m.kind == "aid" for m in meanings) else "common",
        "site": _joined(meaning.site.name for meaning in meanings if meaning.site),
        "tier": _joined(meaning.tier for meaning in meanings if meaning.tier),
        "device": _joined(device for device in devices if device in ("prosthesis", "wheelchair", "crutch")),
        "action": (focus and focus.action) or "",
        "people": str(len(scene.people) or ""),
        "part_size": _part_size(scene, draft),
        "subject": draft.subject,
    }
    return scene.tags | (focus.tags if focus else {}) | {name: value for name, value in ours.items() if value}


def _joined(values: Iterable[str]) -> str:
    return ",".join(sorted(set(values)))


def _part_size(scene: Scene, draft: Draft) -> str:
    if not draft.boxes:
        return ""
    share = max((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in draft.boxes) / (scene.width * scene.height)
    return next(name for name, limit in PART_SIZES if share < limit)
