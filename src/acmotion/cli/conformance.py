"""`acmotion conformance`: the reference scenarios, and another engine held against them."""

import os
import signal
from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.compare import report
from acmotion.cli.terminal import progress_bar, reader_may_leave
from acmotion.errors import InputError
from acmotion.support.stops import handling_stops
from acmotion.support.text import printable

LONGEST_LIMIT_S = 86_400

commands = typer.Typer(
    help="Test another engine against the reference scenarios.", no_args_is_help=True
)


@commands.command()
def export(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Write the scenarios, their traces, world and specifications."""
    from acmotion.conformance.suite import WORLD_FOLDER, cases, export_suite

    export_suite(folder)
    with reader_may_leave():
        print(f"Wrote {len(cases())} scenarios with their traces to {printable(str(folder))}.")
        print(f"Their world is in {WORLD_FOLDER}/. Start with spec/conformance.md.")


@commands.command(context_settings={"allow_interspersed_args": False})
def run(
    command: Annotated[
        list[str],
        typer.Argument(metavar="-- COMMAND...", help="Your engine, with {scenario} and {out}."),
    ],
    group: Annotated[
        list[str] | None,
        typer.Option(metavar="G", help="Run only this group, such as jump. May be repeated."),
    ] = None,
    fields: options.Fields = None,
    ignore: options.Ignore = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Runs at once; one a core by default.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for each scenario.")
    ] = 30,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep your engine's traces here.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run another engine, and say which rules it breaks.

    For each scenario it reads {scenario} and writes JSON Lines to {out}. {dats} is the proving
    ground's folder. The exit status is 1 if any scenario fails.
    """
    from acmotion.conformance.engine import Engine
    from acmotion.conformance.running import run_cases
    from acmotion.conformance.suite import cases, groups
    from acmotion.conformance.text import scoreboard_text
    from acmotion.scenario.traces.format import chosen_fields

    if not 0 < timeout <= LONGEST_LIMIT_S:
        raise InputError(f"--timeout: must be over 0 and at most {LONGEST_LIMIT_S:,} seconds")
    known = {name.replace("-", "_"): name for name in groups()}
    wanted = cases([known[name] for name in options.names_among("--group", group, known)])
    chosen = chosen_fields(fields or None, ignore)
    engine = Engine(command, timeout)
    with handling_stops(signal.default_int_handler), progress_bar("Running") as progress:
        board = run_cases(
            engine, wanted, chosen, jobs=jobs or os.cpu_count() or 1, keep=keep, progress=progress
        )
    text = scoreboard_text(board, "the reference", "your engine")
    report(board.to_dict() if as_json else text, not board.failed)
