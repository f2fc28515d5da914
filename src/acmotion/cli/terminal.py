"""What every command says in the same way: warnings, progress, JSON and exit codes."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from acmotion.support.text import printable


class ExitCode(IntEnum):
    DIFFERENT = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the fraction done. Only a terminal is shown the bar."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(label)), total=1.0)
        yield lambda fraction: bar.update(task, completed=fraction)


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """Output to a pipe that has closed, as after `| head`, just stops."""
    try:
        yield
    except OSError as error:
        on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        # Python flushes once more as it exits, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
