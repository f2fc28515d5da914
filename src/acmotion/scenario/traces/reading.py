"""Reading a trace, ours or another engine's, into rows that are spelled one way."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import nan
from pathlib import Path
from typing import Any

from acmotion.core.content.animation import HOOK_NAMES
from acmotion.core.content.commands import command_name, command_named
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.errors import InputError
from acmotion.export.arrow import pyarrow, stored_version
from acmotion.export.schema import BATCH_ROWS, FORMAT_VERSION
from acmotion.scenario.format.fields import FieldError, Flag, Number, Text, expected, folded_keys
from acmotion.scenario.format.reading import numbered_lines, open_text, parse_json
from acmotion.scenario.format.values import read_entity_id, read_id
from acmotion.scenario.traces import format
from acmotion.scenario.traces.csv_rows import csv_rows, decoded
from acmotion.scenario.traces.format import Row
from acmotion.support.file_kinds import SCENARIO_TRACE
from acmotion.support.files import StrPath
from acmotion.support.values import HEX_ID, hex_id

PARQUET_MAGIC = b"PAR1"
HOOKS_BY_FOLDED_NAME = {name.lower(): name for name in HOOK_NAMES}
COUNT = Number(0, 0xFFFFFFFF, whole=True)


def read_trace(path: StrPath) -> Iterator[Row]:
    """Yield the rows of a JSON Lines, CSV or Parquet file. Fields that we lack are ignored."""
    if _is_parquet(Path(path)):
        yield from checked_rows(_parquet_rows(path), str(path))
        return
    with open_text(path, SCENARIO_TRACE) as file:
        yield from checked_rows(_text_rows(path, numbered_lines(file, path)), str(path))


def checked_rows(rows: Iterable[tuple[str, object]], name: str) -> Iterator[Row]:
    """Yield each row in standard form. Each comes in with the words that locate it in an error."""
    place = None
    for place, row in rows:
        try:
            yield _standard_row(folded_keys(row))
        except FieldError as error:
            raise InputError(f"{name}: {place}: {error}") from None
    if place is None:
        raise InputError(f"{name}: is empty: it has no rows")


def _is_parquet(path: Path) -> bool:
    if not path.is_file():  # Looking at a pipe's first bytes would use them up.
        return False
    with path.open("rb") as file:
        return file.read(len(PARQUET_MAGIC)) == PARQUET_MAGIC


def _text_rows(path: StrPath, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[str, object]]:
    first = next(lines, None)
    if first is None:
        return
    if "{" in first[1]:
        for number, line in chain([first], lines):
            yield f"line {number}", parse_json(line, path, number)
    else:
        yield from csv_rows(path, chain([first], lines))


def _parquet_rows(path: StrPath) -> Iterator[tuple[str, Row]]:
    try:
        with Path(path).open("rb") as file:
            table = pyarrow("parquet").ParquetFile(file)
            if stored_version(table.schema_arrow) not in (None, str(FORMAT_VERSION)):
                raise InputError(f"{path}: is in a newer format; upgrade acmotion")
            rows = chain.from_iterable(
                batch.to_pylist() for batch in table.iter_batches(BATCH_ROWS)
            )
            for number, flat in enumerate(rows, start=1):
                events = decoded(flat.get("events"))
                yield f"row {number}", format.nested(flat | {"events": events})
    except (pyarrow().ArrowException, OSError) as error:
        raise InputError(f"{path}: the Parquet file is damaged ({error})") from None


def _standard_row(row: dict[str, object]) -> Row:
    standard = {}
    for name, read in READERS.items():
        if name not in row:
            raise FieldError("this field is missing; is the file a scenario's trace?", name)
        try:
            standard[name] = read(row[name])
        except InputError as error:
            raise FieldError(str(error), name) from None
    return standard


def _real(value: object) -> float:
    """A number that has gone wrong is a difference to show, not a reason to refuse the trace."""
    if value is not None and (isinstance(value, bool) or not isinstance(value, int | float)):
        raise expected("a number", value)
    return float(value) if value is not None and abs(value) <= LARGEST_F32 else nan


def _vector(value: object) -> list[float]:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise expected("a list of 3 numbers", value)
    return [_real(component) for component in value]


def _id(value: object) -> str | None:
    return None if value is None else hex_id(read_id(value))


def _motion(value: object) -> str | None:
    if value is None:
        return None
    name = Text().read(value).strip()
    if command := command_named(name):
        return command_name(command)
    return command_name(read_id(name)) if HEX_ID.fullmatch(name) else name


def _events(value: object) -> list[Row]:
    if not isinstance(value, list | tuple):
        raise expected("a list", value)
    return [
        {name: _event_value(name, member) for name, member in folded_keys(event).items()}
        for event in value
    ]


def _event_value(name: str, value: object) -> object:
    if isinstance(value, list | dict):
        raise expected(f"a word or a number as an event's {name}", value)
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return _motion(value) if name == "motion" else HOOKS_BY_FOLDED_NAME.get(word, word)


READERS: dict[str, Callable[[object], Any]] = {
    "tick": COUNT.read,
    "entity": read_entity_id,
    "cell": _id,
    "origin": _vector,
    "heading": _real,
    "contact": Flag().read,
    "on_walkable": Flag().read,
    "velocity": _vector,
    "style": _motion,
    "substate": _motion,
    "animation": _id,
    "frame": _real,
    "queued_animations": COUNT.read,
    "pending_motions": COUNT.read,
    "events": _events,
}
