"""SAM2 for clicks: a photo is embedded once, and each prompt then costs only the decoder."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from torch.nn.modules.module import register_module_forward_pre_hook

from ivqa.core.errors import IvqaError
from ivqa.models.hardware import fastest_dtype
from ivqa.parsing.prompted.sam import Sam
from ivqa.scenes.scene import Box

Click = tuple[float, float, bool]  # x, y, and whether the place belongs to the object


@contextmanager
def other_models_paused() -> Iterator[None]:
    """Pause models in other threads at their next layer, so that tracing a click gets all the cores."""
    ours, is_over = threading.current_thread(), threading.Event()

    def pause(*_: object) -> None:
        if threading.current_thread() is not ours:
            is_over.wait()

    with register_module_forward_pre_hook(pause):
        try:
            yield
        finally:
            is_over.set()


class ClickSam:
    def __init__(self, name: str, device: str | None) -> None:
        self.sam = Sam(name, device)
        if self.sam.model.config.model_type == "sam":
            raise IvqaError(f"{name}: is a first SAM. Give --segmenter a SAM2 model.")
        self.is_bfloat16 = fastest_dtype(self.sam.device) == "bfloat16"

    @torch.no_grad()
    def embed(self, photo: Image) -> Any:
        pixels = self.sam.processor(images=photo, return_tensors="pt")["pixel_values"].to(self.sam.device)
        with torch.autocast(self.sam.device.type, torch.bfloat16, enabled=self.is_bfloat16):
            return [level.float() for level in self.sam.model.get_image_embeddings(pixels)]

    @torch.no_grad()
    def logits(
        self, embedding: Any, size: tuple[int, int], box: Box | None, clicks: Sequence[Click]
    ) -> list[np.ndarray]:
        """Mask logits over the whole photo, the likeliest first. A single click is ambiguous, so it gets three."""
        prompts: dict[str, Any] = {"input_boxes": [[list(box)]]} if box else {}
        if clicks:
            prompts["input_points"] = [[[[x, y] for x, y, _ in clicks]]]
            prompts["input_labels"] = [[[int(belongs) for _, _, belongs in clicks]]]
        inputs = self.sam.processor(original_sizes=[list(size[::-1])], return_tensors="pt", **prompts)
        outputs = self.sam.model(
            image_embeddings=embedding,
            multimask_output=not box and len(clicks) == 1,
            **{name: inputs[name].to(self.sam.device) for name in prompts},
        )
        order = outputs.iou_scores[0, 0].argsort(descending=True)
        return list(outputs.pred_masks[0, 0, order].float().cpu().numpy())
