"""The rows of a trace in a CSV, as a program or a spreadsheet of any country saves it."""

import csv
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from acmotion.core.columns.line_reader import NOT_KEPT, LineLayout, Slot
from acmotion.errors import InputError
from acmotion.export.schema import Type
from acmotion.scenario.traces import format
from acmotion.scenario.traces.format import COLUMN_INDEX, FLAT, FlatRow, blank_row
from acmotion.scenario.traces.standard import column_reader, standard_row
from acmotion.support.files import StrPath

DELIMITERS = ",;\t|"
MOST_LINES_TO_HEADER = 10  # A title or a `sep=` line may come before it.
NAMED_DELIMITER = re.compile(r'"?sep=(.)', re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
TYPES = {column.name: column.type for column in FLAT.columns}
# A spreadsheet writes its truth values in its own language.
TRUTHS = {
    **dict.fromkeys(["wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], True),
    **dict.fromkeys(["falsch", "faux", "falso", "onwaar"], False),
}


def csv_rows(
    path: StrPath, lines: Iterator[tuple[int, str]], fields: Collection[str]
) -> Iterator[FlatRow]:
    try:
        names, delimiter = _header(path, lines)
        layout = _layout_of(names, delimiter, fields)
        for number, line in lines:
            if layout and (row := layout.read(line)):
                yield row
                continue
            cells = _split(line, delimiter)
            if any(cells[len(names) :]):  # Each later value would be read as the wrong column's.
                raise InputError(
                    f"{path}: line {number}: has {len(cells)} values for {len(names)} columns; "
                    f"put quotes around a value that holds {delimiter!r}"
                )
            if any(cells):
                named = zip(names, cells, strict=False)
                values = format.nested({name: _value(name, cell) for name, cell in named})
                yield standard_row(values, fields, f"{path}: line {number}")
    except csv.Error as error:
        raise InputError(f"{path}: not valid CSV: {error}") from None


def decoded(cell: object) -> object:
    """Return the value in a cell's text. Other text is left for the field's own check to refuse."""
    if not isinstance(cell, str):
        return cell
    for parse in (json.loads, float):  # Only `float` reads nan and inf.
        with suppress(ValueError, RecursionError):
            return parse(cell.lower() or "null")
    return cell


def _header(path: StrPath, lines: Iterator[tuple[int, str]]) -> tuple[list[str], str]:
    first, delimiters = 0, DELIMITERS
    for number, line in islice(lines, MOST_LINES_TO_HEADER):
        first = first or number
        if named := NAMED_DELIMITER.match(line):
            delimiters = named[1]
        delimiter = max(delimiters, key=line.count)
        if "tick" in (names := _split(line.lower(), delimiter)):
            return names, delimiter
    raise InputError(
        f"{path}: line {first}: is neither a JSON object nor a CSV header that names `tick`"
    )


def _layout_of(names: list[str], delimiter: str, fields: Collection[str]) -> LineLayout | None:
    """None unless the header names each wanted column once, and a number is never cut in two."""
    wanted = [column.name for column in FLAT.columns if (column.part_of or column.name) in fields]
    if delimiter not in DELIMITERS or any(names.count(name) != 1 for name in wanted):
        return None
    slots = [
        Slot(
            COLUMN_INDEX[name] if name in wanted else NOT_KEPT,
            partial(_read_cell, name if name in wanted else None, delimiter),
            name not in wanted or TYPES[name] is Type.FLOAT,
            delimiter if number < len(names) else "",
        )
        for number, name in enumerate(names, start=1)
    ]
    return LineLayout("", slots, blank_row())


def _read_cell(name: str | None, delimiter: str, text: str) -> object:
    if '"' not in text and delimiter not in text:
        cell = text
    elif QUOTED_CELL.fullmatch(text):
        cell = text[1:-1].replace('""', '"')
    else:
        raise InputError("this is more or less than one cell")
    if name is None:
        return None
    return column_reader(FLAT.columns[COLUMN_INDEX[name]])(_value(name, cell.strip()))


def _split(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _value(name: str, cell: str) -> object:
    type = TYPES.get(name)
    if type is Type.TEXT:
        return cell or None
    if type is Type.FLOAT and "," in cell and DECIMAL_COMMA.fullmatch(cell):
        return float(cell.replace(",", "."))
    if type is Type.BOOLEAN and cell.lower() in TRUTHS:
        return TRUTHS[cell.lower()]
    return decoded(cell)
