"""What a segmenter is prompted with, and how the truth and a VLM's replies give it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import cast

import cv2
import numpy as np
from PIL.Image import Image
from scipy import ndimage

from ivqa.body.labels import recognise_label
from ivqa.core.errors import IvqaError
from ivqa.models.protocol import Model, Prompt, Reply, Request
from ivqa.parsing.classes import ClassList, meaning_of
from ivqa.parsing.maps import Maps
from ivqa.parsing.prompted.settings import PromptSettings
from ivqa.questions.question import Question, TaskRules
from ivqa.questions.tasks import load_tasks
from ivqa.scenes import masks
from ivqa.scenes.label_map import label_key
from ivqa.scenes.scene import Box, Rle
from ivqa.scoring.boxes import clipped
from ivqa.scoring.prompts import DETECTION_PREFIXES, prompt_text
from ivqa.scoring.replies import read_reply

MAX_BOXES_FOR_A_CLASS = 10  # a small model that loops would otherwise cost a mask for every turn


@dataclass(frozen=True)
class Target:
    """One true object."""

    class_id: int
    mask: Rle


@dataclass(frozen=True)
class Cue:
    """`place` is a point or a box, in pixels."""

    class_id: int
    place: Sequence[float]
    score: float = 1.0


@dataclass
class Job:
    """One image on its way from the truth, through a finder, to a segmenter."""

    name: str
    photo: Image
    targets: list[Target]
    asked: list[int]
    cues: list[Cue] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    unparsed: int = 0


def targets_of(truth: Maps, class_ids: Sequence[int]) -> list[Target]:
    """The visible pixels of each object. Where a source has no objects, a person's class is one; else a class is."""
    owners = next((ids for ids in (truth.instances, truth.persons) if ids is not None), np.zeros_like(truth.classes))
    height, width = truth.classes.shape
    targets = []
    for class_id, window in enumerate(ndimage.find_objects(truth.classes), 1):
        if window and class_id in class_ids:
            pixels = truth.classes[window] == class_id
            patches = (pixels & (owners[window] == owner) for owner in np.unique(owners[window][pixels]))
            place = window[1].start, window[0].start, width, height
            targets += [Target(class_id, masks.encode_patch(patch, *place)) for patch in patches]
    return targets


def centre_of(mask: Rle) -> tuple[float, float]:
    """The pixel deepest inside, since a bent blade's centroid lies beside it. Among equals, the most central.

    >>> centre_of(masks.encode(np.ones((3, 7))))
    (3.0, 1.0)
    """
    patch, left, top = masks.decode_patch(mask)
    depth = cv2.distanceTransform(np.pad(patch, 1).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    deepest = np.argwhere(depth == depth.max())
    y, x = deepest[np.linalg.norm(deepest - np.argwhere(patch).mean(axis=0), axis=1).argmin()]
    return float(left + x), float(top + y)


def true_cues(job: Job, as_points: bool) -> list[Cue]:
    return [Cue(one.class_id, centre_of(one.mask) if as_points else masks.box(one.mask)) for one in job.targets]


@cache
def words_for(name: str) -> str:
    """A class in the words that the questions and BSI's lessons use.

    >>> words_for("left_calf_prosthesis_articulated"), words_for("right_forearm_residual"), words_for("Upper-clothes")
    ('left below-knee articulated prosthesis', 'right below-elbow residual limb', 'upper clothes')
    """
    meaning = meaning_of(name)
    if not (meaning.site and recognise_label(name)):
        return label_key(name).replace("_", " ")
    thing = "residual limb" if meaning.kind == "residual" else f"{meaning.tier or ''} prosthesis".strip()
    return f"{load_tasks()['counting'].term(meaning.site.name)} {thing}"


@dataclass(frozen=True)
class VlmFinder:
    model: Model
    classes: ClassList
    settings: PromptSettings
    convention: str

    def with_cues(self, jobs: Iterable[Job]) -> Iterator[Job]:
        """Each job as soon as all its replies are in. One stream of requests lets the model batch across images."""
        waiting: dict[str, tuple[Job, int]] = {}
        unasked: list[Job] = []

        def requests() -> Iterator[Request]:
            for job in jobs:
                ids = {f"{job.name}#{class_id}": class_id for class_id in job.asked}
                waiting.update((key, (job, class_id)) for key, class_id in ids.items())
                if ids:
                    yield Request(job.photo, [self._prompt(*pair) for pair in ids.items()])
                else:
                    unasked.append(job)

        for reply in self.model.answer(requests()):
            job, class_id = waiting.pop(reply.id)
            self._read(reply, job, class_id)
            if len(job.replies) == len(job.asked):
                job.cues.sort(key=lambda cue: cue.class_id)
                yield job
            while unasked:
                yield unasked.pop()
        yield from unasked

    def _prompt(self, key: str, class_id: int) -> Prompt:
        thing, settings = words_for(self.classes.names[class_id]), self.settings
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

    def _read(self, reply: Reply, job: Job, class_id: int) -> None:
        if reply.status == "failed":
            raise IvqaError(f"{job.name}: a request failed ({reply.finish_reason}). Run the same command to go on.")
        job.replies[self.classes.names[class_id]] = reply.text
        boxes = read_reply(
            "boxes", reply.text, convention=self.convention, image_size=job.photo.size, frame=reply.frame
        )
        job.unparsed += boxes is None
        job.cues += [Cue(class_id, box) for box in usable_boxes(cast(list[Box], boxes or []), job.photo.size)]


def usable_boxes(boxes: Iterable[Box], size: tuple[int, int]) -> list[Box]:
    """Those that cover some of the image, each once."""
    inside = dict.fromkeys(clipped(box, size) for box in boxes)
    return [box for box in inside if masks.box_area(box)][:MAX_BOXES_FOR_A_CLASS]
