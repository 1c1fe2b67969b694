"""Asking one question of every photo in a folder, into a folder that the same call resumes."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from PIL.Image import Image
from pydantic import BaseModel

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError, attempt
from ivqa.core.files import read_bytes, user_path
from ivqa.core.records import resumable_run
from ivqa.evaluation.ask import MAX_NEW_TOKENS
from ivqa.evaluation.run_folder import AnswerLog
from ivqa.models.loading import AnyModel, ResolvedModel, resolve_model
from ivqa.models.protocol import Prompt, Request
from ivqa.models.settings import ModelIdentity
from ivqa.scenes.drawing import draw_boxes
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.gallery import PICTURE_SIDE, write_gallery
from ivqa.scenes.images import open_upright, shrunk, upright_size
from ivqa.scenes.photos import usable_photos
from ivqa.scenes.scene import Box
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scenes.writing import check_outside
from ivqa.scoring.boxes import clipped, convention_named, resolve_convention
from ivqa.scoring.replies import final_text, read_reply
from ivqa.scoring.verdicts import Answer

DEFAULT_QUESTION = "Describe each person's action, aids and visible limb differences, with their side and level."


class _Record(BaseModel):
    """ask.json."""

    format_version: int = 1
    model: ModelIdentity
    prompt: str
    boxes: str
    max_new_tokens: int

    @property
    def settings(self) -> dict[str, Any]:
        return self.model.model_dump() | self.model_dump(exclude={"model", "format_version"})


@dataclass(frozen=True)
class PhotoReply:
    """`boxes` are in the upright photo's pixels. `status` is `ok`, `cut off`, `refused`, or `failed` and why."""

    image: str
    reply: str
    boxes: list[Box]
    status: str

    @property
    def failed(self) -> bool:
        return self.status.startswith("failed")


def ask_folder(
    model: AnyModel,
    photos: Path | str,
    out: Path | str,
    question: str = DEFAULT_QUESTION,
    *,
    locate: bool = False,
    boxes: str | None = None,
    max_new_tokens: int = MAX_NEW_TOKENS,
    not_consent: Collection[str] = (),
) -> list[PhotoReply]:
    """Ask about each photo of a folder or zip archive, and write a table and pages of overlays to `out`.

    With `locate`, the model is told to answer with boxes. Calling again asks only about the photos that are new,
    changed or failed. Those whose consent is refused are left out, also of an earlier call's results.
    """
    out = user_path(out)
    check_outside(out, photos)
    files, consent = usable_photos(SourceFolder(user_path(photos)))
    resolved = resolve_model(model).with_defaults()
    if resolved.identity.endpoint:
        check_may_leave(photos, [tag for name in files for tag in consent.tags_of(name)], not_consent)
    convention = resolve_convention(boxes, resolved.identity.boxes)
    prompt = f"{question}\n{convention_named(convention).hint}".strip() if locate else question
    record = _Record(model=resolved.identity, prompt=prompt, boxes=convention, max_new_tokens=max_new_tokens)
    with resumable_run(out / "ask.json", record):
        answers = ask_each_photo(resolved, files, prompt, max_new_tokens, AnswerLog(out / "answers.jsonl"))
        replies = [_read(name, file, answers[name], convention) for name, file in files.items()]
        rows = [vars(one) | {"boxes": json.dumps(one.boxes) if one.boxes else ""} for one in replies]
        write_gallery(out, question, rows, lambda index: _drawn(files[replies[index].image], replies[index]))
    return replies


def ask_each_photo(
    model: ResolvedModel, photos: Mapping[str, Path | bytes], prompt: str, max_new_tokens: int, log: AnswerLog
) -> dict[str, Answer]:
    """By name. A file that has been replaced is a new photo, and the log loses the replies about any other photos."""
    ids = {name: f"{name}#{_content_digest(photo)}" for name, photo in photos.items()}
    done, damaged = log.done() & set(ids.values()), list[Answer]()
    todo = [name for name in photos if ids[name] not in done]

    def requests() -> Iterator[Request]:
        for name in todo:
            if isinstance(picture := attempt(open_upright, photos[name]), IvqaError):
                damaged.append(Answer(id=ids[name], reply="", status="failed", finish_reason="not a readable image"))
            else:
                yield Request(picture, [Prompt(ids[name], prompt, max_new_tokens)])

    if done:
        notice(f"Going on with {log.path.parent}: {len(todo)} of {len(photos)} photos are left.")
    loaded = model.load() if todo else None
    log.replace(one for one in log.read().values() if one.id in done)
    with log.appending() as save:
        for reply in tracked(loaded.answer(requests()), "Answering", len(todo)) if loaded else ():
            save(Answer(reply=reply.text, **vars(reply)))
    answers = log.read() | {one.id: one for one in damaged}
    if missing := [name for name in photos if ids[name] not in answers]:
        raise IvqaError(f"{model.identity.model} gave no reply to {missing[0]}. Yield one for each prompt.")
    return {name: answers[ids[name]] for name in photos}


def _content_digest(photo: Path | bytes) -> str:
    return hashlib.sha256(photo if isinstance(photo, bytes) else read_bytes(photo)).hexdigest()[:16]


def _read(name: str, file: Path, answer: Answer, convention: str) -> PhotoReply:
    if answer.status == "failed":
        return PhotoReply(name, "", [], f"failed: {answer.finish_reason}")
    size = upright_size(file)
    found = cast(list[Box] | None, read_reply("boxes", answer.reply, None, convention, size, answer.frame))
    boxes = [cast(Box, tuple(round(edge, 1) for edge in clipped(box, size))) for box in found or []]
    return PhotoReply(
        name, final_text(answer.reply), boxes, "cut off" if answer.finish_reason == "length" else answer.status
    )


def _drawn(file: Path, reply: PhotoReply) -> Image | None:
    if reply.failed:
        return None
    picture = shrunk(open_upright(file, at_least=PICTURE_SIDE), PICTURE_SIDE)
    scale = picture.width / upright_size(file)[0]
    return draw_boxes(picture, [([edge * scale for edge in box], "red", "") for box in reply.boxes])
