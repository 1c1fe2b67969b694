"""Pushing an adapter and its card to the Hub."""

import re
from collections.abc import Sequence
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, read_text
from ivqa.core.hub_ids import without_folders
from ivqa.core.pages import render_page
from ivqa.evaluation.results import Results, saved_results
from ivqa.evaluation.run_folder import RunFolder
from ivqa.hub.upload import CARD_FILE, check_request, push_weights
from ivqa.models.adapter_files import ADAPTER_FILES, adapter_files, adapter_folder
from ivqa.models.identity import adapter_digest
from ivqa.models.settings import ADAPTER_SETTINGS_FILE

BASE_MODEL_FIELDS = {ADAPTER_FILES[0]: "base_model_name_or_path", ADAPTER_SETTINGS_FILE: "base_model"}
SCORES_SECTION = re.compile(r"^## Scores\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def push_adapter(
    adapter: Path | str,
    repo: str,
    public: bool = False,
    *,
    runs: Sequence[Path | str] = (),
    licence: str | None = None,
    dry_run: bool = False,
) -> str:
    """Upload the adapter's own files and no others, and return the repository's URL. It is private unless `public`.

    The card gets the scores of `runs`, which are folders of `ivqa eval` with this same adapter, and the `licence`,
    as the Hub spells it. With `dry_run` nothing is sent, and the result lists the files and shows the card.
    """
    folder = adapter_folder(Path(adapter))
    check_request(repo)
    scores = [_results_of(folder, RunFolder(run)) for run in ([runs] if isinstance(runs, Path | str) else runs)]
    card = read_text(folder / CARD_FILE) if (folder / CARD_FILE).is_file() else ""
    card = _with_scores(card, scores) if scores else card
    card = _with_licence(card, licence) if licence else card
    records = {}
    for name, field in BASE_MODEL_FIELDS.items():
        if (folder / name).is_file():
            record = read_json(folder / name)
            if public:  # whoever has a photo of someone could tell from its digest that they took part
                record.pop("training_images", None)
            records[name] = record | {field: record.get(field) and _without_path(record[field])}
    return push_weights(repo, adapter_files(folder), records, card, public=public, dry_run=dry_run)


def _results_of(adapter: Path, run: RunFolder) -> Results:
    scored, digest = run.record().model.adapter, adapter_digest(adapter)
    if scored != digest:
        raise IvqaError(
            f"{run.path}: scored {f'the adapter {scored}' if scored else 'a model with no adapter'}, and {adapter} is "
            f"{digest}. Give --run a folder that `ivqa eval --adapter {adapter}` made."
        )
    results = saved_results(run)
    if not results or results.failed:
        raise IvqaError(f"{run.path}: some questions have no reply. Run the same `ivqa eval` to finish.")
    return results


def _with_scores(card: str, scores: Sequence[Results]) -> str:
    """The card with a Scores section before its Limits, in place of any that it had."""
    runs = [
        {"results": one, "model": _without_path(one.model.model), "data": without_folders(one.data.source)}
        for one in scores
    ]
    section = render_page("ivqa.finetune", "scores.md", title="Scores", runs=runs)
    before, heading, after = SCORES_SECTION.sub("", card).partition("## Limits\n")
    return "\n\n".join(part.strip() for part in (before, section, heading + after) if part) + "\n"


def _with_licence(card: str, licence: str) -> str:
    name = re.sub(r"[\s_]+", "-", licence.strip().lower())
    if not re.fullmatch(r"[a-z][\w.+-]*", name):
        raise IvqaError(f"--licence {licence}: is not a licence's id on the Hub. Give one such as cc-by-nc-4.0.")
    header, body = card[4:].split("---\n", 1) if re.match(r"(?s)---\n.*---\n", card) else ("", card)
    return f"---\n{re.sub(r'(?m)^license:.*', '', header).strip()}\nlicense: {name}\n---\n{body}"


def _without_path(model: str) -> str:
    """The last part of an absolute path, since the rest could reveal a user's name."""
    return Path(model).name if Path(model).is_absolute() else model
