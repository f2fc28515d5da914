"""`acmotion.replay` and `acmotion.diagnose`."""

import warnings
from collections.abc import Iterable
from dataclasses import replace

from acmotion.analysis.analysis import Analysis, diagnosed
from acmotion.analysis.listings import Findings
from acmotion.analysis.rereading import keep
from acmotion.analysis.result import Replay
from acmotion.capture.arguments import Ports, Source, capture_name
from acmotion.playback.options import CaptureOptions, Progress, capture_options
from acmotion.playback.outputs import FixOutput, Output, TraceOutput
from acmotion.playback.reports import ReportOutput
from acmotion.support.files import StrPath, require_distinct, require_place_for
from acmotion.values.selecting import ObjectKey, Time


def replay(
    capture: Source,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    idle: bool = False,
    client: int | None = None,
    server_ports: Ports = None,
    out: StrPath | None = None,
    fixes: StrPath | None = None,
    progress: Progress | None = None,
    findings: bool = False,
    page: StrPath | None = None,
    reports: StrPath | None = None,
) -> Replay:
    """Replay a capture, given as a path, a list of its parts, or an open binary file.

    `objects`, `start` and `end` narrow the result, and `idle` keeps the ticks on which an object
    does nothing. `out`, `fixes`, `reports` and `page` name files for the traces, the predictions,
    the positions as sent and the 3D page. They are made in the same pass, as `.findings` is with
    `findings=True`.
    """
    options = capture_options(
        dats=dats,
        objects=objects,
        start=start,
        end=end,
        client=client,
        server_ports=server_ports,
        name=capture_name(capture),
        progress=progress,
    )
    return replay_with(
        capture,
        options,
        idle=idle,
        out=out,
        fixes=fixes,
        findings=findings,
        page=page,
        reports=reports,
    )


def replay_with(
    capture: Source,
    options: CaptureOptions,
    *,
    idle: bool = False,
    out: StrPath | None = None,
    fixes: StrPath | None = None,
    findings: bool = False,
    page: StrPath | None = None,
    reports: StrPath | None = None,
    totals: bool = True,
) -> Replay:
    """Without `totals`, reading stops after the chosen end, and the summary is of that part."""
    require_distinct("the capture and each table need their own file", capture, out, fixes, reports)
    for path in filter(None, (out, fixes, reports, page)):
        require_place_for(path)
    if page is not None:
        from acmotion.viewer.saved_page import check_page_name  # A plain replay is spared this.

        for other in (capture, out, fixes, reports):
            require_distinct("the page needs a file of its own", other, page)
        check_page_name(page)
    source, again = keep(capture, options.name or capture_name(capture))
    analysis = Analysis(source, options)
    files: dict[Output, StrPath] = {}
    if out is not None:
        files[TraceOutput(analysis.run, idle)] = out
    if fixes is not None:
        files[FixOutput(analysis.run)] = fixes
    if reports is not None:
        files[ReportOutput(analysis.run)] = reports
    if totals:
        analysis.want_totals()
    if findings:
        analysis.want_findings()
    if page is not None:
        analysis.want_page(with_models=False)
    analysis.play(files)
    if page is not None:
        for warning in analysis.page().save(page):
            warnings.warn(warning, stacklevel=3)
    found = analysis.findings_with_warning() if findings or page is not None else None
    return Replay(analysis.summary(), found, again, replace(options, progress=None), idle)


def diagnose(
    capture: Source,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    client: int | None = None,
    server_ports: Ports = None,
    progress: Progress | None = None,
) -> Findings:
    """List the glitches in a capture, by severity and then size.

    `objects`, `start` and `end` keep the findings of those objects that overlap that time.
    Damage to the capture, which may hide a glitch, is reported as a Python warning.
    """
    options = capture_options(
        dats=dats,
        objects=objects,
        start=start,
        end=end,
        client=client,
        server_ports=server_ports,
        progress=progress,
    )
    analysis = diagnosed(capture, options)
    for warning in analysis.named_warnings():
        warnings.warn(warning, stacklevel=2)
    return Findings(analysis.findings())
