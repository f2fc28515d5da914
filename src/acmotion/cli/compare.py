"""`acmotion compare`: where two traces first part."""

from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import ExitCode, print_json, reader_may_leave


def run(
    a: Annotated[Path, typer.Argument(help="A trace from `simulate`, plain or gzipped.")],
    b: Annotated[Path, typer.Argument(help="The trace to compare it with.")],
    as_json: options.Json = False,
) -> None:
    """Compare two traces, and show the first tick on which they differ.

    Origins may be 0.01 m apart, headings 0.1 degrees, velocities 0.01 m/s and frames 0.01.
    Everything else must be equal. The exit status is 1 if the traces differ.
    """
    from acmotion.scenario.api import compare
    from acmotion.scenario.traces.comparison_text import comparison_text

    comparison = compare(a, b)
    with reader_may_leave():  # The exit status must give the result even then.
        if as_json:
            print_json(comparison.to_dict())
        else:
            print(comparison_text(comparison, str(a), str(b)))
    if not comparison.matches:
        raise typer.Exit(ExitCode.DIFFERENT)
