"""A parser's card, and `ivqa parsing push`."""

import re
from pathlib import Path
from typing import Any

from ivqa.core.files import read_text
from ivqa.core.hub_ids import without_folders
from ivqa.core.pages import render_page
from ivqa.hub.screening import holds_path
from ivqa.hub.upload import check_request, push_weights
from ivqa.parsing.parser.folder import CARD_FILE, PARSER_FILES, open_parser
from ivqa.parsing.parser.settings import PARSER_FILE, ParserRecord

_PATH_ROW = re.compile(r"^(\| (?:Backbone|Data) \| )(.*)", re.MULTILINE)


def card_of(record: ParserRecord, training: dict[str, Any] | None = None) -> str:
    """`training` has the `settings`, `data`, `images` and `best` validation of the run, where those are known."""
    record = record.without_path()
    if record.backbone and record.backbone.startswith(
        "local-dir:"
    ):  # the record keeps the path for timm; the card hides it
        record = record.model_copy(update={"backbone": without_folders(record.backbone)})
    if training:
        training = training | {"data": without_folders(training["data"])}
    return render_page("ivqa.parsing", "card.md", title="Human parser", record=record, training=training)


def push_parser(parser: Path | str, repo: str, public: bool = False, *, dry_run: bool = False) -> str:
    """Upload a parser's weights, record and card, and return the repository's URL. It is private unless `public`.

    With `dry_run` nothing is sent, and the result lists the files and shows the card.
    """
    check_request(repo)
    folder, record = open_parser(parser)
    card = read_text(folder / CARD_FILE) if (folder / CARD_FILE).is_file() else card_of(record)
    card = _PATH_ROW.sub(lambda row: row[1] + without_folders(row[2]) if holds_path(row[2]) else row[0], card)
    files, records = map(folder.joinpath, PARSER_FILES), {PARSER_FILE: record.without_path().model_dump()}
    return push_weights(repo, files, records, card, public=public, dry_run=dry_run, replaces=PARSER_FILES)
