"""A parser's card, and `ivqa parsing push`."""

import re
import shutil
from pathlib import Path
from typing import Any

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_text, visible_entries, write_file, write_json
from ivqa.core.hub_ids import without_folders
from ivqa.core.pages import render_page
from ivqa.core.records import read_record
from ivqa.core.scratch import scratch
from ivqa.data.hub import check_request, upload
from ivqa.data.privacy import holds_path
from ivqa.parsing.parser.folder import CARD_FILE, PARSER_FILES, WEIGHTS_FILE, find_parser
from ivqa.parsing.parser.settings import PARSER_FILE, ParserRecord

_PATH_ROW = re.compile(r"^(\| (?:Backbone|Data) \| )(.*)", re.MULTILINE)


def card_of(record: ParserRecord, training: dict[str, Any] | None = None) -> str:
    """`training` has the `settings`, `data`, `images` and `best` validation of the run, where those are known."""
    record = record.without_path()
    if record.backbone and record.backbone.startswith("local-dir:"):  # timm needs the path to load it, and a reader not
        record = record.model_copy(update={"backbone": without_folders(record.backbone)})
    if training:
        training = training | {"data": without_folders(training["data"])}
    return render_page("ivqa.parsing", "card.md", title="Human parser", record=record, training=training)


def push_parser(parser: Path | str, repo: str, public: bool = False, *, dry_run: bool = False) -> str:
    """Upload a parser's weights, record and card, and give the repository's page. It is private unless `public`.

    With `dry_run` nothing is sent, and the result is a list of the files that would go up, and the card.
    """
    check_request(repo)
    folder = find_parser(parser)
    record = read_record(ParserRecord, folder / PARSER_FILE)
    if not (folder / WEIGHTS_FILE).is_file():
        raise IvqaError(f"{folder}: has no {WEIGHTS_FILE}. Copy the parser's whole folder.")
    with scratch() as draft:
        for name in PARSER_FILES:
            if (folder / name).is_file():
                shutil.copy(folder / name, draft)
        write_json(draft / PARSER_FILE, record.without_path().model_dump())
        card = read_text(folder / CARD_FILE) if (folder / CARD_FILE).is_file() else card_of(record)
        card = _PATH_ROW.sub(lambda row: row[1] + without_folders(row[2]) if holds_path(row[2]) else row[0], card)
        write_file(draft / CARD_FILE, card)
        if not dry_run:
            return upload(draft, repo, "model", public=public, replaces=PARSER_FILES).url
        files = "".join(f"  {path.name} ({path.stat().st_size:,} bytes)\n" for path in visible_entries(draft))
        return f"Nothing was sent. These would go to {repo}, {'public' if public else 'private'}:\n{files}\n{card}"
