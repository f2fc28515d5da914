"""What every command says in the same way: warnings, progress, JSON and exit codes."""

import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from acmotion import __version__
from acmotion.build_mode import is_compiled
from acmotion.errors import AcmotionError
from acmotion.support.text import printable

if TYPE_CHECKING:
    from acmotion.findings.finding import Finding


class ExitCode(IntEnum):
    DIFFERENT = 1
    CHECK_FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A code page lacks most characters.


def tell(message: str, stream: TextIO | None = None) -> None:
    """Say something at once, on standard error unless another stream is given."""
    print(printable(message), file=stream or sys.stderr, flush=True)


def build_text() -> str:
    return f"acmotion {__version__} ({'compiled' if is_compiled() else 'interpreted'})"


def warn(message: str) -> None:
    tell(f"warning: {message}")


def print_finding(
    finding: "Finding", as_json: bool, explain: bool = False, client: int | None = None
) -> None:
    """Print one at once, for a reader that is waiting. `client` says who saw it."""
    from acmotion.findings.text import paragraph

    if as_json:
        seen_by = {} if client is None else {"client": client}
        lines = [json.dumps(finding.to_dict() | seen_by, allow_nan=False)]
    else:
        heading, *rest = paragraph(finding, explain)
        lines = ["", heading if client is None else f"{heading}  (seen by client {client})", *rest]
    with reader_may_leave():
        print("\n".join(lines), flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


@contextmanager
def progress_bar(label: str, is_wanted: bool = True) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the fraction done. Only a terminal is shown the bar."""
    if not (is_wanted and sys.stderr.isatty()):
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
        if _reader_is_there():  # Typer would take this for a closed pipe too, and say nothing.
            raise AcmotionError(f"{error.filename or 'a pipe'}: {error.strerror}") from None
        # Python flushes once more as it exits, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _reader_is_there() -> bool:
    """Only a write tells, on every system."""
    try:
        print(flush=True)
    except OSError:
        return False
    return True
