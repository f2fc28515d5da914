"""Findings as plain text."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil, floor
from textwrap import wrap

from acmotion.findings.finding import Finding, Severity
from acmotion.support.text import aligned, counted, printable
from acmotion.support.values import clock_text, hex_id

FINDINGS_LISTED = 50
TEXT_WIDTH = 96
INDENT = "    "
CLIP_MARGIN_S = 5
PLAIN_WORD = re.compile(r"[\w./:\\-]+")


def finding_lines(findings: Sequence[Finding]) -> list[str]:
    """A count, and a paragraph for each finding."""
    if not findings:
        return ["No glitches found."]
    listed = findings[:FINDINGS_LISTED]
    lines = [_tally(findings)]
    for finding, heading in zip(listed, aligned(map(_heading, listed), right=[3]), strict=True):
        sentence = wrap(
            finding.message, TEXT_WIDTH, initial_indent=INDENT, subsequent_indent=INDENT
        )
        lines += ["", heading, *sentence, f"{INDENT}packet {finding.packet}, at {finding.loc}"]
    if len(findings) > len(listed):
        lines += ["", f"and {len(findings) - len(listed):,} more, which --json lists"]
    return lines


def view_command(finding: Finding, arguments: Sequence[str]) -> str:
    """The command that shows a finding. `arguments` say which capture, and how to read it."""
    start = clock_text(max(0, floor(finding.time) - CLIP_MARGIN_S))
    end = clock_text(ceil(finding.end_time) + CLIP_MARGIN_S)
    # Double quotes are the only kind that every shell takes.
    words = [word if PLAIN_WORD.fullmatch(word) else f'"{printable(word)}"' for word in arguments]
    return f"acmotion view {' '.join(words)} --from {start} --to {end}"


def _tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    parts = [
        f"{counts[key]:,} for information" if key is Severity.INFO else counted(counts[key], key)
        for key in Severity
        if counts[key]
    ]
    return f"{counted(len(findings), 'finding')}: {', '.join(parts)}"


def _heading(finding: Finding) -> tuple[str, ...]:
    start, end = clock_text(finding.time), clock_text(finding.end_time)
    name = printable(finding.name or "")
    return (
        finding.severity,
        start if start == end else f"{start} to {end}",
        finding.kind.replace("_", " "),
        f"{finding.distance_m:.1f} m" if finding.distance_m else "",
        f"{hex_id(finding.object_id)} {name}",
    )
