"""Finding a trained parser: in a folder, or on the Hub."""

from pathlib import Path

from huggingface_hub import errors, hf_hub_download, snapshot_download

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.core.hub_ids import hub_id_meant
from ivqa.core.records import read_record
from ivqa.data.hub import with_retries
from ivqa.hub.upload import CARD_FILE
from ivqa.parsing.parser.settings import PARSER_FILE, PARSER_FOLDER, ParserRecord

WEIGHTS_FILE = "model.safetensors"
PARSER_FILES = (PARSER_FILE, WEIGHTS_FILE, "config.json", CARD_FILE)  # the config is a transformers model's


def parser_folder(path: Path | str) -> Path | None:
    """A trained parser's folder, given itself or its training folder."""
    path = user_path(path)
    return next((one for one in (path / PARSER_FOLDER, path) if (one / PARSER_FILE).is_file()), None)


def is_parser(name: Path | str) -> bool:
    """Whether this folder or Hub id holds an ivqa parser, and not some other model."""
    if found := hub_id_meant(name):
        try:
            return bool(hf_hub_download(found.repo, PARSER_FILE, revision=found.revision))
        except (OSError, errors.EntryNotFoundError):  # loading it as another model then says what is wrong
            return False
    return parser_folder(name) is not None


def open_parser(name: Path | str) -> tuple[Path, ParserRecord]:
    """The folder and the record of a parser whose weights are there."""
    folder = find_parser(name)
    record = read_record(ParserRecord, folder / PARSER_FILE)
    if not (folder / WEIGHTS_FILE).is_file():
        raise IvqaError(f"{folder}: has no {WEIGHTS_FILE}. Copy the parser's whole folder.")
    return folder, record


def find_parser(name: Path | str) -> Path:
    """The folder of a parser, which is downloaded if `name` is `owner/name` or `owner/name@revision`."""
    if found := hub_id_meant(name):
        repo, revision = found
        try:
            with_retries(repo, lambda: hf_hub_download(repo, PARSER_FILE, revision=revision))
        except IvqaError as error:
            raise IvqaError(f"{error} It must be a parser's folder, or what `ivqa parsing push` made.") from None
        return Path(
            with_retries(repo, lambda: snapshot_download(repo, revision=revision, allow_patterns=[*PARSER_FILES]))
        )
    if folder := parser_folder(name):
        return folder
    raise IvqaError(f"{name}: holds no {PARSER_FILE}. Give a folder that `ivqa parsing train` has finished.")
