"""`ivqa label`: building the workspace from the settings, and running the server."""

import getpass
import re
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import uvicorn

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, user_path
from ivqa.labelling import proposals
from ivqa.labelling.app import HOST, make_app
from ivqa.labelling.drafts import Drafter
from ivqa.labelling.folder import PhotoFolder
from ivqa.labelling.settings import QUIZ_IMAGES, LabelSettings
from ivqa.labelling.tracing import Tracer
from ivqa.labelling.workspace import Workspace
from ivqa.scenes.spreadsheet import plain_text

if TYPE_CHECKING:
    from ivqa.labelling.quiz import Quiz


def label(photos: Path | str, settings: LabelSettings | None = None, *, browser: bool = True) -> None:
    """Serve the labelling app for a folder of photos on this machine, until Ctrl-C. It prints its address."""
    with serving(photos, settings or LabelSettings()) as (address, server):
        print(f"Open {address}", flush=True)
        notice("Every change is saved at once. Ctrl-C stops it, and `ivqa build` then makes the data set.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while server.is_alive():
            server.join(0.5)  # an endless wait cannot be interrupted on Windows


@contextmanager
def serving(photos: Path | str, settings: LabelSettings) -> Iterator[tuple[str, threading.Thread]]:
    """Run the server for the block. Yields the app's address and the server's thread."""
    work = _workspace(PhotoFolder(user_path(photos)), settings)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked_folder(work.folder.root))
        except IvqaError:
            raise IvqaError(
                f"{photos}: cannot be written, or another `ivqa label` has it open. Stop that one."
            ) from None
        listener = stack.enter_context(_listen(settings.port))
        token, port = secrets.token_urlsafe(16), listener.getsockname()[1]
        config = uvicorn.Config(make_app(work, token, port), log_level="warning", timeout_graceful_shutdown=2)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        work.start()
        try:
            yield f"http://{HOST}:{port}/{token}/", thread
        finally:
            work.stop()
            server.should_exit = True
            thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise IvqaError(f"Port {port} cannot be used ({error.strerror}). Give another --port.") from None


def _workspace(folder: PhotoFolder, settings: LabelSettings) -> Workspace:
    if not folder.names and settings.data is None:
        raise IvqaError(f"{folder.root}: holds no photos. Give the folder that does.")
    for name in folder.names[:1]:
        folder.sheet(name)  # a sheet that cannot be read is reported now
    annotator = plain_text(settings.annotator or "") or getpass.getuser()
    tracer = Tracer(settings.segmenter, settings.device) if settings.segmenter else None
    out = user_path(settings.out or Path("runs", "human-" + re.sub(r"\W+", "-", annotator)))
    images = f"the first {settings.limit or QUIZ_IMAGES} images of {settings.split}"
    is_resumed = not settings.limit and (out / "run.json").is_file()
    data = f"your run in {out}" if is_resumed else f"{settings.data or 'the built-in benchmark'}, {images}"
    open_quiz = partial(_open_quiz, folder, settings, out, annotator)
    return Workspace(folder, annotator, tracer, _drafter(folder, settings, tracer), open_quiz, data)


def _drafter(folder: PhotoFolder, settings: LabelSettings, tracer: Tracer | None) -> Drafter | None:
    model, host = settings.model, ""
    if settings.parser:
        from ivqa.parsing.parser.folder import find_parser

        name, load = "a parser", partial(proposals.load_parser, find_parser(settings.parser), settings.device)
    elif model:
        name = Path(model.model).name + " with an adapter" * bool(model.adapter)
        load = partial(proposals.load_vlm, model, settings.boxes)
        if model.endpoint:
            host = urlsplit(model.endpoint).hostname or "the endpoint"
            notice(f"New photos are sent to {host} for drafts, but for those whose consent may be refused.")
    elif settings.detector:
        name, load = Path(settings.detector).name, partial(proposals.load_detector, settings.detector, settings.device)
    else:
        return None
    # The annotator waits for SAM2's embedding, so drafting pauses until it is done.
    return Drafter(folder, name, load, host, tracer.is_awaited if tracer else bool, settings.not_consent)


def _open_quiz(folder: PhotoFolder, settings: LabelSettings, out: Path, annotator: str) -> "Quiz":
    from ivqa.labelling.quiz import Quiz

    if out.resolve().is_relative_to(folder.root):
        raise IvqaError(f"The run {out} would lie among the photos. Start `ivqa label` again with --out elsewhere.")
    return Quiz(settings.data, settings.split, settings.limit, out, annotator)
