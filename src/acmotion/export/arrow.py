"""Batches as Arrow tables and Parquet files. PyArrow is an extra, imported on first use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import isfinite
from typing import Any, BinaryIO

from acmotion.core.columns.arrow_buffers import finite_bitmap, nonzero_bitmap, string_buffers
from acmotion.core.columns.labels import Labels
from acmotion.export.schema import FORMAT_VERSION, Batch, Column, Schema, Type, bytes_of
from acmotion.support.extras import needed
from acmotion.support.json_text import compact_json

VERSION_KEY = "acmotion.format"
COMPRESSION = "zstd"
ROW_GROUP_ROWS = 65_536
PIECES_PER_ROW_GROUP = 1024  # This bounds memory when the batches are tiny.
ARROW_TYPES = {
    Type.INTEGER: "int64",
    Type.FLOAT: "float64",
    Type.BOOLEAN: "bool",
    Type.TEXT: "string",
    Type.JSON: "string",
    Type.TIMESTAMP: "timestamp[us]",
}


def pyarrow(module: str = "") -> Any:
    """Import `pyarrow`, or one of its modules, or say how to install it."""
    return needed(
        f"pyarrow.{module}" if module else "pyarrow",
        "Parquet and Arrow need the parquet extra, which is `pip install pyarrow`. "
        "CSV and JSON Lines work without it.",
    )


def to_arrow(schema: Schema, batches: Iterable[Batch]) -> Any:
    """Return a `pyarrow.Table` with the columns and values that a Parquet file would have."""
    fields = arrow_schema(schema)
    pieces = [_record_batch(schema, fields, batch) for batch in batches]
    return pyarrow().Table.from_batches(pieces, fields)


def batch_reader(schema: Schema, batches: Iterable[Batch]) -> Any:
    """The same as a `pyarrow.RecordBatchReader`, which takes each batch only as it is read."""
    fields = arrow_schema(schema)
    pieces = (_record_batch(schema, fields, batch) for batch in batches)
    return pyarrow().RecordBatchReader.from_batches(fields, pieces)


def arrow_schema(schema: Schema) -> Any:
    return pyarrow().schema(
        [(column.name, ARROW_TYPES[column.type]) for column in schema.columns],
        metadata={
            VERSION_KEY: str(FORMAT_VERSION),
            "acmotion.table": schema.name,
            **schema.metadata,
        },
    )


def stored_version(fields: Any) -> str | None:
    """The format version in an Arrow schema, or None if we did not write it."""
    version: bytes | None = (fields.metadata or {}).get(VERSION_KEY.encode())
    return None if version is None else version.decode(errors="replace")


@contextmanager
def parquet_writer(file: BinaryIO, schema: Schema) -> Iterator[Callable[[Batch], None]]:
    fields = arrow_schema(schema)
    repetitive = [column.name for column in schema.columns if column.type is not Type.FLOAT]
    waiting: list[Any] = []

    def flush() -> None:
        writer.write_table(pyarrow().Table.from_batches(waiting, fields))
        waiting.clear()

    def write(batch: Batch) -> None:
        if schema.row_count(batch):
            waiting.append(_record_batch(schema, fields, batch))
        if len(waiting) >= PIECES_PER_ROW_GROUP or sum(map(len, waiting)) >= ROW_GROUP_ROWS:
            flush()

    pool = pyarrow().system_memory_pool()  # Arrow's own takes 20 MB more, and longer to start.
    with pyarrow("parquet").ParquetWriter(
        file, fields, compression=COMPRESSION, use_dictionary=repetitive, memory_pool=pool
    ) as writer:
        yield write
        if waiting:
            flush()


def _record_batch(schema: Schema, fields: Any, batch: Batch) -> Any:
    arrays = [_array(column, values) for column, values in zip(schema.columns, batch, strict=True)]
    return pyarrow().RecordBatch.from_arrays(arrays, schema=fields)


def _array(column: Column, values: Sequence[Any]) -> Any:
    """Packed values need neither `pyarrow.compute` nor pandas, which are slow to import."""
    arrow = pyarrow()
    type = arrow.type_for_alias(ARROW_TYPES[column.type])
    if not column.is_packed(values):
        return arrow.array(_listed(column, values), type)
    plain = _buffers(column, bytes_of(values))
    buffers = [None if each is None else arrow.py_buffer(each) for each in plain]
    return arrow.Array.from_buffers(type, len(values), buffers)


def _buffers(column: Column, data: bytes) -> Sequence[bytes | None]:
    """The first says which values are present."""
    if column.label is not None:
        return string_buffers(data, Labels(column.label))
    if column.type is Type.BOOLEAN:
        return None, nonzero_bitmap(data)
    return finite_bitmap(data) if column.type is Type.FLOAT else None, data


def _listed(column: Column, values: Sequence[Any]) -> list[Any]:
    if column.label is not None:
        texts = {code: column.text_of(code) for code in set(values)}
        return [texts[code] for code in values]
    if column.type is Type.FLOAT:
        return [value if value is not None and isfinite(value) else None for value in values]
    if column.type in (Type.BOOLEAN, Type.JSON):
        plain = bool if column.type is Type.BOOLEAN else compact_json
        return [None if value is None else plain(value) for value in values]
    return list(values)
