"""A published data set: what its repository says of itself, and the folder that replaces it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from huggingface_hub import metadata_load
from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_json
from ivqa.core.records import read_record
from ivqa.data.card import ABOUT_NAME, CARD_NAME, PLOT_NAME, write_card
from ivqa.data.hub import PUBLISHED_NAME, download
from ivqa.data.rows import Example
from ivqa.data.store import SHARD_FOLDER, Config, Manifest, splits_in, write_data_set
from ivqa.hub.task_configs import write_task_config
from ivqa.hub.upload import RepoState, look_up

GATE_FORM = {
    "extra_gated_prompt": "These images show real people. Access is for research on making models work for them.",
    "extra_gated_fields": {
        "Affiliation": "text",
        "Intended use": "text",
        "I will not try to identify anyone, or pass the images on": "checkbox",
        "I will delete images that are withdrawn": "checkbox",
    },
}


class PublishedRecord(BaseModel):
    """published.json. `in_history` has every image that some commit holds, and `shards` the files that are ours."""

    format_version: int = 1
    key: str = ""
    per_task: bool = False
    shards: list[str] = []
    withdrawn: dict[str, str] = {}
    in_history: list[str] = []


@dataclass
class Published:
    """`header` has the fields and configs that others added to the card. All is empty for a new repository."""

    repo: str
    state: RepoState | None = None
    record: PublishedRecord = field(default_factory=PublishedRecord)
    header: dict[str, Any] = field(default_factory=dict)
    configs: list[Config] = field(default_factory=list)

    @property
    def own_files(self) -> list[str]:
        return [*self.record.shards, ABOUT_NAME, PLOT_NAME]


def read_published(repo: str, scratch: Path) -> Published:
    state = look_up(repo, "dataset")
    published = Published(repo, state)
    if state and PUBLISHED_NAME in state.files:
        published.record = read_record(PublishedRecord, download(repo, PUBLISHED_NAME, state.revision, scratch))
    if state and CARD_NAME in state.files:
        header = metadata_load(download(repo, CARD_NAME, state.revision, scratch)) or {}
        published.configs = [one for one in header.get("configs", []) if not _is_ours(one, published.record)]
        ours = ("configs", "pretty_name", "license")
        published.header = {name: value for name, value in header.items() if name not in ours}
    return published


def _is_ours(config: Config, record: PublishedRecord) -> bool:
    files = config.get("data_files")
    paths = files[0].get("path") if isinstance(files, list) and files and isinstance(files[0], dict) else None
    return isinstance(paths, list) and bool(paths) and paths[0] in record.shards


def write_splits(folder: Path, manifest: Manifest, splits: Mapping[str, Iterable[Example]]) -> Manifest:
    """The shards and ivqa.json, in a new folder. The card waits until the other configs are known."""
    folder.mkdir()
    return write_data_set(folder, manifest, splits, lambda *_: None)


def image_ids(folder: Path, manifest: Manifest) -> set[str]:
    return {
        one.scene.image_id for split in splits_in(folder, manifest).values() for one in split.examples(images=False)
    }


def write_metadata(
    folder: Path, manifest: Manifest, published: Published, record: PublishedRecord, is_gated: bool
) -> None:
    """Add the per-task configs, the card and published.json to a folder that has its rows."""
    configs = [write_task_config(folder, manifest, task) for task in manifest.tasks] if record.per_task else []
    configs = [config for config in configs if config["data_files"]]
    ours = {"default", *(config["config_name"] for config in configs)}
    if taken := [config["config_name"] for config in published.configs if config.get("config_name") in ours]:
        raise IvqaError(f"{published.repo}: has a config {taken[0]!r} that ivqa did not make. Choose another name.")
    # Only one config may be the default.
    configs += [{name: value for name, value in one.items() if name != "default"} for one in published.configs]
    header = (GATE_FORM if is_gated else {}) | published.header
    write_card(folder, manifest, repo=published.repo, configs=configs, header=header, withdrawn=len(record.withdrawn))
    shards = sorted(f"{SHARD_FOLDER}/{file.name}" for file in (folder / SHARD_FOLDER).iterdir())
    write_json(folder / PUBLISHED_NAME, record.model_dump() | {"shards": shards})
