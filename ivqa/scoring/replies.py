"""The one reply reader: what a careful person would take a reply to say, or None. It never guesses."""

import re
from collections.abc import Sequence
from typing import get_args

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.questions.question import Kind
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import Size, convention_named
from ivqa.scoring.read_boxes import read_boxes
from ivqa.scoring.read_choices import read_choices
from ivqa.scoring.read_counts import read_count

Reading = int | list[int] | list[Box] | str | None

MAX_REPLY_CHARACTERS = 20_000  # after any thinking; no answer to our questions is this long
_SPECIAL_TOKEN = re.compile(r"<\|\w{1,40}\|>|</?(?:eos|bos|s|pad|answer|end_of_\w{1,20})>")
_BOXED = re.compile(r"<\|begin_of_box\|>|<answer>")


def read_reply(
    kind: str,
    reply: str,
    options: Sequence[str] | None = None,
    convention: str | None = None,
    image_size: Size | None = None,
    frame: Size | None = None,
) -> Reading:
    """Read an option's index, sorted indices, a count, boxes in the original image's pixels, or text.

    `[]` is an explicit "none". `image_size` is the width and height of the original; `frame` is that of the resized
    image which the model saw, where its boxes are in pixels.

    >>> read_reply("choice", "Not A. The answer is B.", ["walking", "running"])
    1
    >>> read_reply("boxes", "[100, 200, 500, 800]", convention="xyxy_1000", image_size=(800, 600))
    [(80.0, 120.0, 400.0, 480.0)]
    """
    if kind not in get_args(Kind):
        raise unknown_name("kind of answer", kind, get_args(Kind))
    text = final_text(reply, mark_answer=kind != "text")
    if kind == "boxes":
        if not convention or not image_size:
            raise IvqaError("Reading boxes needs their `convention` and the `image_size`. Pass both.")
        rules, found = convention_named(convention), read_boxes(text)
        return found and [rules.to_pixels(numbers, image_size, frame) for numbers in found]
    if kind == "count":
        return read_count(text)
    if kind == "text":
        return text or None
    if not options:
        raise IvqaError("Reading a choice needs its `options`. Pass them.")
    chosen = read_choices(text, options)
    if kind == "multi_choice":
        return chosen
    return chosen[0] if chosen and len(chosen) == 1 else None


def final_text(reply: str, mark_answer: bool = False) -> str:
    """A reply without its thinking and special tokens. Thinking that never ends leaves nothing."""
    text = reply.rpartition("</think>")[2].partition("<think>")[0][:MAX_REPLY_CHARACTERS]
    if mark_answer:
        text = _BOXED.sub("\nAnswer: ", text)
    return _SPECIAL_TOKEN.sub(" ", text).strip()
