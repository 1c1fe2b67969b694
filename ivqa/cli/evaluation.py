"""Commands that ask a model: eval, eval-models and ask."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ivqa.cli import model_options as options
from ivqa.cli.output import listed_names, say
from ivqa.cli.results import Data, Limit, SplitName, Tasks, exit_if_failed, print_results
from ivqa.cli.sources import AsJson, NotConsent, checked_columns
from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_text, user_path

commands = typer.Typer()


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
        print_results(results, out, as_json)
        exit_if_failed(results.failed)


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
        exit_if_failed(failed)


@commands.command()
def ask(
    image: Annotated[Path, typer.Argument(help="A picture, or with --out a folder of them.")],
    model: options.Model,
    question: Annotated[str | None, typer.Argument(help="What to ask. Default: to describe the people.")] = None,
    out: Annotated[Path | None, typer.Option(help="For a folder's table and page. The same command resumes.")] = None,
    locate: Annotated[bool, typer.Option("--locate", help="Ask for boxes in each photo of a folder.")] = False,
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
    """Ask a model one question about one image, or about each photo of a folder."""
    settings = options.model_settings(locals() | {"engine": "plain"})  # one question shares nothing
    from ivqa.evaluation.ask import MAX_NEW_TOKENS, ask
    from ivqa.evaluation.ask_folder import DEFAULT_QUESTION, ask_folder

    question = question or DEFAULT_QUESTION
    common: dict[str, Any] = {"boxes": boxes, "max_new_tokens": max_new_tokens or MAX_NEW_TOKENS}
    common["not_consent"] = checked_columns(not_consent)
    if out or locate or user_path(image).is_dir():
        if draw or attention or not out:
            raise IvqaError("A folder needs --out, and --locate for boxes. --draw and --attention are for one picture.")
        replies = ask_folder(settings, image, out, question, locate=locate, **common)
        say(f"Wrote replies for {len(replies)} photos to {out / 'photos.csv'} and {out / 'photos.html'}.")
        if failed := [one for one in replies if one.failed]:
            notice(f"{len(failed)} have none, such as {failed[0].image} ({failed[0].status}). Run this again.")
            raise typer.Exit(1)
        return
    asked = ask(settings, image, question, draw=draw, attention=attention, **common)
    say(asked.reply.strip())
    if asked.is_cut_off:
        notice("The reply was cut off. Raise --max-new-tokens for the rest.")
    if draw:
        count = len(asked.boxes or [])
        notice(f"Drew {count} {'box' if count == 1 else 'boxes'} in {draw}.")
