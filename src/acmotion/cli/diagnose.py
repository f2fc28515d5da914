"""`acmotion diagnose`: a capture's glitches."""

import sys
import warnings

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
) -> None:
    """List a capture's glitches: rubber bands, slides, stalls and more.

    The most serious come first. The exit status is 0 whatever is found.
    """
    from acmotion.findings.api import diagnose
    from acmotion.findings.text import finding_lines, view_command

    with progress_bar(capture.name) as progress, warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", UserWarning)
        findings = diagnose(
            capture,
            dats=dats,
            objects=objects,
            start=start,
            end=end,
            client=client,
            server_ports=server_ports,
            progress=progress,
        )
    if as_json:
        print_json([finding.to_dict() for finding in findings])
    else:
        print("\n".join(finding_lines(findings)))
    if findings and not as_json:
        given = [("--dats", dats), ("--client", client)]
        given += [("--server-port", port) for port in server_ports or ()]
        flags = [str(word) for pair in given if pair[1] is not None for word in pair]
        print(f"\nTo see the first in 3D:\n    {view_command(findings[0], [str(capture), *flags])}")
    sys.stdout.flush()
    for warning in raised:
        warn(str(warning.message))
