"""A scoreboard as text."""

from collections.abc import Iterator

from acmotion.conformance.rules import ROWS
from acmotion.conformance.scoreboard import Cause, Scoreboard, Verdict
from acmotion.scenario.traces.comparison_text import cause_of, field_text, left_out_text
from acmotion.support.text import aligned, counted, printable

OTHERS_NAMED = 3


def scoreboard_text(board: Scoreboard, name_a: str, name_b: str) -> str:
    rows = [
        [group or ".", f"{passed} of {total}"]
        for group, (passed, total) in board.by_group().items()
    ]
    lines = aligned([["group", "passed"], *([printable(a), b] for a, b in rows)], right=[1])
    if board.failed:
        lines += ["", f"A: {name_a}", f"B: {name_b}"]
    for cause, alike in board.failures():
        lines += ["", f"{counted(len(alike), 'failure')}: {_heading(cause)}"]
        lines += (f"  {line}" for line in aligned(_details(cause, alike)))
    total = f"{board.passed:,} of {len(board.verdicts):,} pass.{left_out_text(board.fields)}"
    return "\n".join(map(printable, [*lines, "", total]))


def _heading(cause: Cause) -> str:
    if cause.error:
        return cause.error
    if cause.field == ROWS:
        return "a row is missing or out of order"
    return f"{cause.field} differs first" + (f", while {cause.doing}" if cause.doing else "")


def _details(cause: Cause, alike: list[Verdict]) -> Iterator[tuple[str, str]]:
    shortest, *others = alike
    if cause.section:
        yield "read", f"spec/{cause.section}"
    if shortest.ticks is None:
        yield "first", shortest.name
    else:
        yield "shortest", f"{shortest.name} ({counted(shortest.ticks, 'tick')})"
    if shortest.fault:
        yield from (("", line) for line in shortest.fault.detail.splitlines())
    if (difference := shortest.difference) and cause.field:
        what = cause_of(difference) if cause.field == ROWS else field_text(cause.field, difference)
        yield "", f"tick {difference.tick}, entity {difference.entity}: {what}"
    if others:
        more = f" and {len(others) - OTHERS_NAMED} more" if others[OTHERS_NAMED:] else ""
        yield "also", ", ".join(each.name for each in others[:OTHERS_NAMED]) + more
