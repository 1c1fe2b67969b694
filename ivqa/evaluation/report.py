"""report.html: a run on one page that opens offline."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ivqa.core.files import write_file, write_json
from ivqa.core.pages import render_page
from ivqa.core.seeds import digest
from ivqa.data.split import Split
from ivqa.evaluation.results import SMALL_MARK, Results, box_table, figure_text, footnotes, score_text
from ivqa.evaluation.run_folder import RunFolder
from ivqa.evaluation.tables import Table
from ivqa.scenes.images import jpeg_bytes, open_upright
from ivqa.scenes.scene import Box
from ivqa.scoring.summary import GAP_GROUPS, MEAN, Score, tag_values
from ivqa.scoring.verdicts import Case, Verdict

GALLERY_IMAGES, GALLERY_QUESTIONS = 120, 1200
THUMBNAIL_PX = 448
LONGEST_REPLY_SHOWN = 2000
METRIC_NAMES = {
    "accuracy": "accuracy",
    "exact_accuracy": "exact accuracy",
    "box_f1": "box F1",
    "fact_f1": "fact F1",
    "key_point_f1": "key-point F1",
    "mean_error": "mean error",
    "cider_d": "CIDEr-D",
    "bleu_4": "BLEU-4",
    "rouge_l": "ROUGE-L",
}


@dataclass(frozen=True)
class Card:
    """One question of the gallery. `picture` is its thumbnail's number."""

    verdict: Verdict
    picture: int | None
    read_as: str
    predicted: list[Box]
    tags: list[str]


def write_results(folder: RunFolder, results: Results, verdicts: Sequence[Verdict]) -> None:
    write_file(folder.report_file, _page(folder, results, verdicts))
    write_json(folder.results_file, results.model_dump())


def _page(folder: RunFolder, results: Results, verdicts: Sequence[Verdict]) -> str:
    images = _gallery_images(verdict.case for verdict in verdicts)
    shown = [verdict for verdict in verdicts if verdict.case.image_id in images]
    shown = sorted(shown, key=lambda verdict: digest(verdict.case.question.id))[:GALLERY_QUESTIONS]
    files = {name: file for name in sorted(images) if (file := _thumbnail_file(folder, name)).is_file()}
    numbers = {name: number for number, name in enumerate(files)}
    cards = [_card(verdict, numbers.get(verdict.case.image_id), results) for verdict in shown]
    settings = folder.record().settings()
    return render_page(
        "ivqa.evaluation",
        "report.html",
        title=f"ivqa report: {folder.path.resolve().name}",
        results=results,
        overall=score_text(results.overall),
        prior=figure_text(results.overall.prior, results.overall.prior_ci),
        box_scores=box_table(results.tasks),
        diagnoses=_diagnosis_table(results),
        gaps=_gap_table(results),
        subgroups={tag: _subgroup_table(results, tag) for tag in results.subgroups if tag != "subgroup"},
        cards=cards,
        tags=sorted({tag for card in cards for tag in card.tags}),
        pictures=[base64.b64encode(file.read_bytes()).decode() for file in files.values()],
        settings={name: value for name, value in settings.items() if value not in (None, {}) and "metric" not in name},
        metric_names=METRIC_NAMES,
        longest_reply=LONGEST_REPLY_SHOWN,
    )


def _card(verdict: Verdict, picture: int | None, results: Results) -> Card:
    question, reading = verdict.case.question, verdict.reading
    predicted = [box for box in reading if isinstance(box, tuple)] if isinstance(reading, list) else []
    if reading is None or question.kind == "text":
        read_as = ""
    elif question.options:
        indices = reading if isinstance(reading, list) else [reading]
        read_as = "; ".join(question.options[index] for index in indices if isinstance(index, int)) or "none"
    else:
        read_as = f"{len(predicted)} boxes".replace("1 boxes", "1 box") if question.kind == "boxes" else str(reading)
    tags = [
        f"{tag}: {value}"
        for tag, values in tag_values(question).items()
        if tag in results.subgroups
        for value in values
    ]
    return Card(verdict, picture, read_as, predicted, tags)


def _gap_table(results: Results) -> Table:
    groups = results.subgroups.get("subgroup", {})
    rows = []
    for name, task in results.tasks.items():
        sides = [groups.get(side, {}).get(name) for side in GAP_GROUPS]
        gap = score_text(results.gaps[name], signed=True) if name in results.gaps else ""
        rows.append([name, f"{task.value:.2f}", *(_short_text(side) for side in sides), gap])
    if MEAN in results.gaps:
        rows.append(["mean gap", "", "", "", score_text(results.gaps[MEAN], signed=True)])
    return Table(["task", "All", "Common", "Disability", "Common - Disability"], rows, footnotes(rows))


def _subgroup_table(results: Results, tag: str) -> Table:
    rows = [
        [value.replace("_", " "), *(_short_text(scores.get(task)) for task in results.tasks)]
        for value, scores in results.subgroups[tag].items()
    ]
    return Table([name.replace("_", " ") for name in (tag, *results.tasks)], rows, footnotes(rows))


def _short_text(score: Score | None) -> str:
    return f"{score.value:.2f}" + SMALL_MARK * score.small if score else ""


def _diagnosis_table(results: Results) -> Table:
    rows = []
    for one in results.diagnoses.values():
        rows.append([one.family, one.meaning, f"{one.count} of {one.n}", score_text(one), "flagged" * one.flagged])
        rows += [
            ["", f"seen from the {view}", f"{round(rate.value * rate.n)} of {rate.n}", score_text(rate), ""]
            for view, rate in one.by_view.items()
        ]
    return Table(["diagnosis", "what happens", "replies", "rate", "alarm"], rows, footnotes(rows), text_columns=2)


def _gallery_images(cases: Iterable[Case]) -> set[str]:
    """A sample that follows from the ids alone, so that two runs on one data set show the same images."""
    return set(sorted({case.image_id for case in cases}, key=digest)[:GALLERY_IMAGES])


def _thumbnail_file(folder: RunFolder, image_id: str) -> Path:
    return folder.thumbnails / f"{digest(image_id)}.jpg"


def save_thumbnails(folder: RunFolder, split: Split, cases: Sequence[Case]) -> None:
    """The gallery's pictures are kept with the run, which can then be scored without its data set."""
    shown = {_thumbnail_file(folder, name) for name in _gallery_images(cases)}
    for file in set(folder.thumbnails.glob("*.jpg")) - shown:  # its consent may have been refused since
        file.unlink()
    missing = {name for name in _gallery_images(cases) if not _thumbnail_file(folder, name).exists()}
    for index, example in enumerate(split.examples(images=False) if missing else []):
        if example.scene.image_id in missing:
            picture = open_upright(example.scene.image or split.example(index).scene.image, at_least=THUMBNAIL_PX)
            picture.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
            write_file(_thumbnail_file(folder, example.scene.image_id), jpeg_bytes(picture, quality=80))
