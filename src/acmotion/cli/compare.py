"""`acmotion compare`: where two traces first part."""

from pathlib import Path
from typing import Annotated, Any

import typer

from acmotion.cli import options
from acmotion.cli.terminal import ExitCode, print_json, progress_bar, reader_may_leave


def run(
    a: Annotated[
        Path, typer.Argument(help="A trace from `simulate`, plain or gzipped, or a folder of them.")
    ],
    b: Annotated[Path, typer.Argument(help="The trace or the folder to compare it with.")],
    as_json: options.Json = False,
    fields: options.Fields = None,
    ignore: options.Ignore = None,
) -> None:
    """Compare two traces, and show the first tick on which they differ.

    Origins may be 0.01 m apart, headings 0.1 degrees, velocities 0.01 m/s and frames 0.01.
    Everything else must be equal. Two folders get a scoreboard. The exit status is 1 if any traces
    differ.
    """
    from acmotion.scenario.api import compare
    from acmotion.scenario.traces.comparison_text import comparison_text
    from acmotion.scenario.traces.format import chosen_fields

    chosen = chosen_fields(fields or None, ignore)
    if a.is_dir() or b.is_dir():
        from acmotion.conformance.folders import compare_folders
        from acmotion.conformance.text import scoreboard_text

        with progress_bar("Comparing") as progress:
            board = compare_folders(a, b, chosen, progress)
        text = scoreboard_text(board, str(a), str(b))
        report(board.to_dict() if as_json else text, not board.failed)
    else:
        comparison = compare(a, b, fields=chosen)
        text = comparison_text(comparison, str(a), str(b), chosen)
        report(comparison.to_dict() if as_json else text, comparison.matches)


def report(result: dict[str, Any] | str, matches: bool) -> None:
    with reader_may_leave():  # The exit status must give the result even then.
        if isinstance(result, str):
            print(result)
        else:
            print_json(result)
    if not matches:
        raise typer.Exit(ExitCode.DIFFERENT)
