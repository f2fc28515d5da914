"""The rows of a trace in JSON Lines. The first line shows how the others are laid out."""

import json
import re
from collections.abc import Collection, Iterator
from functools import partial

from acmotion.core.columns.line_reader import NOT_KEPT, LineLayout, Slot
from acmotion.export.schema import Type
from acmotion.scenario.format.reading import parse_json
from acmotion.scenario.traces.format import COLUMN_INDEX, FLAT, VECTOR_COLUMNS, FlatRow, blank_row
from acmotion.scenario.traces.standard import column_reader, standard_row
from acmotion.support.files import StrPath

PUNCTUATION = re.compile(r"[\s,:]*")
DECODER = json.JSONDecoder()


def json_rows(
    path: StrPath, lines: Iterator[tuple[int, str]], fields: Collection[str]
) -> Iterator[FlatRow]:
    layout: LineLayout | None = None
    for number, line in lines:
        row = None if layout is None else layout.read(line)
        if row is None:
            yield standard_row(parse_json(line, path, number), fields, f"{path}: line {number}")
            layout = layout or _layout_of(line, fields)
        else:
            yield row


def _layout_of(line: str, fields: Collection[str]) -> LineLayout:
    """`line` is a sound row."""
    values = list(_values(line, fields))
    starts = [start for _, start, _ in values]
    slots = []
    for (index, _, end), next_start in zip(values, [*starts[1:], len(line)], strict=True):
        is_number = index == NOT_KEPT or FLAT.columns[index].type is Type.FLOAT
        slots.append(Slot(index, partial(_read, index), is_number, line[end:next_start]))
    return LineLayout(line[: starts[0]], slots, blank_row())


def _values(line: str, fields: Collection[str]) -> Iterator[tuple[int, int, int]]:
    """Yield each value's column, and where its text starts and ends."""
    members = _items(line, line.index("{"))
    for key, (start, end) in zip(members, members, strict=True):
        name = json.loads(line[slice(*key)]).strip().lower()
        if name in VECTOR_COLUMNS and name in fields:
            for column, place in zip(VECTOR_COLUMNS[name], _items(line, start), strict=True):
                yield COLUMN_INDEX[column], *place
        elif name in VECTOR_COLUMNS and line[start] == "[" and (parts := list(_items(line, start))):
            yield from ((NOT_KEPT, *place) for place in parts)  # Plain numbers are passed quickly.
        else:
            yield COLUMN_INDEX[name] if name in fields else NOT_KEPT, start, end


def _items(line: str, bracket: int) -> Iterator[tuple[int, int]]:
    """Yield where each key and value starts and ends, in the object or list that opens there."""
    end = bracket + 1
    while (gap := PUNCTUATION.match(line, end)) and line[gap.end()] not in "]}":
        _, end = DECODER.raw_decode(line, gap.end())
        yield gap.end(), end


def _read(index: int, text: str) -> object:
    value = parse_json(text, "")
    return None if index == NOT_KEPT else column_reader(FLAT.columns[index])(value)
