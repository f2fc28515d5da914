"""Batches as lines of CSV or JSON. Columns of packed numbers take a faster way, in the core."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import isfinite
from typing import Any

from acmotion.core.columns.line_writer import Cells, CodedCells, FloatCells, IntegerCells, lines_of
from acmotion.export.schema import BATCH_ROWS, Batch, Column, Schema, Type, bytes_of
from acmotion.support.json_text import compact_json
from acmotion.support.text import spreadsheet_text


@dataclass(frozen=True)
class Dialect:
    missing: str
    text: Callable[[str], str]
    json: Callable[[str], str]  # This makes a cell from JSON text.
    header: Callable[[list[str]], str]  # This makes the header from the column names.
    # This gives the text before each column's cell, and then the text that ends a line.
    leads: Callable[[Sequence[Column]], list[str]]


_remembered = lru_cache(4096)  # Each batch of a table has much the same texts as the last.


@_remembered
def _csv_text(text: str) -> str:
    text = spreadsheet_text(text)
    # Semicolons are quoted too: a spreadsheet splits at them where the decimal mark is a comma.
    return '"' + text.replace('"', '""') + '"' if any(c in text for c in ',;"') else text


def _json_leads(columns: Sequence[Column]) -> list[str]:
    leads: list[str] = []
    open_list = None
    for column in columns:
        if open_list and column.part_of == open_list:
            leads.append(",")
            continue
        key = compact_json(column.part_of or column.name)
        before = "]," if open_list else "," if leads else "{"
        open_list = column.part_of
        leads.append(f"{before}{key}:{'[' if open_list else ''}")
    return [*leads, "]}\n" if open_list else "}\n"]


CSV = Dialect(
    missing="",
    text=_csv_text,
    json=_csv_text,
    header=lambda names: ",".join(map(_csv_text, names)) + "\n",
    leads=lambda columns: ["", *"," * (len(columns) - 1), "\n"],
)
JSON_LINES = Dialect(
    missing="null",
    text=_remembered(compact_json),
    json=str,
    header=lambda names: "",
    leads=_json_leads,
)


def header(schema: Schema, dialect: Dialect) -> str:
    return dialect.header([column.name for column in schema.columns])


def lines(schema: Schema, batch: Batch, dialect: Dialect) -> Iterator[bytes]:
    """Yield a batch's text, as UTF-8, in pieces of bounded size."""
    is_packed = all(map(Column.is_packed, schema.columns, batch))
    write = _packed_lines if is_packed else _listed_lines
    for start in range(0, schema.row_count(batch), BATCH_ROWS):
        piece = [values[start : start + BATCH_ROWS] for values in batch]
        yield write(schema.columns, piece, dialect)


def _packed_lines(columns: Sequence[Column], batch: Batch, dialect: Dialect) -> bytes:
    def cells(column: Column, lead: str, data: bytes) -> Cells:
        if column.type is Type.FLOAT:
            return FloatCells(lead, data, column.decimals, dialect.missing)
        if column.type is Type.INTEGER:
            return IntegerCells(lead, data)
        return CodedCells(data, lambda code: lead + _word(column, dialect, code))

    *leads, line_end = dialect.leads(columns)
    return lines_of(list(map(cells, columns, leads, map(bytes_of, batch))), line_end)


def _listed_lines(columns: Sequence[Column], batch: Batch, dialect: Dialect) -> bytes:
    """A row is one call of a template, which keeps it fast."""
    fields, cells = zip(*map(partial(_prepare, dialect), columns, batch), strict=True)
    leads = [lead.replace("{", "{{").replace("}", "}}") for lead in dialect.leads(columns)]
    template = "".join(map(str.__add__, leads, [*fields, ""]))
    return "".join(map(template.format, *cells)).encode()


def _prepare(dialect: Dialect, column: Column, values: Sequence[Any]) -> tuple[str, Iterable[Any]]:
    """Return a column's field in the row template, and the values that go there."""
    if column.type is Type.JSON and column.label is None:
        return "{}", (
            dialect.missing if value is None else dialect.json(compact_json(value))
            for value in values
        )
    if column.type in (Type.TEXT, Type.BOOLEAN, Type.JSON):
        cells = {value: _word(column, dialect, value) for value in set(values)}
        return "{}", map(cells.__getitem__, values)
    field = "{}" if column.decimals is None else f"{{:z.{column.decimals}f}}"
    if _all_finite(values):
        return field, values
    return "{}", (
        field.format(value) if value is not None and isfinite(value) else dialect.missing
        for value in values
    )


def _word(column: Column, dialect: Dialect, value: Any) -> str:
    if column.type is Type.BOOLEAN and value is not None:
        return "true" if value else "false"
    text = column.text_of(value)
    if text is None:
        return dialect.missing
    return dialect.json(text) if column.type is Type.JSON else dialect.text(text)


def _all_finite(values: Sequence[Any]) -> bool:
    try:
        return isfinite(sum(values))
    except TypeError:  # One of the values is None.
        return False
