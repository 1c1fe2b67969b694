"""Commands that fine-tune models."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ivqa.cli.model_options import Boxes, Device, ImageSize, Quantize, Revision, System, TrustRemoteCode
from ivqa.cli.output import print_table, say
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError

if TYPE_CHECKING:
    from ivqa.finetune.preview import Preview

commands = typer.Typer()

AdapterFolder = Annotated[Path, Argument(help="A training folder, or the adapter inside it.")]


@commands.command()
def train(
    model: Annotated[str | None, Option(help="A Hub id or a folder.")] = None,
    data: Annotated[str | None, Option(help="A folder, a Hub id, built-in@N, or a mix: lab=1/3,built-in.")] = None,
    out: Annotated[Path | None, Option(help="The training folder. The same command resumes it.")] = None,
    config: Annotated[
        str | None, Option(help="A YAML recipe, or cpu, cpu_long, qlora, ddp or fsdp. Flags override it.")
    ] = None,
    bsi_steps: Annotated[
        int | None, Option(help="Steps of BSI's lessons, and of its alignment. 0 is plain fine-tuning.")
    ] = None,
    steps: Annotated[int | None, Option(help="Steps on the tasks.")] = None,
    start_from: Annotated[Path | None, Option(help="An earlier run, whose BSI takes the place of ours.")] = None,
    image_size: ImageSize = None,
    boxes: Boxes = None,
    engine: Annotated[str | None, Option(help="shared (pay for each image once) or plain.")] = None,
    dtype: Annotated[str | None, Option(help="auto, float32, bfloat16 or float16.")] = None,
    quantize: Quantize = None,
    batch_size: Annotated[int | None, Option(help="Images in one forward pass. It changes memory alone.")] = None,
    revision: Revision = None,
    system: System = None,
    device: Device = None,
    seed: Annotated[int | None, Option(help="Seeds the new weights and the order of the images.")] = None,
    changes: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Any setting of a recipe. May be repeated.")
    ] = None,
    trust_remote_code: TrustRemoteCode = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show weights, tokens, a loss mask and memory.")] = False,
) -> None:
    """Fine-tune a model with BSI, then LoRA on the tasks."""
    flags = {name: value for name, value in locals().items() if name not in ("out", "config", "changes", "dry_run")}
    from ivqa.finetune.settings import changed_recipe, parse_changes

    given = {name: value for name, value in flags.items() if value is not None and value is not False}
    changed = parse_changes(changes or [])
    if twice := sorted(changed.keys() & given.keys()):
        raise IvqaError(f"{twice[0]} is given twice, by its flag and by --set. Keep one of them.")
    settings = changed_recipe(config, changed | given)
    if dry_run:
        from ivqa.finetune.preview import preview

        _print_preview(preview(settings))
        return
    if out is None:
        raise IvqaError("No training folder is named. Give --out, or --dry-run to train nothing.")
    from ivqa.finetune.train import train

    result = train(settings, out)
    if is_main_process():
        kind = "adapter" if settings.lora_rank else "model"
        scored = ["--model", settings.model, "--adapter", result] if settings.lora_rank else ["--model", result]
        scored += ["--data", settings.data] if settings.data else []
        say(f"The {kind} is in {result}. Score it with: ivqa eval {shlex.join(map(str, scored))} --out RUN")


@commands.command()
def merge(
    adapter: AdapterFolder,
    out: Annotated[Path, Option(help="A new folder for the merged model.")],
    model: Annotated[str | None, Option(help="The base model. Default: the one that it was trained on.")] = None,
    dtype: Annotated[str | None, Option(help="float32, bfloat16 or float16. Default: the base's.")] = None,
    trust_remote_code: TrustRemoteCode = False,
) -> None:
    """Merge an adapter into its base, as a standalone model that vLLM can be given."""
    from ivqa.finetune.merge import merge

    merged = merge(adapter, out, model, dtype, trust_remote_code)
    say(f"The merged model is in {merged}. Score it with: ivqa eval --model {shlex.quote(str(merged))} --out RUN")


@commands.command()
def push_adapter(
    adapter: AdapterFolder,
    repo: Annotated[str, Argument(help="owner/name on the Hub.")],
    public: Annotated[bool, Option("--public", help="Let everyone see it. Default: private.")] = False,
    runs: Annotated[
        list[Path] | None, Option("--run", help="An `ivqa eval` of this adapter, for its card. May be repeated.")
    ] = None,
    licence: Annotated[
        str | None, Option("--licence", "--license", help="The adapter's own, such as cc-by-nc-4.0.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the files and the card, and send nothing.")] = False,
) -> None:
    """Upload an adapter and its card to the Hugging Face Hub."""
    from ivqa.finetune.push import push_adapter

    done = push_adapter(adapter, repo, public, runs=runs or (), licence=licence, dry_run=dry_run)
    say(done if dry_run else f"The adapter is at {done}")


def _print_preview(preview: "Preview") -> None:
    settings = preview.settings
    layout = "packed by image" if preview.is_packed else "one question to a row"
    say(f"{settings.model} in {settings.dtype}, image size {settings.image_size or 'its own'}, {layout}\n")
    trained = {name: f"trainable: {name.replace('_', ' ')}" for name in preview.weights if name != "frozen"}
    print_table(["weights", "count"], [(trained.get(name, name), f"{n:,}") for name, n in preview.weights.items()])
    say()
    rows = []
    for stage in preview.stages:
        draws = stage.steps * settings.images_per_step
        means = (f"{mean:.0f}" for mean in (stage.questions, stage.tokens, stage.answer_tokens))
        rows.append([stage.name, stage.steps, stage.images, f"{draws / stage.images:.1f}", *means])
    print_table(["stage", "steps", "images", "epochs", "questions an image", "tokens", "with a loss"], rows)
    if settings.align_steps:
        say(f"Before these come {settings.align_steps} steps of alignment, whose weights are not counted here.")
    for stage in preview.stages:
        say(f"\nAn example of {stage.name}. The loss mask keeps only what is between ⟦ and ⟧:")
        say("".join(f"⟦{text}⟧" if supervised else text for text, supervised in stage.example))
    say()
    memory = preview.memory | {"total": sum(preview.memory.values())}
    print_table(["estimated memory", "GB"], [(name, f"{size / 1e9:.2f}") for name, size in memory.items()])
