"""Findings as plain text."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil, floor
from textwrap import wrap

from acmotion.findings.advice import advice_for
from acmotion.findings.coverage import Coverage
from acmotion.findings.finding import Finding, Severity
from acmotion.support.text import aligned, counted, printable
from acmotion.support.values import clock_text, hex_id

FINDINGS_LISTED = 50
TEXT_WIDTH = 96
INDENT = "    "
CLIP_MARGIN_S = 5
PLAIN_WORD = re.compile(r"[\w./:\\-]+")
LIVE_IN_QUOTES = re.compile(r'[$`!%"\u201c-\u201e]|\\$')  # PowerShell takes curly quotes as quotes.


def finding_lines(
    findings: Sequence[Finding], coverage: Coverage, explain: bool = False
) -> list[str]:
    """A count, a paragraph for each finding, and how much could be judged."""
    if not findings:
        return verdict_lines(findings, coverage)
    listed = findings[:FINDINGS_LISTED]
    lines = [_tally(findings)]
    for finding, heading in zip(listed, aligned(map(_heading, listed), right=[3]), strict=True):
        lines += ["", heading, *_body(finding, explain)]
    if len(findings) > len(listed):
        lines += ["", f"and {len(findings) - len(listed):,} more, which --json lists"]
    return [*lines, "", *wrap(coverage_text(coverage), TEXT_WIDTH)]


def verdict_lines(findings: Sequence[Finding], coverage: Coverage) -> list[str]:
    """The count and how much could be judged, for findings that have been printed already."""
    lead = f"{_tally(findings)}. " if findings else "No glitches found. " * bool(coverage.reports)
    return wrap(lead + coverage_text(coverage), TEXT_WIDTH)


def paragraph(finding: Finding, explain: bool = False) -> list[str]:
    """One finding by itself, in the same words."""
    return [*aligned([_heading(finding)]), *_body(finding, explain)]


def coverage_text(coverage: Coverage) -> str:
    if not coverage.reports:
        return "Nothing could be judged: there are no positions of a player or creature to compare."
    lost = coverage.lost_by_link
    return (
        f"Judged {counted(coverage.reports, 'position')} of "
        f"{counted(len(coverage.objects), 'object')}, with {coverage.moving_s:,.0f} s of movement."
        + (f" The link lost {counted(lost, 'packet')}." if lost else "")
    )


def view_command(finding: Finding, arguments: Sequence[str]) -> str:
    """The command that shows a finding. `arguments` say which capture, and how to read it."""
    start = clock_text(max(0, floor(finding.time) - CLIP_MARGIN_S))
    end = clock_text(ceil(finding.end_time) + CLIP_MARGIN_S)
    return f"acmotion view {' '.join(map(_for_a_shell, arguments))} --from {start} --to {end}"


def _for_a_shell(word: str) -> str:
    """Double quotes are the only kind that every shell takes, and they do not tame everything."""
    if PLAIN_WORD.fullmatch(word):
        return word
    return "PATH" if LIVE_IN_QUOTES.search(word) else f'"{printable(word)}"'


def _body(finding: Finding, explain: bool) -> list[str]:
    lines = _indented(finding.message)
    lines.append(f"{INDENT}blame: {finding.blame}; packet {finding.packet}, at {finding.loc}")
    if explain:
        rows = [(clock_text(it.time), f"packet {it.packet}", it.note) for it in finding.evidence]
        lines += [f"{INDENT}  {line}" for line in aligned(rows, right=[0])]
        lines += _indented(f"To mend it: {advice_for(finding)}")
    return lines


def _indented(text: str) -> list[str]:
    return wrap(text, TEXT_WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)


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
