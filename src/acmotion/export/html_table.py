"""The first rows of a table as HTML, for a notebook."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice
from typing import Any

from acmotion.export.schema import Batch, Column, Schema, Type
from acmotion.support.text import counted, printable

SHOWN_ROWS = 10
SHOWN_DECIMALS = 3


def first_rows(
    schema: Schema, batches: Iterator[Batch], total: int | None = None, most: int = SHOWN_ROWS
) -> str:
    """`total` counts the rows, if that is known without reading them all."""
    rows = list(islice((row for batch in batches for row in zip(*batch, strict=True)), most + 1))
    body = (_row("td", map(_cell, schema.columns, row)) for row in rows[:most])
    if len(rows) <= most:
        note = counted(len(rows), "row")
    else:
        note = f"The first {most} rows" + ("" if total is None else f" of {total:,}")
    head = _row("th", (column.name for column in schema.columns))
    return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>{paragraph(note)}"


def paragraph(text: str) -> str:
    return f"<p>{_inert(text)}</p>"


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_inert(cell)}</{tag}>' for cell in cells)}</tr>"


def _inert(text: str) -> str:
    """A notebook takes the text between two dollar signs of one element for mathematics."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def _cell(column: Column, value: Any) -> str:
    shown = column.text_of(value)
    if shown is None:
        return ""
    if column.type is Type.FLOAT:
        return f"{value:z.{SHOWN_DECIMALS}f}"
    return str(bool(value) if column.type is Type.BOOLEAN else shown)
