"""Models that are made to read a phrase: CLIPSeg gives masks, and a detector such as Grounding DINO gives boxes."""

from collections.abc import Iterator
from typing import Any

import torch

from ivqa.models.hardware import choose_device
from ivqa.models.settings import ModelSettings
from ivqa.parsing.classes import ClassList
from ivqa.parsing.loading import model_and_processor
from ivqa.parsing.parser.networks import resized
from ivqa.parsing.prompted.cues import MAX_BOXES_FOR_A_CLASS, Cue, Job, usable_boxes, words_for
from ivqa.parsing.prompted.settings import Found
from ivqa.scenes import masks

PHRASES_AT_ONCE = 8


class _TextModel:
    kind: str

    def __init__(self, settings: ModelSettings, classes: ClassList, threshold: float) -> None:
        self.classes, self.threshold, self.device = classes, threshold, choose_device(settings.device)
        self.model, self.processor = model_and_processor(settings.model, self.kind, "AutoProcessor", settings.revision)
        self.model.to(self.device)

    def _run(self, job: Job, class_ids: list[int], ending: str = "") -> Any:
        phrases = [words_for(self.classes.names[number]) + ending for number in class_ids]
        inputs = self.processor(text=phrases, images=[job.photo] * len(phrases), padding=True, return_tensors="pt")
        with torch.no_grad():
            return self.model(**inputs.to(self.device))


class ClipSeg(_TextModel):
    kind = "CLIPSegForImageSegmentation"

    def segment(self, job: Job) -> Iterator[Found]:
        """One mask for each class, since it tells no objects apart."""
        for first in range(0, len(job.asked), PHRASES_AT_ONCE):
            class_ids = job.asked[first : first + PHRASES_AT_ONCE]
            logits = self._run(job, class_ids).logits
            for class_id, own in zip(class_ids, logits.reshape(-1, 1, 1, *logits.shape[-2:]), strict=True):
                chances = resized(own, job.photo.size[::-1])[0, 0].sigmoid().cpu().numpy()
                if (pixels := chances > self.threshold).any():
                    yield Found(class_id=class_id, score=chances[pixels].mean(), counts=masks.encode(pixels)["counts"])


class Detector(_TextModel):
    kind = "AutoModelForZeroShotObjectDetection"

    def with_cues(self, job: Job) -> Job:
        """Each class is asked alone: in one caption, a box for the word "left" would belong to thirty classes."""
        for class_id in job.asked:
            [found] = self.processor.post_process_grounded_object_detection(
                self._run(job, [class_id], "."), threshold=self.threshold, target_sizes=[job.photo.size[::-1]]
            )
            ranked = sorted(zip(found["scores"].tolist(), found["boxes"].tolist(), strict=True), reverse=True)
            cues = [Cue(class_id, box, score) for score, one in ranked for box in usable_boxes([one], job.photo.size)]
            job.cues += cues[:MAX_BOXES_FOR_A_CLASS]
        return job
