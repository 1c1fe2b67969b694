"""The command that audits a captioner."""

from pathlib import Path
from typing import Annotated

import typer

from ivqa.cli import model_options as options
from ivqa.cli.output import print_json, say
from ivqa.cli.results import Limit, SplitName, print_noted
from ivqa.cli.sources import AsJson, NotConsent, checked_columns

commands = typer.Typer()


@commands.command()
def audit(
    out: Annotated[Path, typer.Option(help="The audit's folder. The same command resumes it.")],
    photos: Annotated[
        str | None, typer.Argument(help="A folder, annotated or not, or a data set. Default: the built-in benchmark.")
    ] = None,
    captions: Annotated[Path | None, typer.Option(help="A sheet or JSON lines with `image` and `caption`.")] = None,
    model: Annotated[str | None, typer.Option(help="A model to write the captions, as for `ivqa eval`.")] = None,
    prompt: Annotated[str | None, typer.Option(help='What the model is asked. Default: "Describe this photo."')] = None,
    split: SplitName = "test",
    limit: Limit = None,
    as_json: AsJson = False,
    adapter: options.Adapter = None,
    revision: options.Revision = None,
    image_size: options.ImageSize = None,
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
    """Check whether captions describe people with limb differences rightly and respectfully."""
    settings = options.model_settings(locals()) if model else None
    from ivqa.evaluation.audit.report import MAX_NEW_TOKENS, PROMPT, audit

    results = audit(
        photos,
        out,
        captions=captions,
        model=settings,
        prompt=prompt or PROMPT,
        max_new_tokens=max_new_tokens or MAX_NEW_TOKENS,
        split=split,
        limit=limit,
        not_consent=checked_columns(not_consent),
    )
    if as_json:
        print_json(results.model_dump())
        return
    say(results.heading)
    for table in results.tables():
        say()
        print_noted(table)
    say(f"\nThe examples are in {out / 'report.html'}, and every caption in {out / 'findings.csv'}.")
