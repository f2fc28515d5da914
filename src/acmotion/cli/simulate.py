"""`acmotion simulate`: a scenario in, a trace out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import progress_bar, tell, warn


def run(
    scenario: Annotated[Path, typer.Argument(help="A scenario in JSON.")],
    dats: options.Dats = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the trace here: .jsonl, .csv or .parquet."),
    ] = None,
) -> None:
    """Run a scenario, and write a row for each entity on each tick.

    It runs on the proving ground unless --dats is given. Without --out it prints JSON Lines.
    """
    from acmotion.scenario.api import simulate
    from acmotion.scenario.trace import print_trace

    trace = simulate(scenario, dats=dats)
    for warning in trace.warnings:
        warn(f"{scenario}: {warning}")
    if out is None:
        print_trace(sys.stdout, trace)
        return
    with progress_bar(scenario.name) as progress:
        count = trace.write(out, progress=progress)
    tell(f"Wrote {count:,} rows to {out}")
