"""Notices and progress bars. They go to standard error, which leaves standard output to results."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

Item = TypeVar("Item")

SECONDS_BETWEEN_LOG_LINES = 30

# Markup is off because messages quote users' and models' text.
stderr = Console(stderr=True, markup=False, emoji=False, highlight=False)


def notice(message: str) -> None:
    stderr.print(message, soft_wrap=True)


@contextmanager
def progress_bar(title: str, total: int | None, done: int = 0) -> Iterator[Callable[[], None]]:
    """Give a function to call after each item. Where there is no terminal, a line is logged now and then."""
    left = TimeRemainingColumn()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), left
    with Progress(
        *columns, console=stderr, transient=True, disable=not stderr.is_terminal, speed_estimate_period=600
    ) as bar:
        task = bar.add_task(title, total=total, completed=done)
        logged_at = time.monotonic()

        def advance() -> None:
            nonlocal logged_at
            bar.advance(task)
            if bar.disable and time.monotonic() - logged_at > SECONDS_BETWEEN_LOG_LINES:
                logged_at, state = time.monotonic(), bar.tasks[0]
                notice(f"{title}: {state.completed:.0f}" + (f"/{total}, {left.render(state)} left" if total else ""))

        yield advance


def tracked(items: Iterable[Item], title: str, total: int | None) -> Iterator[Item]:
    with progress_bar(title, total) as advance:
        for item in items:
            yield item
            advance()
