"""The rows of a trace in a Parquet file."""

from collections.abc import Collection, Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

from acmotion.core.space.scalars import LARGEST_F32
from acmotion.errors import InputError
from acmotion.export.arrow import pyarrow, stored_version
from acmotion.export.schema import BATCH_ROWS, FORMAT_VERSION, Column, Type
from acmotion.scenario.traces.csv_rows import decoded
from acmotion.scenario.traces.format import FLAT, FlatRow, blank_row, nested
from acmotion.scenario.traces.standard import column_reader, real, standard_row
from acmotion.support.files import StrPath

PARQUET_MAGIC = b"PAR1"


def is_parquet(path: Path) -> bool:
    if not path.is_file():  # Looking at a pipe's first bytes would use them up.
        return False
    with path.open("rb") as file:
        return file.read(len(PARQUET_MAGIC)) == PARQUET_MAGIC


def parquet_rows(path: StrPath, fields: Collection[str]) -> Iterator[FlatRow]:
    try:
        with Path(path).open("rb") as file:
            table = pyarrow("parquet").ParquetFile(file)
            if stored_version(table.schema_arrow) not in (None, str(FORMAT_VERSION)):
                raise InputError(f"{path}: is in a newer format; upgrade acmotion")
            done = 0
            for batch in table.iter_batches(BATCH_ROWS, use_threads=False):
                yield from _by_columns(batch, fields) or _by_rows(batch, fields, path, done)
                done += len(batch)
    except (pyarrow().ArrowException, OSError) as error:
        raise InputError(f"{path}: the Parquet file is damaged ({error})") from None


def _by_rows(batch: Any, fields: Collection[str], path: StrPath, done: int) -> Iterator[FlatRow]:
    for number, flat in enumerate(batch.to_pylist(), start=done + 1):
        if "events" in flat:
            flat["events"] = decoded(flat["events"])
        yield standard_row(nested(flat), fields, f"{path}: row {number}")


def _by_columns(batch: Any, fields: Collection[str]) -> Iterator[FlatRow] | None:
    """None unless every wanted column is there, plain and sound."""
    try:
        columns = [
            _standard_column(column, batch[column.name])
            if (column.part_of or column.name) in fields
            else repeat(blank)
            for column, blank in zip(FLAT.columns, blank_row(), strict=True)
        ]
    except (InputError, KeyError, pyarrow().ArrowNotImplementedError):
        return None
    return zip(*columns, strict=False)


def _standard_column(column: Column, array: Any) -> Iterable[Any]:
    if column.type is Type.FLOAT:
        if array.type != "float64" or array.null_count:
            return list(map(real, array.to_pylist()))
        numbers = _items(array, "d")
        return numbers if sum(map(abs, numbers)) <= LARGEST_F32 else map(real, numbers)
    plain = array.dictionary_decode() if pyarrow().types.is_dictionary(array.type) else array
    coded = plain.dictionary_encode(null_encoding="encode")
    distinct = coded.dictionary.to_pylist()
    values = map(decoded, distinct) if column.type is Type.JSON else distinct
    return map(list(map(column_reader(column), values)).__getitem__, _items(coded.indices, "i"))


def _items(array: Any, format: str) -> list[Any]:
    """The numbers of an array with no nulls. `to_pylist` takes many times as long."""
    view: Any = memoryview(array.buffers()[1])
    size = array.type.byte_width
    numbers: list[Any] = (
        view[array.offset * size : (array.offset + len(array)) * size].cast(format).tolist()
    )
    return numbers
