"""Commands that score models and compare their runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ivqa.cli import model_options as options
from ivqa.cli.output import listed_names, print_json, print_table, say
from ivqa.cli.sources import AsJson, NotConsent, checked_columns
from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_text, user_path

if TYPE_CHECKING:
    from ivqa.evaluation.results import Results
    from ivqa.evaluation.tables import Table

commands = typer.Typer()

Data = Annotated[
    str | None, typer.Option(help="A folder or a Hub id. Default: the built-in benchmark, of rendered images.")
]
SplitName = Annotated[str, typer.Option(help="train, validation or test.")]
Tasks = Annotated[str | None, typer.Option(metavar="A,B", help="Only these tasks.")]
Limit = Annotated[int | None, typer.Option(min=1, metavar="IMAGES", help="Only the first images.")]


def _control(text: str, flag: str) -> Any:
    return typer.Option(flag, help=text, rich_help_panel="Controls")


@commands.command("eval")
def evaluate(
    model: options.Model,
    out: Annotated[Path, typer.Option(help="The run's folder. The same command resumes it.")],
    data: Data = None,
    split: SplitName = "test",
    tasks: Tasks = None,
    limit: Limit = None,
    stream: Annotated[bool, typer.Option("--stream", help="Read a Hub data set without saving it.")] = False,
    trial: Annotated[bool, typer.Option(help="Stop a long run on a server if no trial reply can be read.")] = True,
    as_json: AsJson = False,
    adapter: options.Adapter = None,
    revision: options.Revision = None,
    image_size: options.ImageSize = None,
    boxes: options.Boxes = None,
    max_new_tokens: options.MaxNewTokens = None,
    thinking: options.Thinking = None,
    thinking_tokens: options.ThinkingTokens = None,
    system: options.System = None,
    dtype: options.Dtype = "auto",
    quantize: options.Quantize = None,
    engine: options.Engine = "shared",
    device: options.Device = None,
    batch_size: options.BatchSize = None,
    trust_remote_code: options.TrustRemoteCode = False,
    endpoint: options.Endpoint = None,
    api_key_env: options.ApiKeyEnv = None,
    request_fields: options.RequestFields = None,
    timeout: options.Timeout = None,
    not_consent: NotConsent = "",
    blind: Annotated[bool, _control("Ask without the image.", "--blind")] = False,
    circular: Annotated[bool, _control("Rotate the options; right only if always right.", "--circular")] = False,
    likelihood: Annotated[bool, _control("Take the likeliest option of a single choice.", "--likelihood")] = False,
) -> None:
    """Score a vision-language model on the eight tasks."""
    settings = options.model_settings(locals())
    from ivqa.evaluation.evaluate import evaluate

    results = evaluate(
        settings,
        out,
        data=data,
        split=split,
        tasks=listed_names(tasks),
        limit=limit,
        boxes=boxes,
        max_new_tokens=max_new_tokens,
        blind=blind,
        circular=circular,
        likelihood=likelihood,
        stream=stream,
        trial=trial,
        not_consent=checked_columns(not_consent),
    )
    if is_main_process():
        _print_results(results, out, as_json)
        _exit_if_failed(results.failed)


@commands.command("eval-models")
def evaluate_models(
    models: Annotated[Path, typer.Argument(help="A list of models, like eval/models.yaml.")],
    out: Annotated[Path, typer.Option(help="A folder for the runs. The same command resumes them.")],
    timeout: options.Timeout = None,
) -> None:
    """Score each model of a list, compare them with the first, and rank them."""
    from ivqa.evaluation.model_list import evaluate_models

    failed = sum(results.failed for results in evaluate_models(models, out, timeout=timeout).values())
    if is_main_process():
        say(read_text(user_path(out) / "comparison.md"))
        say(f"The leaderboard is in {out / 'leaderboard.html'}.")
        _exit_if_failed(failed)


@commands.command()
def score(
    run: Annotated[Path | None, typer.Argument(help="A run, to score its saved replies again.")] = None,
    answers: Annotated[Path | None, typer.Option(help="JSONL, JSON or CSV with `id` and `reply`.")] = None,
    out: Annotated[Path | None, typer.Option(help="The folder for the run that --answers makes.")] = None,
    data: Data = None,
    split: SplitName = "test",
    tasks: Tasks = None,
    limit: Limit = None,
    boxes: Annotated[str | None, typer.Option(help="The convention of boxes in --answers. Default: xyxy_1000.")] = None,
    judge: Annotated[str | None, typer.Option(help="A model that grades the text replies from 1 to 5.")] = None,
    judge_endpoint: Annotated[str | None, typer.Option(help="The OpenAI-compatible server of the judge.")] = None,
    api_key_env: options.ApiKeyEnv = None,
    timeout: options.Timeout = None,
    as_json: AsJson = False,
) -> None:
    """Score saved replies, or replies made elsewhere, with no model."""
    from ivqa.evaluation.rescore import score_answers, score_run

    flags = {"model": judge, "endpoint": judge_endpoint, "api_key_env": api_key_env, "timeout": timeout}
    grader = options.model_settings(flags) if judge or judge_endpoint else None
    if run and not any((answers, out, data, tasks, limit, boxes, split != "test")):
        results = score_run(run, judge=grader)
        _print_results(results, run, as_json)
        _exit_if_failed(results.failed if results.model.endpoint else 0)
    elif answers and out and not run:
        results = score_answers(
            answers, out, data=data, split=split, tasks=listed_names(tasks), limit=limit, boxes=boxes
        )
        _print_results(score_run(out, judge=grader) if grader else results, out, as_json)
    else:
        raise IvqaError("Give a RUN alone, or --answers FILE and --out RUN with their --data.")


@commands.command()
def compare(
    runs: Annotated[
        list[str], typer.Argument(metavar="RUN...", help="Runs. NAME=RUN,RUN is the mean of several seeds.")
    ],
    intersect: Annotated[
        bool, typer.Option("--intersect", help="Compare the questions that all the runs have.")
    ] = False,
    out: Annotated[
        list[Path] | None, typer.Option(help="Save the table as .md, .csv or .tex. Can be repeated.")
    ] = None,
) -> None:
    """Compare runs with the first, with intervals on the paired differences."""
    from ivqa.evaluation.compare import compare, run_names
    from ivqa.evaluation.tables import check_table_path

    for path in out or []:
        check_table_path(path)
    arms = {}
    for run, own_name in zip(runs, run_names(runs), strict=True):
        name, _, members = run.partition("=") if "=" in run and not Path(run).exists() else (own_name, "", "")
        if name in arms:
            raise IvqaError(f"{name} is given twice. Give each run or name once.")
        arms[name] = members.split(",") if members else [run]
    table = compare(arms, intersect=intersect).table()
    _print(table)
    for path in out or []:
        table.save(path)


@commands.command()
def leaderboard(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Finished runs. Each is named as its folder.")],
    out: Annotated[
        list[Path] | None, typer.Option(help="Save it as .html, .md, .csv or .tex. Can be repeated.")
    ] = None,
    price: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=IN,OUT", help="A run's price of a million tokens in and out. Can be repeated."),
    ] = None,
) -> None:
    """Rank runs, with ties where the paired difference is not clear."""
    from ivqa.evaluation.leaderboard import SUFFIXES, leaderboard
    from ivqa.evaluation.tables import check_table_path

    for path in out or []:
        check_table_path(path, SUFFIXES)
    prices: dict[str, Any] = {}
    for name, _, both in (one.rpartition("=") for one in price or []):
        if name in prices:
            raise IvqaError(f"--price is given twice for {name}. Give each run one price.")
        prices[name] = both.split(",")
    board = leaderboard(runs, prices=prices)
    for path in out or []:
        board.save(path)
    for group in board.groups:
        say(group.title)
        for table in group.tables(intervals="none"):
            table.header = [title.replace("_", " ") for title in table.header]  # so that a narrow terminal can wrap it
            say()
            _print(table)
        say()


@commands.command()
def ask(
    image: Annotated[Path, typer.Argument(help="A picture.")],
    question: Annotated[str, typer.Argument(help="What to ask about it.")],
    model: options.Model,
    draw: Annotated[Path | None, typer.Option(help="Ask for boxes, and draw them in this PNG.")] = None,
    attention: Annotated[
        bool, typer.Option("--attention", help="Dim the drawing where the model did not look.")
    ] = False,
    adapter: options.Adapter = None,
    revision: options.Revision = None,
    image_size: options.ImageSize = None,
    boxes: options.Boxes = None,
    max_new_tokens: options.MaxNewTokens = None,
    thinking: options.Thinking = None,
    thinking_tokens: options.ThinkingTokens = None,
    system: options.System = None,
    dtype: options.Dtype = "auto",
    quantize: options.Quantize = None,
    device: options.Device = None,
    trust_remote_code: options.TrustRemoteCode = False,
    endpoint: options.Endpoint = None,
    api_key_env: options.ApiKeyEnv = None,
    request_fields: options.RequestFields = None,
    timeout: options.Timeout = None,
    not_consent: NotConsent = "",
) -> None:
    """Ask a model one question about one image."""
    settings = options.model_settings(locals() | {"engine": "plain"})  # one question shares nothing
    from ivqa.evaluation.ask import MAX_NEW_TOKENS, ask

    asked = ask(
        settings,
        image,
        question,
        draw=draw,
        boxes=boxes,
        max_new_tokens=max_new_tokens or MAX_NEW_TOKENS,
        attention=attention,
        not_consent=checked_columns(not_consent),
    )
    say(asked.reply.strip())
    if asked.is_cut_off:
        notice("The reply was cut off. Raise --max-new-tokens for the rest.")
    if draw:
        count = len(asked.boxes or [])
        notice(f"Drew {count} {'box' if count == 1 else 'boxes'} in {draw}.")


def _exit_if_failed(failed: int) -> None:
    if failed:
        notice(f"Error: {failed} requests failed, and score 0. Repeat the evaluation to ask them again.")
        raise typer.Exit(1)


def _print(table: "Table") -> None:
    print_table(table.header, table.rows, table.text_columns)
    for note in table.notes:
        say(note)


def _print_results(results: "Results", folder: Path, as_json: bool) -> None:
    if as_json:
        print_json(results.model_dump())
        return
    say(results.heading)
    for table in results.tables():
        say()
        _print(table)
    if flagged := [one for one in results.diagnoses.values() if one.flagged]:
        say("\nFlagged:\n" + "\n".join(f"  {one.meaning}: {one.count} of {one.n} replies" for one in flagged))
    say(f"\nResults are in {folder / 'results.json'}, and the report in {folder / 'report.html'}.")
