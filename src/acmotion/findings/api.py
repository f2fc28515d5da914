"""`acmotion.diagnose`."""

import warnings
from collections.abc import Callable, Iterable

from acmotion.capture.arguments import Ports, Source
from acmotion.findings.diagnosis import Diagnosis
from acmotion.findings.finding import Finding, FindingKind, Severity
from acmotion.gamedata.find import find_dats
from acmotion.playback.run import Session
from acmotion.support.files import StrPath
from acmotion.values.selecting import ObjectKey, Time, select

__all__ = ["Finding", "FindingKind", "Severity", "diagnose"]


def diagnose(
    capture: Source,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    client: int | None = None,
    server_ports: Ports = None,
    progress: Callable[[float], None] | None = None,
) -> list[Finding]:
    """List the glitches in a capture, by severity and then size.

    `objects`, `start` and `end` keep the findings of those objects that overlap that time.
    Damage to the capture, which may hide a glitch, is reported as a Python warning.
    """
    session = Session(
        capture,
        selection=select(objects, start, end),
        content=find_dats(dats),
        client=client,
        server_ports=server_ports,
        progress=progress,
    )
    diagnosis = Diagnosis(session)
    session.run([diagnosis])
    findings = diagnosis.findings()
    for warning in diagnosis.warnings():
        warnings.warn(f"{session.reader.name}: {warning}", stacklevel=2)
    return findings
