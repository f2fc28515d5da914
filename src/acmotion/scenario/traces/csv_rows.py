"""The rows of a trace in a CSV, as a program or a spreadsheet of any country saves it."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from acmotion.errors import InputError
from acmotion.export.schema import Type
from acmotion.scenario.traces import format
from acmotion.scenario.traces.format import Row
from acmotion.support.files import StrPath

DELIMITERS = ",;\t|"
MOST_LINES_TO_HEADER = 10  # A title or a `sep=` line may come before it.
NAMED_DELIMITER = re.compile(r'"?sep=(.)', re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
TYPES = {column.name: column.type for column in format.FLAT.columns}
# A spreadsheet writes its truth values in its own language.
TRUTHS = {
    **dict.fromkeys(["wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], True),
    **dict.fromkeys(["falsch", "faux", "falso", "onwaar"], False),
}


def csv_rows(path: StrPath, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[str, Row]]:
    try:
        names, delimiter = _header(path, lines)
        for number, line in lines:
            cells = _split(line, delimiter)
            if any(cells[len(names) :]):  # Each later value would be read as the wrong column's.
                raise InputError(
                    f"{path}: line {number}: has {len(cells)} values for {len(names)} columns; "
                    f"put quotes around a value that holds {delimiter!r}"
                )
            if any(cells):
                named = zip(names, cells, strict=False)
                yield f"line {number}", format.nested({n: _value(n, cell) for n, cell in named})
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
