"""Batches as Arrow tables and Parquet files. PyArrow is an extra, imported on first use."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, BinaryIO

from acmotion.export.schema import FORMAT_VERSION, Batch, Column, Schema, Type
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

    with pyarrow("parquet").ParquetWriter(
        file, fields, compression=COMPRESSION, use_dictionary=repetitive
    ) as writer:
        yield write
        if waiting:
            flush()


def _record_batch(schema: Schema, fields: Any, batch: Batch) -> Any:
    arrays = [_array(column, values) for column, values in zip(schema.columns, batch, strict=True)]
    return pyarrow().RecordBatch.from_arrays(arrays, schema=fields)


def _array(column: Column, values: Sequence[Any]) -> Any:
    if column.type is Type.JSON and column.label is None:
        values = [None if value is None else compact_json(value) for value in values]
    plain = _copy(values)
    if column.label is not None:
        coded = plain.dictionary_encode()
        labels = [column.text_of(code) for code in coded.dictionary.to_pylist()]
        return _strings(labels).take(coded.indices)
    typed = plain.cast(ARROW_TYPES[column.type])
    if column.type is Type.FLOAT:
        compute = pyarrow("compute")
        is_finite = compute.is_finite(typed)
        return compute.if_else(is_finite, typed, None) if is_finite.false_count else typed
    return typed


def _strings(texts: list[str | None]) -> Any:
    """`pyarrow.array` would import pandas, which takes longer than writing most tables."""
    encoded = [(text or "").encode() for text in texts]
    present = sum(1 << index for index, text in enumerate(texts) if text is not None)
    buffers = (
        present.to_bytes(len(texts) // 8 + 1, "little"),
        array("i", accumulate(map(len, encoded), initial=0)),
        b"".join(encoded),
    )
    arrow = pyarrow()
    return arrow.Array.from_buffers(arrow.string(), len(texts), list(map(arrow.py_buffer, buffers)))


def _copy(values: Sequence[Any]) -> Any:
    """A buffer is copied whole, without making a Python object of each number."""
    arrow = pyarrow()
    if not isinstance(values, array | memoryview):
        return arrow.array(values)
    view = memoryview(values)
    family = "float" if view.format in "fd" else "int" if view.format.islower() else "uint"
    item_type = arrow.type_for_alias(f"{family}{8 * view.itemsize}")
    return arrow.Array.from_buffers(item_type, len(view), [None, arrow.py_buffer(view.tobytes())])
