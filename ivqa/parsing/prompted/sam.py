"""SAM and SAM2: from points or boxes to masks."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers
from PIL.Image import Image

from ivqa.core.errors import IvqaError
from ivqa.core.seeds import digest
from ivqa.models.engine.features import FeatureFiles, Features, cache_limit
from ivqa.models.loading import describe_model
from ivqa.models.settings import ModelSettings
from ivqa.parsing.pretrained import model_and_processor
from ivqa.scenes import masks
from ivqa.scenes.scene import Point, Rle

PROMPTS_AT_ONCE = 8
# The published SAM2 checkpoints are of the video model, whose image half is all that is needed.
CLASS_PREFIXES = {"sam": "Sam", "sam2": "Sam2", "sam2_video": "Sam2"}


class Sam:
    """SAM or SAM2. The image encoder is nearly all of the cost, so its output goes into the feature cache."""

    def __init__(self, name: str, device: str | None = None) -> None:
        identity = describe_model(ModelSettings(model=name))
        if identity.family not in CLASS_PREFIXES:
            raise IvqaError(f"{name}: is a {identity.family} model. Give --segmenter a SAM or SAM2 model.")
        prefix = CLASS_PREFIXES[identity.family]
        self.model, self.processor = model_and_processor(name, f"{prefix}Model", f"{prefix}Processor", device)
        self.device = self.model.device
        setting = digest(identity.revision, transformers.__version__, self.device.type)
        self.cache = FeatureFiles(f"sam-{setting}", cache_limit(self.device))

    @torch.no_grad()
    def segment(
        self, photo: Image, places: Sequence[Sequence[float]], along: Sequence[Sequence[Point]] = ()
    ) -> list[tuple[Rle, float]]:
        """A mask and its predicted IoU for each prompt: all points, or all boxes. A point gets the best of three.

        `along` has, for each box, equally many points that lie on its object.
        """
        if not places:
            return []
        are_points = len(places[0]) == 2
        key = "input_points" if are_points else "input_boxes"
        listed = [[list(map(float, place))] if are_points else list(map(float, place)) for place in places]
        given = {key: [listed]} | ({"input_points": [[[*map(list, points)] for points in along]]} if along else {})
        inputs = self.processor(images=photo, return_tensors="pt", **given)
        embeddings = self._embeddings(inputs["pixel_values"])
        sizes = [inputs[name] for name in ("original_sizes", "reshaped_input_sizes") if name in inputs]
        sizes = sizes if self.model.config.model_type == "sam" else sizes[:1]  # SAM2 stretches, and SAM pads

        found = []
        for start in range(0, len(places), PROMPTS_AT_ONCE):
            prompts = {name: inputs[name][:, start : start + PROMPTS_AT_ONCE].float().to(self.device) for name in given}
            outputs = self.model(image_embeddings=embeddings, multimask_output=are_points, **prompts)
            for logits, scores in zip(outputs.pred_masks[0], outputs.iou_scores[0], strict=True):
                [pixels] = self.processor.post_process_masks([logits[None, None, scores.argmax()].cpu()], *sizes)
                found.append((masks.encode(pixels[0, 0].numpy()), scores.max().item()))
        return found

    def _embeddings(self, pixels: torch.Tensor) -> Any:
        def encode() -> Features:
            made = self.model.get_image_embeddings(pixels.to(self.device))
            levels = made if isinstance(made, list) else [made]  # SAM2 gives a pyramid, and SAM one map
            return {str(level): one.contiguous() for level, one in enumerate(levels)}

        stored = self.cache.get_or_compute({"pixels": pixels}, encode)
        levels = [stored[str(level)].to(self.device) for level in range(len(stored))]
        return levels if len(levels) > 1 else levels[0]
