"""The models that propose people and parts: a detector of people, a parser, or any VLM."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL.Image import Image

from ivqa.body.parts import AIDS, SITES
from ivqa.core.errors import IvqaError
from ivqa.models.settings import ModelSettings
from ivqa.scenes import masks
from ivqa.scenes.review.checks import is_one_person
from ivqa.scenes.scene import Part

Propose = Callable[[Image], list[Part]]

MIN_SCORE = 0.9
MIN_HEIGHT = 0.12  # of the photo's; the limbs of smaller figures cannot be judged
DETECTOR_SIZE = {"shortest_edge": 480, "longest_edge": 800}
ASKED_OF_A_VLM = ("person", *(f"{site.name}_{kind}" for site in SITES for kind in ("residual", "prosthesis")), *AIDS)


def load_detector(name: str, device: str | None) -> Propose:
    import torch

    from ivqa.parsing.pretrained import model_and_processor

    model, processor = model_and_processor(name, "AutoModelForObjectDetection", "AutoImageProcessor", device)
    person = next((number for number, label in model.config.id2label.items() if label == "person"), None)
    if person is None:
        raise IvqaError(f"{name}: has no class `person`. Give --detector one that was trained on COCO.")

    @torch.no_grad()
    def propose(photo: Image) -> list[Part]:
        outputs = model(**processor(images=photo, size=DETECTOR_SIZE, return_tensors="pt").to(model.device))
        [found] = processor.post_process_object_detection(outputs, MIN_SCORE, target_sizes=[photo.size[::-1]])
        is_tall = found["boxes"][:, 3] - found["boxes"][:, 1] >= MIN_HEIGHT * photo.height
        boxes, scores = (found[key][(found["labels"] == person) & is_tall] for key in ("boxes", "scores"))
        scored = zip(boxes.tolist(), scores.tolist(), strict=True)
        return without_duplicates(
            [Part("person", _rounded(box, photo), score=round(score, 4)) for box, score in scored]
        )

    return propose


def without_duplicates(people: list[Part]) -> list[Part]:
    """Non-maximum suppression, by the measure of the check for a person marked twice. From left to right."""
    kept: list[Part] = []
    for person in sorted(people, key=lambda one: -(one.score or 0)):
        if not any(is_one_person(person, other) for other in kept):
            kept.append(person)
    return sorted(kept, key=lambda one: one.box)


def load_parser(folder: Path, device: str | None) -> Propose:
    from ivqa.parsing.parser import inference, networks
    from ivqa.parsing.saving import shapes_of_maps

    parser = networks.load_parser(folder, device)
    return lambda photo: list(shapes_of_maps(inference.parse(parser, photo), parser.classes))


def load_vlm(settings: ModelSettings, boxes: str | None) -> Propose:
    """The VLM is asked once for each site, in the wording of BSI's lessons. It gives no tiers."""
    from ivqa.models.loading import describe_model, load_model
    from ivqa.parsing.classes import ClassList
    from ivqa.parsing.prompted.grounding import PromptedImage, VlmDetector
    from ivqa.parsing.prompted.settings import LESSON_WORDING, PromptSettings
    from ivqa.scoring.boxes import resolve_convention

    classes, convention = ClassList.of(ASKED_OF_A_VLM), resolve_convention(boxes, describe_model(settings).boxes)
    asking = PromptSettings(method="vlm", model=settings, wording=LESSON_WORDING)
    detector = VlmDetector(load_model(settings), classes, asking, convention)

    def propose(photo: Image) -> list[Part]:
        [answered] = detector.detect([PromptedImage("photo", photo, [], list(range(1, len(classes))))])
        parts = [Part(classes.names[one.class_id], _rounded(one.place, photo)) for one in answered.detections]
        parts = [part for part in parts if masks.box_area(part.box)]
        people = without_duplicates([part for part in parts if part.label == "person"])
        return [*people, *(part for part in parts if part.label != "person")]

    return propose


def _rounded(box: Any, photo: Image) -> tuple[float, float, float, float]:
    x1, y1, x2, y2 = (float(min(max(round(edge), 0), side)) for edge, side in zip(box, photo.size * 2, strict=True))
    return x1, y1, x2, y2
