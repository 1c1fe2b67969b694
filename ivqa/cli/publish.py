"""Commands that share a data set."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivqa.cli.output import listed_names, print_table, say
from ivqa.cli.sources import NotConsent, checked_columns
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

if TYPE_CHECKING:
    from ivqa.hub.push import Pushed

commands = typer.Typer()

Repo = Annotated[str, typer.Argument(help="A Hub id: owner/name.")]
KeyFile = Annotated[Path | None, typer.Option(help="The key to the published ids, if it is not in the data's folder.")]
_UNSTATED = "For images whose label sheet says nothing"


@commands.command()
def push(
    data: Annotated[Path, typer.Argument(help="A folder that `ivqa build` made.")],
    repo: Repo,
    public: Annotated[bool, typer.Option("--public", help="Let everyone see it. Default: private.")] = False,
    gated: Annotated[str | None, typer.Option(help="Readers must ask for access: `manual` or `auto`.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would go up, with all free text.")] = False,
    out: Annotated[Path | None, typer.Option(help="Keep a copy of what goes up in this new folder.")] = None,
    per_task: Annotated[bool, typer.Option("--per-task", help="Add a flat config for each task.")] = False,
    drop_tags: Annotated[str, typer.Option(help="Columns of the label sheet to keep back: A,B.")] = "",
    not_consent: NotConsent = "",
    key: KeyFile = None,
    licence: Annotated[
        str | None, typer.Option("--licence", "--license", help="Such as CC-BY-4.0.", rich_help_panel=_UNSTATED)
    ] = None,
    consent: Annotated[str | None, typer.Option(help="`yes` or `not needed`.", rich_help_panel=_UNSTATED)] = None,
    credit: Annotated[str | None, typer.Option(help="Who took and labelled them.", rich_help_panel=_UNSTATED)] = None,
) -> None:
    """Upload a data set to the Hugging Face Hub, with opaque ids and a card."""
    from ivqa.hub.push import push

    done = push(
        data,
        repo,
        public=public,
        gated=gated,
        licence=licence,
        consent=consent,
        credit=credit,
        drop_tags=checked_columns(drop_tags),
        not_consent=checked_columns(not_consent),
        per_task=per_task,
        key=key,
        dry_run=dry_run,
        out=out,
    )
    if dry_run:
        _print_contents(done)
    splits = [
        [name, one.images, sum(one.questions.values()), one.fingerprint] for name, one in done.manifest.splits.items()
    ]
    print_table(["Split", "Images", "Questions", "Fingerprint"], splits)
    say()
    for reason, images in done.left_out.items():
        say(f"Left out {images} images: {reason}.")
    if done.state is None:
        say(f"Nothing was sent. {repo} would be {'public' if public else 'private'}{', gated' if gated else ''}.")
        return
    access = ("public" if done.state.is_public else "private") + (", gated" if done.state.is_gated else "")
    say(f"Pushed to {done.state.url} ({access}). Read it with --data {repo}@{done.state.revision}")
    say(f"Keep {done.key} safe and to yourself: it leads from the published ids to yours.")
    if done.only_in_history:
        notice(
            f"Warning: {len(done.only_in_history)} images that are now left out are still in the history. "
            f"To erase them: ivqa withdraw {repo} {' '.join(done.only_in_history)}"
        )


def _print_contents(done: "Pushed") -> None:
    """What people typed comes first, and the long lists of questions last."""
    for place in sorted(done.texts, key=lambda place: place.split()[-1] in ("question", "option", "answer")):
        say(f"{place}:")
        say("\n".join(f"  {times:5} x {text!r}" for text, times in sorted(done.texts[place].items())))
    say()
    print_table(["File", "Bytes"], [(path, f"{size:,}") for path, size in done.files.items()])
    say()


@commands.command()
def withdraw(
    repo: Repo,
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Published ids, or with --data your own.")],
    data: Annotated[Path | None, typer.Option(help="The folder that was pushed.")] = None,
    key: KeyFile = None,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm that the whole history is to be erased.")] = False,
) -> None:
    """Take photos out of a published data set, its history, and the folder that was pushed."""
    from ivqa.hub.withdraw import withdraw

    if not yes:
        raise IvqaError(f"This erases the history of {repo} for good, and breaks pinned revisions. Confirm with --yes.")
    done = withdraw(repo, images, data=data, key=key)
    say(f"Withdrew {', '.join(done.images)}. {done.state.url} now has one commit, {done.state.revision}.")
    if done.data:
        say(f"They are gone from {done.data} too. Later builds there, and later pushes, leave them out.")
    else:
        say("Later pushes leave them out. To remove them from the folder that was pushed, run this again with --data.")
    if done.holders:
        say("These may still hold them. Delete them, or make them again:")
        say("\n".join(f"  {path} ({what})" for path, what in done.holders.items()))
    say(f"Runs were looked for under {' and '.join(map(str, done.searched))}.")
    say("The original photos, and copies that others downloaded, are not changed.")
    if done.related:
        notice(f"These share a group with them, and are still published: {', '.join(done.related)}.")
    if done.other_configs:
        notice(f"Check the configs that ivqa did not make, which were not searched: {', '.join(done.other_configs)}.")


@commands.command()
def export(
    to: Annotated[str, typer.Option(help="trl, lmms-eval, inspect, or evaluate (the scorers alone).")],
    out: Annotated[Path, typer.Option(help="A new folder.")],
    data: Annotated[str | None, typer.Argument(help="A folder or a Hub id. Default: the built-in benchmark.")] = None,
    split: Annotated[str, typer.Option(help="Default: train for TRL, else test. TRL takes A,B.")] = "",
    tasks: Annotated[str, typer.Option(help="Only these tasks: A,B.")] = "",
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first images of each split.")] = None,
    boxes: Annotated[str | None, typer.Option(help="The box convention of prompts and answers.")] = None,
    image_size: Annotated[int | None, typer.Option(min=1, help="Shrink the images to this longest side.")] = None,
    not_consent: NotConsent = "",
) -> None:
    """Write the questions for TRL, lmms-eval or Inspect, or the scorers as `evaluate` modules."""
    from ivqa.data.export import export

    done = export(
        data,
        out,
        to,
        splits=listed_names(split),
        tasks=listed_names(tasks),
        limit=limit,
        boxes=boxes,
        image_size=image_size,
        not_consent=checked_columns(not_consent),
    )
    if not done.questions:
        say(f"Wrote {', '.join(done.names)}. Load one with evaluate.load({str(out / done.names[0])!r}).")
        return
    say(f"Wrote {', '.join(f'{count} {name}' for name, count in done.questions.items())} questions to {out}.")
    if to.lower() == "inspect":
        say("Run them in that folder with: inspect eval tasks.py --model ...")
    elif done.names:
        say(f"Run them with: python -m lmms_eval --include_path {shlex.quote(str(out))} --tasks ivqa_all --model ...")
    else:
        say(f"Give datasets.load_dataset({str(out)!r}) to TRL's SFTTrainer, with max_length=None.")
        say("For GRPOTrainer, give reward_funcs=ivqa.reward.")
