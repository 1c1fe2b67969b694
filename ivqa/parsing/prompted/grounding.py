"""Finding a class from its name: a VLM or a detector such as Grounding DINO gives boxes, and CLIPSeg gives masks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

import torch
from PIL.Image import Image

from ivqa.body.labels import recognise_label
from ivqa.core.errors import IvqaError
from ivqa.models.protocol import Model, Prompt, Reply, Request
from ivqa.models.settings import ModelSettings
from ivqa.parsing.classes import ClassList, meaning_of
from ivqa.parsing.parser.networks import resized
from ivqa.parsing.pretrained import model_and_processor
from ivqa.parsing.prompted.objects import PredictedMask, Target
from ivqa.parsing.prompted.settings import PromptSettings
from ivqa.questions.question import Question, TaskRules
from ivqa.questions.tasks import load_tasks
from ivqa.scenes import masks
from ivqa.scenes.label_map import label_key
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import clipped
from ivqa.scoring.prompts import DETECTION_PREFIXES, prompt_text
from ivqa.scoring.replies import read_reply

MAX_BOXES_FOR_A_CLASS = 10  # a small model may repeat itself, and each box costs a mask
PHRASES_AT_ONCE = 8


@dataclass(frozen=True)
class Detection:
    """What SAM is prompted with: a box or a point, in pixels."""

    class_id: int
    place: Sequence[float]
    score: float = 1.0


@dataclass
class PromptedImage:
    """One image with its true objects, and the prompts found for SAM so far. `asked` are the class ids to find."""

    name: str
    photo: Image
    targets: list[Target]
    asked: list[int]
    detections: list[Detection] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    unparsed: int = 0


@cache
def class_phrase(name: str) -> str:
    """A class in the words that the questions and BSI's lessons use.

    >>> class_phrase("left_calf_prosthesis_articulated"), class_phrase("right_forearm_residual")
    ('left below-knee articulated prosthesis', 'right below-elbow residual limb')
    """
    meaning = meaning_of(name)
    if not (meaning.site and recognise_label(name)):
        return label_key(name).replace("_", " ")
    thing = "residual limb" if meaning.kind == "residual" else f"{meaning.tier or ''} prosthesis".strip()
    return f"{load_tasks()['counting'].term(meaning.site.name)} {thing}"


@dataclass(frozen=True)
class VlmDetector:
    model: Model
    classes: ClassList
    settings: PromptSettings
    convention: str

    def detect(self, images: Iterable[PromptedImage]) -> Iterator[PromptedImage]:
        """Yield each image once all its replies are in. One stream of requests lets the model batch across images."""
        waiting: dict[str, tuple[PromptedImage, int]] = {}
        unasked: list[PromptedImage] = []

        def requests() -> Iterator[Request]:
            for image in images:
                ids = {f"{image.name}#{class_id}": class_id for class_id in image.asked}
                waiting.update((key, (image, class_id)) for key, class_id in ids.items())
                if ids:
                    yield Request(image.photo, [self._prompt(*pair) for pair in ids.items()])
                else:
                    unasked.append(image)

        for reply in self.model.answer(requests()):
            image, class_id = waiting.pop(reply.id)
            self._read(reply, image, class_id)
            if len(image.replies) == len(image.asked):
                image.detections.sort(key=lambda one: one.class_id)
                yield image
            while unasked:
                yield unasked.pop()
        yield from unasked

    def _prompt(self, key: str, class_id: int) -> Prompt:
        thing, settings = class_phrase(self.classes.names[class_id]), self.settings
        text = settings.wording.replace("{thing}", thing)
        # Families that locate a bare phrase take it from the question.
        asked = thing if self.convention in DETECTION_PREFIXES else text
        question = Question(
            id=key, task="parsing", kind="boxes", form="class", question=asked, answer="", origin="annotated"
        )
        rules = TaskRules(
            metric="box_f1", max_new_tokens=settings.max_new_tokens, hints={} if settings.hint else {"boxes": ""}
        )
        return Prompt(key, prompt_text(question, rules, self.convention), settings.max_new_tokens)

    def _read(self, reply: Reply, image: PromptedImage, class_id: int) -> None:
        if reply.status == "failed":
            raise IvqaError(f"{image.name}: a request failed ({reply.finish_reason}). Run the same command to go on.")
        image.replies[self.classes.names[class_id]] = reply.text
        size = image.photo.size
        boxes = read_reply("boxes", reply.text, convention=self.convention, image_size=size, frame=reply.frame)
        image.unparsed += boxes is None
        image.detections += [Detection(class_id, box) for box in usable_boxes(cast(list[Box], boxes or []), size)]


def usable_boxes(boxes: Iterable[Box], size: tuple[int, int]) -> list[Box]:
    """The distinct boxes that cover some of the image, clipped to it."""
    inside = dict.fromkeys(clipped(box, size) for box in boxes)
    return [box for box in inside if masks.box_area(box)][:MAX_BOXES_FOR_A_CLASS]


class _TextModel:
    model_class: str

    def __init__(self, settings: ModelSettings, classes: ClassList, threshold: float) -> None:
        self.classes, self.threshold = classes, threshold
        self.model, self.processor = model_and_processor(
            settings.model, self.model_class, "AutoProcessor", settings.device, settings.revision
        )

    def _run(self, image: PromptedImage, class_ids: list[int], ending: str = "") -> Any:
        phrases = [class_phrase(self.classes.names[number]) + ending for number in class_ids]
        inputs = self.processor(text=phrases, images=[image.photo] * len(phrases), padding=True, return_tensors="pt")
        with torch.no_grad():
            return self.model(**inputs.to(self.model.device))


class ClipSeg(_TextModel):
    model_class = "CLIPSegForImageSegmentation"

    def segment(self, image: PromptedImage) -> Iterator[PredictedMask]:
        """One mask for each class, since CLIPSeg does not separate instances."""
        for first in range(0, len(image.asked), PHRASES_AT_ONCE):
            class_ids = image.asked[first : first + PHRASES_AT_ONCE]
            logits = self._run(image, class_ids).logits
            for class_id, own in zip(class_ids, logits.reshape(-1, 1, 1, *logits.shape[-2:]), strict=True):
                chances = resized(own, image.photo.size[::-1])[0, 0].sigmoid().cpu().numpy()
                if (pixels := chances > self.threshold).any():
                    counts = masks.encode(pixels)["counts"]
                    yield PredictedMask(class_id=class_id, score=chances[pixels].mean(), counts=counts)


class Detector(_TextModel):
    model_class = "AutoModelForZeroShotObjectDetection"

    def detect(self, image: PromptedImage) -> PromptedImage:
        """Each class is asked alone: in one caption, a box for the word "left" would belong to thirty classes."""
        size = image.photo.size
        for class_id in image.asked:
            [found] = self.processor.post_process_grounded_object_detection(
                self._run(image, [class_id], "."), threshold=self.threshold, target_sizes=[size[::-1]]
            )
            ranked = sorted(zip(found["scores"].tolist(), found["boxes"].tolist(), strict=True), reverse=True)
            usable = [Detection(class_id, box, score) for score, one in ranked for box in usable_boxes([one], size)]
            image.detections += usable[:MAX_BOXES_FOR_A_CLASS]
        return image
