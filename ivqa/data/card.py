"""A data set's card, written from its shards."""

import io
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from ivqa.core.files import read_text, write_file
from ivqa.core.pages import render_page
from ivqa.data.census import Census, take_census
from ivqa.data.flat import Config
from ivqa.data.store import Manifest

CARD_NAME, PLOT_NAME = "README.md", "counts.png"
ABOUT_NAME = "about.md"  # the authors' own words, which the card takes in
DEFAULT_TITLE = "Questions about people with limb differences"
TOPICS = {
    "task": "Questions by task",
    "type": "Limb differences by type",
    "device": "Prostheses by tier, and aids",
    "action": "People by action",
}
BARS_IN_A_PLOT = 12
SPLIT_COLOURS = {"train": "#0072b2", "validation": "#e69f00", "test": "#009e73"}  # told apart by colour-blind readers

_HUB_LICENCE = re.compile(r"cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0|apache-2\.0|mit|odbl|odc-by|pddl")


def write_card(
    folder: Path,
    manifest: Manifest,
    *,
    repo: str | None = None,
    configs: Sequence[Config] = (),
    header: Mapping[str, Any] | None = None,
    withdrawn: int = 0,
) -> None:
    """The shards are in place when this is called. The header lists them one by one, for `datasets`.

    A published card names its `repo`, and may have further `configs` and `header` fields.
    """
    census, title = take_census(folder, manifest), repo.partition("/")[2] if repo else DEFAULT_TITLE
    files = [{"split": name, "path": [shard.path for shard in one.shards]} for name, one in manifest.splits.items()]
    fields = {
        "pretty_name": title,
        "license": _hub_licences(census),
        "task_categories": ["visual-question-answering"],
        "tags": ["ivqa", "accessibility", *(["synthetic"] if manifest.is_rendered else [])],
        **(header or {}),
        "configs": [*([{"config_name": "default", "default": True, "data_files": files}] if files else []), *configs],
    }
    topics = {topic: heading for topic, heading in TOPICS.items() if census.counts[topic]}
    if topics:
        write_file(folder / PLOT_NAME, _plot(census, topics, list(manifest.splits)))
    body = render_page(
        __package__,
        "card.md",
        title=title,
        repo=repo,
        manifest=manifest,
        census=census,
        topics=topics,
        rows={topic: _rows(census, topic, list(manifest.splits)) for topic in (*topics, "size", "coverage")},
        terms=[[*(cell or "not stated" for cell in terms), images] for terms, images in census.terms.most_common()],
        origins=[[task, n["annotated"], n["derived"], n["template"]] for task, n in census.origins.items()],
        configs=[config["config_name"] for config in configs],
        about=read_text(folder / ABOUT_NAME).strip() if (folder / ABOUT_NAME).is_file() else "",
        withdrawn=withdrawn,
    )
    write_file(folder / CARD_NAME, f"---\n{yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)}---\n\n{body}\n")


def _hub_licences(census: Census) -> list[str]:
    """The Hub refuses a card whose licence is not on its list."""
    stated = {re.sub(r"[\s_]+", "-", licence.lower()) if licence else "" for _, licence, _, _ in census.terms}
    return sorted({one if _HUB_LICENCE.fullmatch(one) else "other" if one else "unknown" for one in stated})


def _rows(census: Census, topic: str, splits: list[str]) -> list[list[object]]:
    totals = census.totals(topic)
    names = totals if topic in ("size", "task") else sorted(totals, key=lambda name: (-totals[name], name))
    return [[name, *(census.counts[topic][name][split] for split in splits), totals[name]] for name in names]


def _plot(census: Census, topics: dict[str, str], splits: list[str]) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    columns = min(len(topics), 2)
    rows = -(-len(topics) // columns)
    figure = Figure(figsize=(5.5 * columns, 3.2 * rows + 0.3), dpi=90, layout="constrained")
    for place, (topic, heading) in enumerate(topics.items(), 1):
        axes, totals = figure.add_subplot(rows, columns, place), census.totals(topic)
        names = sorted(totals, key=lambda name: (-totals[name], name))[:BARS_IN_A_PLOT]
        starts = [0] * len(names)
        for split in splits:
            counts = [census.counts[topic][name][split] for name in names]
            axes.barh(range(len(names)), counts, left=starts, color=SPLIT_COLOURS[split], label=split)
            starts = [start + count for start, count in zip(starts, counts, strict=True)]
        axes.set_yticks(range(len(names)), [name.replace("_", " ")[:32] for name in names], parse_math=False)
        axes.set_ylim(max(len(names), 5) - 0.5, -0.5)
        axes.set_title(
            heading + (f" (top {len(names)} of {len(totals)})" if len(names) < len(totals) else ""), loc="left"
        )
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    encoded = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # about letters that the font lacks; the tables have them
        figure.savefig(encoded, format="png", metadata={"Software": None})
    return encoded.getvalue()
