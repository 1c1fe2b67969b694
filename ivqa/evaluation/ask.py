"""Trying one question on one image."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
from PIL.Image import Image, fromarray

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, write_file
from ivqa.models.loading import AnyModel, resolve_model
from ivqa.models.protocol import Model, Prompt, Request
from ivqa.scenes.consent import check_photo
from ivqa.scenes.drawing import draw_boxes
from ivqa.scenes.images import open_upright, png_bytes
from ivqa.scenes.scene import Box
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scoring.boxes import clipped, convention_named, resolve_convention
from ivqa.scoring.replies import read_reply

MAX_NEW_TOKENS = 256
DIMMEST = 0.25


@dataclass(frozen=True)
class AskResult:
    """`boxes` are in the upright image's pixels; None where the reply has none to read."""

    reply: str
    boxes: list[Box] | None
    is_cut_off: bool


def ask(
    model: AnyModel,
    image: Image | Path | str,
    question: str,
    *,
    draw: Path | str | None = None,
    boxes: str | None = None,
    max_new_tokens: int = MAX_NEW_TOKENS,
    attention: bool = False,
    not_consent: Collection[str] = (),
) -> AskResult:
    """Ask about an image file or a PIL image.

    With `draw`, the model is told to answer with boxes, and they are drawn into that PNG file. With `attention`
    too, the picture is dimmed where a local model did not look. A file whose consent is refused is not asked about.
    """
    source, draw = image if isinstance(image, Image) else user_path(image), user_path(draw) if draw else None
    picture, file = open_upright(source), source if isinstance(source, Path) else getattr(source, "filename", "")
    if draw and (draw.suffix.lower() != ".png" or (draw.exists() and Path(file).is_file() and draw.samefile(file))):
        raise IvqaError(f"{draw}: the drawing needs a name that ends in .png, and is not the image's own.")
    if attention and not draw:
        raise IvqaError("--attention is shown in a drawing. Give --draw a PNG file too.")
    tags = check_photo(source) if isinstance(source, Path) else []
    resolved = resolve_model(model).with_defaults()
    if resolved.identity.endpoint:
        check_may_leave(source, tags, not_consent)
    convention = resolve_convention(boxes, resolved.identity.boxes)
    hint = convention_named(convention).hint
    prompt = Prompt("question", f"{question}\n{hint}".strip() if draw else question, max_new_tokens)
    loaded = resolved.load()
    [reply] = loaded.answer([Request(picture, [prompt])])
    if reply.status == "failed":
        raise IvqaError(f"The request failed ({reply.finish_reason}). Check the server and try again.")
    read = cast(list[Box] | None, read_reply("boxes", reply.text, None, convention, picture.size, reply.frame))
    found = read and [clipped(box, picture.size) for box in read]
    if draw:
        shown = _spotlit(loaded, picture, prompt.text, reply.text) if attention else picture
        write_file(draw, png_bytes(draw_boxes(shown, [(box, "red", "") for box in found or []])))
    return AskResult(reply.text, found, reply.finish_reason == "length")


def _spotlit(model: Model, picture: Image, prompt: str, reply: str) -> Image:
    from ivqa.models.image_tokens import attention_map
    from ivqa.models.local import LocalModel

    heat = attention_map(model.vlm, picture, prompt, reply) if isinstance(model, LocalModel) else None
    if heat is None:
        raise IvqaError(
            "--attention needs a local model whose image tokens can be placed in the picture. Leave it out."
        )
    light = DIMMEST + (1 - DIMMEST) * np.sqrt(heat)
    return fromarray((np.asarray(picture.convert("RGB")) * light[..., None]).astype(np.uint8))
