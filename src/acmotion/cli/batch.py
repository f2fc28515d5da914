"""`acmotion batch`: a whole archive in, Parquet data sets out."""

from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import progress_bar
from acmotion.support.text import counted, printable

FAILURES_SHOWN = 10


def run(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Captures, folders, zip and 7z files.",
            callback=options.with_wildcards,
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the data sets.")],
    traces: Annotated[bool, typer.Option("--traces", help="Write 30 Hz traces too.")] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Processes; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")
    ] = None,
    dats: options.Dats = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Replay and diagnose every capture in folders and archives.

    The results are Parquet data sets. If it is interrupted, the same command resumes.
    """
    from acmotion.batch.job import run_batch
    from acmotion.batch.tables import Settings

    if scheduler is not None:
        import logging

        logging.disable(logging.ERROR)  # Dask logs a traceback for what is reported here in a line.
    settings = Settings(traces, dats, sorted(server_ports or ()))
    with progress_bar("Replaying") as progress:
        totals = run_batch(paths, out, settings, jobs=jobs, scheduler=scheduler, progress=progress)
    sums, failures = totals.sums, totals.failures
    print(
        f"Captures  {totals.replayed:,} replayed, {totals.resumed:,} already done, "
        f"{len(failures):,} failed"
    )
    print(f"Play      {sums['duration_s'] / 3600:,.2f} hours, {sums['objects']:,} objects")
    print(f"Findings  {sums['findings']:,}, of which errors: {sums['error_findings']:,}")
    print(f"Output    {printable(str(out))}")
    if totals.outdated:
        print(
            f"Outdated  {counted(totals.outdated, 'capture')} from an earlier release, with the "
            "newer tables and columns empty; those that you give again are redone"
        )
    for failure in failures[:FAILURES_SHOWN]:
        print(f"Failed    {printable(failure)}")
    if len(failures) > FAILURES_SHOWN:
        print(f"          and {len(failures) - FAILURES_SHOWN:,} more: see the captures table")
