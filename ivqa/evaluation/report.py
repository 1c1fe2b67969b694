"""report.html: a run on one page that opens offline."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from ivqa.core.files import write_file, write_json
from ivqa.core.pages import render_page
from ivqa.core.seeds import digest
from ivqa.evaluation import tables
from ivqa.evaluation.results import Results
from ivqa.evaluation.run_folder import RunFolder
from ivqa.evaluation.thumbnails import gallery_images, thumbnail_file
from ivqa.scenes.scene import Box
from ivqa.scoring.subgroups import tag_values
from ivqa.scoring.verdicts import Verdict

GALLERY_QUESTIONS = 1200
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
    images = gallery_images(verdict.case for verdict in verdicts)
    shown = [verdict for verdict in verdicts if verdict.case.image_id in images]
    shown = sorted(shown, key=lambda verdict: digest(verdict.case.question.id))[:GALLERY_QUESTIONS]
    files = {name: file for name in sorted(images) if (file := thumbnail_file(folder, name)).is_file()}
    numbers = {name: number for number, name in enumerate(files)}
    cards = [_card(verdict, numbers.get(verdict.case.image_id), results) for verdict in shown]
    settings = folder.record().settings()
    return render_page(
        "ivqa.evaluation",
        "report.html",
        title=f"ivqa report: {folder.path.resolve().name}",
        results=results,
        tables=tables,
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
