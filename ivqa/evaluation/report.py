"""report.html: a run on one page that opens offline."""

from collections.abc import Sequence

from ivqa.core.files import write_file, write_json
from ivqa.core.pages import render_page
from ivqa.data.split import Split
from ivqa.evaluation.gallery import Card, gallery, thumbnail_file
from ivqa.evaluation.results import SMALL_MARK, Results, box_table, figure_text, footnotes, score_text
from ivqa.evaluation.run_folder import RunFolder
from ivqa.evaluation.tables import Table
from ivqa.scenes.images import jpeg_bytes, open_upright
from ivqa.scoring.summary import GAP_GROUPS, MEAN, Score
from ivqa.scoring.verdicts import Case, Verdict

THUMBNAIL_PX = 448
METRIC_NAMES = {
    "accuracy": "accuracy",
    "exact_accuracy": "exact accuracy",
    "box_f1": "box F1",
    "fact_f1": "facts stated",
    "key_point_f1": "fit to body and task",
    "mean_error": "mean error",
    "cider_d": "CIDEr-D",
    "bleu_4": "BLEU-4",
    "rouge_l": "ROUGE-L",
}


def write_results(folder: RunFolder, results: Results, verdicts: Sequence[Verdict]) -> None:
    write_file(folder.report_file, _page(folder, results, verdicts))
    write_json(folder.results_file, results.model_dump())


def _page(folder: RunFolder, results: Results, verdicts: Sequence[Verdict]) -> str:
    cards = (Card(verdict.outcome, [verdict]) for verdict in verdicts)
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
        gallery=gallery(cards, {"": folder}, folder.report_file, results.subgroups),
        settings={name: value for name, value in settings.items() if value not in (None, {}) and "metric" not in name},
        metric_names=METRIC_NAMES,
    )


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


def save_thumbnails(folder: RunFolder, split: Split, cases: Sequence[Case]) -> None:
    """The gallery's pictures are kept with the run, which can then be scored without its data set."""
    files = {case.image_id: thumbnail_file(folder, case.image_id) for case in cases}
    for file in set(folder.thumbnails.glob("*.jpg")) - {*files.values()}:  # its consent may have been refused since
        file.unlink()
    missing = {name for name, file in files.items() if not file.exists()}
    for index, example in enumerate(split.examples(images=False) if missing else []):
        if example.scene.image_id in missing:
            picture = open_upright(example.scene.image or split.example(index).scene.image, at_least=THUMBNAIL_PX)
            picture.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
            write_file(files[example.scene.image_id], jpeg_bytes(picture, quality=80))
