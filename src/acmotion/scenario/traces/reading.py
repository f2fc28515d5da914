"""Reading a trace, ours or another engine's, into flat rows that are spelled one way.

Each format has a quick way for what is regular. Whatever that declines is read field by field,
which accepts more and says what is wrong.
"""

from collections.abc import Collection, Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

from acmotion.errors import InputError
from acmotion.scenario.format.reading import numbered_lines, open_text
from acmotion.scenario.traces.csv_rows import csv_rows
from acmotion.scenario.traces.format import FlatRow
from acmotion.scenario.traces.json_rows import json_rows
from acmotion.scenario.traces.parquet_rows import is_parquet, parquet_rows
from acmotion.scenario.traces.standard import standard_row
from acmotion.support.file_kinds import SCENARIO_TRACE
from acmotion.support.files import StrPath

Rows = Generator[FlatRow, None, None]
Item = TypeVar("Item")


def read_trace(path: StrPath, fields: Collection[str]) -> Rows:
    """Yield the rows of a JSON Lines, CSV or Parquet file. Other fields are ignored."""
    if is_parquet(Path(path)):
        yield from _not_empty(parquet_rows(path, fields), path)
        return
    with open_text(path, SCENARIO_TRACE) as file:
        lines = _not_empty(numbered_lines(file, path), path)
        first = next(lines)
        read = json_rows if "{" in first[1] else csv_rows
        yield from _not_empty(read(path, chain([first], lines), fields), path)


def checked_rows(rows: Iterable[object], name: str, fields: Collection[str]) -> Rows:
    for number, row in _not_empty(enumerate(rows, start=1), name):
        yield standard_row(row, fields, f"{name}: row {number}")


def _not_empty(items: Iterator[Item], name: StrPath) -> Iterator[Item]:
    for first in items:
        return chain([first], items)
    raise InputError(f"{name}: is empty: it has no rows")
