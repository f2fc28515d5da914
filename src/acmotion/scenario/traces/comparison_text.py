"""A comparison as text: the first differing tick side by side, under the ticks before it."""

from collections.abc import Collection, Iterator
from typing import Any

from acmotion.scenario.traces.comparison import TOLERANCES, Comparison, Difference
from acmotion.scenario.traces.format import FIELDS, KEY_FIELDS, Row
from acmotion.support.text import aligned, printable

ALWAYS_SHOWN = ("origin", "heading", "substate", "frame", "events")


def comparison_text(
    comparison: Comparison, name_a: str, name_b: str, fields: Collection[str] = FIELDS
) -> str:
    difference = comparison.difference
    if difference is None:
        verdict = f"The traces match: all {comparison.rows:,} rows are within tolerance."
        return verdict + left_out_text(fields)
    lines = [
        f"The traces first differ at tick {difference.tick}, entity {difference.entity}, "
        f"after {comparison.rows:,} matching rows: {cause_of(difference)}.",
        f"A: {name_a}",
        f"B: {name_b}",
        "",
        *aligned(_table(difference)),
    ]
    return "\n".join(map(printable, lines))


def cause_of(difference: Difference) -> str:
    if difference.a is None or difference.b is None:
        return "A ends there, and B goes on" if difference.b else "B ends there, and A goes on"
    if {"tick", "entity"}.intersection(difference.fields):
        in_a = (difference.a["tick"], difference.a["entity"]) == (
            difference.tick,
            difference.entity,
        )
        return f"{'B' if in_a else 'A'} lacks that row"
    return ", ".join(difference.fields)


def field_text(name: str, difference: Difference) -> str:
    """Both values of one field that differs, on one line."""
    a, b = _cells(name, difference.a, difference.b)
    gap = f"  {_verdict(name, difference)}" if name in TOLERANCES else ""
    return f"A has {a}; B has {b}{gap}"


def left_out_text(fields: Collection[str]) -> str:
    """A sentence to follow a verdict, so that a partial match is not taken for a whole one."""
    if len(fields) == len(FIELDS):
        return ""
    compared = [name for name in fields if name not in KEY_FIELDS] or fields
    return f" Compared only: {', '.join(compared)}."


def _table(difference: Difference) -> Iterator[list[str]]:
    yield ["tick", "field", "A", "B", ""]
    fields = difference.a or difference.b or ()
    shown = [name for name in fields if name in ALWAYS_SHOWN or name in difference.fields]
    for a, b in difference.before:
        for name in shown:
            yield [str(a["tick"]) if name == shown[0] else "", name, *_cells(name, a, b), ""]
        yield [""] * 5
    for name in fields:
        tick = str(difference.tick) if name == "tick" else ""
        yield [tick, name, *_cells(name, difference.a, difference.b), _verdict(name, difference)]


def _cells(name: str, *rows: Row | None) -> list[str]:
    return ["(no row)" if row is None else printable(_shown(row[name])) for row in rows]


def _shown(value: Any) -> str:
    match value:
        case None | []:
            return "-"
        case bool():
            return str(value).lower()
        case float():
            return f"{value:z.4f}"
        case dict():
            return " ".join(map(_shown, value.values()))
        case list():
            return (", " if isinstance(value[0], dict) else " ").join(map(_shown, value))
        case _:
            return str(value)


def _verdict(name: str, difference: Difference) -> str:
    if name not in difference.fields or difference.a is None or difference.b is None:
        return ""
    if (tolerance := TOLERANCES.get(name)) is None:
        return "<- differs"
    gap = tolerance.gap(difference.a[name], difference.b[name])
    return f"<- {gap:.4f}{tolerance.unit} apart (limit {tolerance.limit})"
