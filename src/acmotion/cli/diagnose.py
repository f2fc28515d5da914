"""`acmotion diagnose`: a capture's glitches."""

import sys
from typing import Annotated

from typer import Option

from acmotion.cli import options
from acmotion.cli.terminal import print_json, progress_bar, warn


def run(
    capture: options.Capture,
    as_json: options.Json = False,
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    dats: options.Dats = None,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the messages behind each finding, and how to mend it.")
    ] = False,
) -> None:
    """List a capture's glitches: rubber bands, slides, stalls and more.

    The most serious come first. The exit status is 0 whatever is found.
    """
    from acmotion.analysis.analysis import diagnosed
    from acmotion.findings.text import finding_lines, view_command
    from acmotion.playback.options import capture_options

    with progress_bar(capture.name) as progress:
        chosen = capture_options(
            dats=dats,
            objects=objects,
            start=start,
            end=end,
            client=client,
            server_ports=server_ports,
            progress=progress,
        )
        analysis = diagnosed(capture, chosen)
    findings = analysis.findings()
    if as_json:
        print_json([finding.to_dict() for finding in findings])
    else:
        print("\n".join(finding_lines(findings, analysis.coverage(), explain)))
    if findings and not as_json:
        given = [("--dats", dats), ("--client", client)]
        given += [("--server-port", port) for port in server_ports or ()]
        flags = [str(word) for pair in given if pair[1] is not None for word in pair]
        print(f"\nTo see the first in 3D:\n    {view_command(findings[0], [str(capture), *flags])}")
    sys.stdout.flush()
    for warning in analysis.named_warnings():
        warn(warning)
