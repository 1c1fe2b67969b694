"""The `ivqa` command. Its modules import heavy libraries inside their functions, so that --help is instant."""

import errno
import gc
import io
import sys
from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import ivqa
from ivqa.cli import audit, build, evaluation, finetune, label, parsing, publish, results, sources
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

INTERRUPTED = 130  # typer's exit status after Ctrl-C
ALLOCATIONS_PER_COLLECTION = 10_000  # at Python's 700, collecting takes a third of the time of importing torch
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.ENOTDIR, errno.EISDIR)


class _Commands(TyperGroup):
    """Refuses a flag that takes one value and is given twice, of which typer would keep the last."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            lenient = command.context_class(command, ctx, resilient_parsing=True)  # other mistakes are told later
            given: Counter[Any] = Counter(command.make_parser(lenient).parse_args(list(rest))[2])
            for flag, times in given.items():
                if times > 1 and not flag.multiple and (flag.secondary_opts or not flag.is_flag):
                    spelled = "/".join([*flag.opts, *flag.secondary_opts])
                    raise IvqaError(f"{spelled} is given {times} times, and takes one value. Give it once.")
        return name, command, rest


app = typer.Typer(
    cls=_Commands,
    help="Measure how models see people with limb differences, and train the failures away.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"ivqa {ivqa.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


for module in (evaluation, results, audit, label, build, sources, finetune, publish):
    app.add_typer(module.commands)
app.add_typer(
    parsing.commands, name="parsing", cls=_Commands, help="Score, train and prompt human parsers.", no_args_is_help=True
)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A user's mistake ends in a message and exit status 2; a bug keeps its traceback."""
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a table's marks must not crash an ASCII or Windows pipe
    try:
        app(arguments, prog_name="ivqa")
    except IvqaError as error:
        notice(f"Error: {error}")
        sys.exit(2)
    except OSError as error:
        if error.errno not in _DISK_FAULTS:
            raise
        notice(f"Error: {error.filename or 'the disk'}: {error.strerror}. Mend that, and run the same command again.")
        sys.exit(2)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            notice("Stopped. Finished work is kept: run the same command to go on.")
        raise
