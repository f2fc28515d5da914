"""`acmotion cut`: a stretch of a capture, small and safe enough for a public bug report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from acmotion.cli import options
from acmotion.cli.terminal import tell, warn


def run(
    capture: options.Captures,
    out: Annotated[Path, Option(metavar="FILE", help="Write the cut here, as .pcap or .pcap.gz.")],
    start: options.Start = None,
    end: options.End = None,
    objects: options.Objects = None,
    finding: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Cut around the Nth finding that `diagnose` lists."),
    ] = None,
    anonymise: Annotated[
        bool, Option("--anonymise", "--anonymize", help="Replace the names and ids of players.")
    ] = False,
    dats: options.Dats = None,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Write a stretch of a capture as a small one that gives the same findings.

    It holds only motion: no account, chat or address.
    """
    from acmotion.analysis.cuts import require_a_choice, save_cut
    from acmotion.playback.options import capture_options
    from acmotion.support.values import clock_text

    require_a_choice(start, end, objects or None, finding)
    chosen = capture_options(
        dats=dats, objects=objects, start=start, end=end, client=client, server_ports=server_ports
    )
    cut = save_cut(capture, out, chosen, finding, anonymise)
    stretch = f"{clock_text(cut.start)} to {clock_text(cut.end)}"
    tell(f"Wrote {out}: {len(cut.data) / 1000:,.1f} KB, from {stretch} of the capture.")
    for note in cut.notes():
        tell(note)
    for warning in cut.warnings():
        warn(warning)
