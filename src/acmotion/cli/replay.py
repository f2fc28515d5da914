"""`acmotion replay`: a capture in; a summary, a trace and predictions out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import print_json, progress_bar, tell, warn


def run(
    capture: options.Captures,
    as_json: options.Json = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the 30 Hz trace here: .csv, .jsonl or .parquet."),
    ] = None,
    fixes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write each position report and its prediction here."),
    ] = None,
    reports: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write every position as it was sent here."),
    ] = None,
    idle: Annotated[
        bool, typer.Option("--idle", help="Keep the ticks on which an object only idles.")
    ] = False,
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    dats: options.Dats = None,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Replay a capture, and say who moved, how far and how fast.

    Without game files, objects move by nominal tables on level floors.
    """
    from acmotion.analysis.api import replay_with
    from acmotion.capture.arguments import capture_name
    from acmotion.playback.options import capture_options

    with progress_bar(capture[0].name) as progress:
        chosen = capture_options(
            dats=dats,
            objects=objects,
            start=start,
            end=end,
            client=client,
            server_ports=server_ports,
            name=capture_name(capture),
            progress=progress,
        )
        result = replay_with(
            capture, chosen, idle=idle, out=out, fixes=fixes, reports=reports, totals=as_json
        )
    if as_json:
        print_json(result.summary)
    else:
        print(result)
    sys.stdout.flush()
    for warning in result.warnings:
        warn(f"{result.name}: {warning}")
    for path in filter(None, (out, fixes, reports)):
        tell(f"Wrote {path}")
