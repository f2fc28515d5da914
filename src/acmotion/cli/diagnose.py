"""`acmotion diagnose`: a capture's glitches."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Exit, Option

from acmotion.cli import options
from acmotion.cli.terminal import (
    ExitCode,
    print_finding,
    print_json,
    progress_bar,
    reader_may_leave,
    warn,
)


class FailOn(StrEnum):
    WARNING = "warning"
    ERROR = "error"


def run(
    capture: options.Captures,
    as_json: options.Json = False,
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    dats: options.Dats = None,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
    explain: options.Explain = False,
    kinds: Annotated[
        list[str] | None,
        Option("--kind", metavar="KIND", help="Keep only this kind, like slide. May be repeated."),
    ] = None,
    fail_on: Annotated[
        FailOn | None,
        Option(case_sensitive=False, help="Exit with 1 if a finding is at least this serious."),
    ] = None,
) -> None:
    """List a capture's glitches: rubber bands, slides, stalls and more.

    The most serious come first. From standard input they come as they happen, and --json prints
    one a line. Without --fail-on, the exit status is 0 whatever is found.
    """
    from acmotion.analysis.analysis import Analysis
    from acmotion.capture.arguments import is_standard_input
    from acmotion.findings.finding import Finding, FindingKind, Severity
    from acmotion.findings.text import finding_lines, verdict_lines, view_command
    from acmotion.playback.options import capture_options

    wanted = options.names_among("--kind", kinds, list(map(str, FindingKind))) or set(FindingKind)
    is_live = is_standard_input(capture)

    def print_if_wanted(finding: Finding) -> None:
        if finding.kind in wanted:
            print_finding(finding, as_json, explain)

    with progress_bar(capture[0].name, is_wanted=not is_live) as progress:
        chosen = capture_options(
            dats=dats,
            objects=objects,
            start=start,
            end=end,
            client=client,
            server_ports=server_ports,
            progress=progress,
        )
        analysis = Analysis(capture, chosen)
        analysis.want_findings()
        if is_live:
            analysis.follow(print_if_wanted)
        else:
            analysis.play()
    findings = [finding for finding in analysis.findings() if finding.kind in wanted]
    coverage = analysis.coverage()
    with reader_may_leave():  # The exit status must not depend on who is still reading.
        if is_live and not as_json:
            print("", *verdict_lines(findings, coverage), sep="\n")
        elif as_json and not is_live:
            print_json([finding.to_dict() for finding in findings])
        elif not as_json:
            print("\n".join(finding_lines(findings, coverage, explain)))
            if findings:
                command = view_command(
                    findings[0], [*map(str, capture), *_flags(dats, client, server_ports)]
                )
                print(f"\nTo see the first in 3D:\n    {command}")
        sys.stdout.flush()
    for warning in analysis.named_warnings():
        warn(warning)
    if fail_on is not None:
        if not coverage.reports:
            warn(f"{analysis.run.name}: has no positions to judge, so --fail-on proves nothing")
        if any(finding.severity in (Severity.ERROR, fail_on) for finding in findings):
            raise Exit(ExitCode.CHECK_FAILED)


def _flags(dats: str | None, client: int | None, server_ports: list[int] | None) -> list[str]:
    given = [("--dats", dats), ("--client", client)]
    given += [("--server-port", port) for port in server_ports or ()]
    return [str(word) for pair in given if pair[1] is not None for word in pair]
