"""Commands for human parsing."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivqa.cli import model_options as flag
from ivqa.cli.output import print_json, print_table, say
from ivqa.cli.sources import AsJson, LabelMap, Labels, NotConsent, SourcePath, checked_columns
from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError

if TYPE_CHECKING:
    from ivqa.parsing.results import ParsingResults

commands = typer.Typer()

_LABELLED = "Annotations or masks in any format, a data set, or `built-in` for the rendered benchmark."
Classes = Annotated[Path | None, typer.Option(help="Your own class list, with its groups.")]
SplitName = Annotated[
    str | None, typer.Option(help="train, validation or test (default); `all` for annotation folders.")
]
NewFolder = Annotated[Path, typer.Option(help="A new folder.")]
Device = Annotated[str | None, typer.Option(help="cpu, cuda, cuda:N or mps. Default: the best there is.")]
Segmenter = Annotated[str | None, typer.Option(help="A SAM or SAM2 model. Default: facebook/sam2.1-hiera-tiny.")]
TrainedParser = Annotated[Path, typer.Argument(help="The folder of `ivqa parsing train`, or a Hub id.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Take only the first so many images.")]


def print_scores(results: "ParsingResults", per_class: bool = False) -> None:
    say(results.conditions())
    tables = [results.metric_table(), results.error_table(per_class)]
    for table in [*tables, results.class_table()] if per_class else tables:
        if table.rows:
            say()
            print_table(table.header, table.rows)


@commands.command()
def score(
    truth: Annotated[str, typer.Argument(help=_LABELLED)],
    prediction: Annotated[str, typer.Argument(help="Masks or annotations, or what another parser saved.")],
    classes: Classes = None,
    label_map: LabelMap = None,
    split: SplitName = None,
    limit: Limit = None,
    count_background: Annotated[bool, typer.Option("--count-background", help="Add it to All and Common.")] = False,
    missing_as_empty: Annotated[bool, typer.Option("--missing-as-empty", help="Allow missing predictions.")] = False,
    default_score: Annotated[float | None, typer.Option(help="The score of predicted people who have none.")] = None,
    per_class: Annotated[bool, typer.Option("--per-class", help="Print each class too.")] = False,
    paper: Annotated[bool, typer.Option("--paper", help="Print a Markdown row in the paper's layout.")] = False,
    table: Annotated[Path | None, typer.Option(help="Save that row as .md, .csv or .tex.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for results.json and a page with the worst images.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score a parser: mIoU, Boundary IoU, APp and PCP for All, Common and Disability."""
    from ivqa.evaluation.tables import check_table_path
    from ivqa.parsing.load import Selection
    from ivqa.parsing.results import paper_table
    from ivqa.parsing.score import PAGE_FILE, score_parsing

    if table:
        check_table_path(table)
    results = score_parsing(
        truth,
        prediction,
        Selection(classes, label_map, split, limit),
        out=out,
        count_background=count_background,
        missing_as_empty=missing_as_empty,
        default_score=default_score,
        workers=workers,
    )
    row = paper_table([(Path(prediction).absolute().name, results)])
    if table:
        row.save(table)
    if as_json:
        notice(results.conditions())
        print_json(results.values())
    elif paper:
        say(row.markdown())
    else:
        print_scores(results, per_class)
    if out:
        notice(f"Wrote {out / PAGE_FILE}")


@commands.command()
def train(
    out: Annotated[Path, typer.Option(help="The training folder. The same command resumes it.")],
    data: Annotated[str, typer.Argument(help=_LABELLED)] = "built-in",
    model: Annotated[
        str | None,
        typer.Option(help="chains, fcn, uniparser, aiparsing, segnext, segformer, mask2former, an id or a folder."),
    ] = None,
    backbone: Annotated[
        str | None, typer.Option(help="A timm model (default: resnet50.a1_in1k), or a DINOv2 for chains.")
    ] = None,
    pretrained: Annotated[bool | None, typer.Option(help="Start the backbone from its Hub weights.")] = None,
    image_size: Annotated[int | None, typer.Option(help="The longest side, a multiple of 32. Default: 512.")] = None,
    steps: Annotated[int | None, typer.Option(help="Default: 10,000.")] = None,
    images_per_step: Annotated[int | None, typer.Option(help="Over all processes. Default: 16.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="Images in one forward pass, if fewer.")] = None,
    boundary_loss: Annotated[float | None, typer.Option(help="Its weight; 0 turns it off. Default: 0.2.")] = None,
    rare_sampling: Annotated[bool | None, typer.Option(help="Favour rare classes. Default: on.")] = None,
    dtype: Annotated[str | None, typer.Option(help="auto, float32, bfloat16 or float16.")] = None,
    seed: Annotated[int | None, typer.Option(help="Seeds the new weights, the order and the augmentation.")] = None,
    config: Annotated[
        Path | None, typer.Option(help="A YAML file of any settings, or the recipe `cpu`. Flags override it.")
    ] = None,
    classes: Classes = None,
    label_map: LabelMap = None,
    split: Annotated[str | None, typer.Option(help="Default: train, or everything if there are no splits.")] = None,
    limit: Limit = None,
    device: Device = None,
) -> None:
    """Train a parser."""
    flags = dict(locals())
    from ivqa.parsing.load import Selection
    from ivqa.parsing.parser.settings import read_parser_settings

    settings = read_parser_settings(config, flags)
    from ivqa.parsing.parser.train import train_parser

    folder = train_parser(data, out, settings, Selection(classes, label_map, split, limit))
    if is_main_process():
        say(f"The parser is in {folder}. Run it with `ivqa parsing predict {folder} PHOTOS --out DIR`.")


@commands.command()
def predict(
    parser: TrainedParser,
    photos: Annotated[str, typer.Argument(help="A photo, a folder of them, a data set, or `built-in`.")],
    out: Annotated[Path, typer.Option(help="A new folder. The same command resumes it.")],
    to: Annotated[str, typer.Option(help="masks for scoring, or xanylabeling for people to correct.")] = "masks",
    split: SplitName = None,
    limit: Limit = None,
    flip: Annotated[bool, typer.Option(help="Average each photo with its mirror image.")] = True,
    device: Device = None,
) -> None:
    """Run a trained parser on photos."""
    from ivqa.parsing.parser.predict import predict_parsing

    count = predict_parsing(parser, photos, out, to, split=split, limit=limit, flip=flip, device=device)
    say(f"Wrote predictions for {count} images to {out}, with the table photos.csv and the page photos.html.")


@commands.command()
def push(
    parser: TrainedParser,
    repo: Annotated[str, typer.Argument(help="owner/name on the Hub.")],
    public: Annotated[bool, typer.Option("--public", help="Let everyone see it. Default: private.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the files and the card, and send nothing.")] = False,
) -> None:
    """Upload a parser and its card to the Hugging Face Hub."""
    from ivqa.parsing.parser.publish import push_parser

    done = push_parser(parser, repo, public, dry_run=dry_run)
    say(done if dry_run else f"The parser is at {done}")


@commands.command()
def prompt(
    method: Annotated[str, typer.Option(help="point, box, clipseg, detector or vlm.")],
    out: Annotated[Path, typer.Option(help="The run's folder. The same command resumes it.")],
    truth: Annotated[str, typer.Argument(help=_LABELLED)] = "built-in",
    model: Annotated[str | None, typer.Option(help="The model that reads the text: a Hub id or a folder.")] = None,
    segmenter: Segmenter = None,
    ask: Annotated[str | None, typer.Option(help="Name each image's `present` classes (default), or `all`.")] = None,
    group: Annotated[str | None, typer.Option(help="Only this group's classes, such as disability.")] = None,
    threshold: Annotated[float | None, typer.Option(help="The least score that CLIPSeg or a detector needs.")] = None,
    wording: Annotated[str | None, typer.Option(help="What a VLM is asked. Default: Find any {thing}.")] = None,
    hint: Annotated[bool | None, typer.Option(help="Tell a VLM how to write boxes. Default: on.")] = None,
    classes: Classes = None,
    label_map: LabelMap = None,
    split: SplitName = None,
    limit: Limit = None,
    adapter: flag.Adapter = None,
    revision: flag.Revision = None,
    image_size: flag.ImageSize = None,
    boxes: flag.Boxes = None,
    max_new_tokens: flag.MaxNewTokens = None,
    thinking: flag.Thinking = None,
    dtype: flag.Dtype = "auto",
    quantize: flag.Quantize = None,
    device: flag.Device = None,
    endpoint: flag.Endpoint = None,
    timeout: flag.Timeout = None,
    not_consent: NotConsent = "",
    trust_remote_code: flag.TrustRemoteCode = False,
    as_json: AsJson = False,
) -> None:
    """Segment without training: from a point, a true box, or words."""
    flags = dict(locals())
    from ivqa.core.records import parse_record
    from ivqa.parsing.load import Selection
    from ivqa.parsing.prompted.prompt import prompt_parsing
    from ivqa.parsing.prompted.settings import PromptSettings

    of_a_model = {"adapter", "revision", "image_size", "thinking", "quantize", "endpoint", "timeout"}
    if not model and (unused := sorted(name for name in of_a_model if flags[name] is not None)):
        raise IvqaError(f"--{unused[0].replace('_', '-')} says how to run a model. Name that model with --model.")
    flags["model"] = flag.model_settings(flags) if model else None
    flags["not_consent"] = checked_columns(not_consent)
    given = {name: flags[name] for name in PromptSettings.model_fields if flags[name] is not None}
    settings = parse_record(PromptSettings, given, "The flags")
    results = prompt_parsing(truth, out, settings, Selection(classes, label_map, split, limit))
    if as_json:
        print_json(results.model_dump())
        return
    say(f"{results.conditions()}\n")
    table = results.table()
    print_table(table.header, table.rows)


@commands.command()
def trace(
    source: SourcePath,
    out: NewFolder,
    segmenter: Segmenter = None,
    labels: Labels = None,
    label_map: LabelMap = None,
    device: Device = None,
) -> None:
    """Turn a source's boxes or keypoints into masks with SAM2, as X-AnyLabeling files that are marked as model-made."""
    from ivqa.parsing.prompted.trace import trace_boxes

    done = trace_boxes(source, out, segmenter, labels=labels, label_map=label_map, device=device)
    say(f"Traced {done['traced']} boxes into {out}. Check them in X-AnyLabeling before you rely on them.")
    if done["kept"]:
        say(f"In {done['kept']} boxes the model found nothing, so they are still boxes.")
