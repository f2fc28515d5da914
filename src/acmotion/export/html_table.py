"""The first rows of a table as HTML, for a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import islice
from typing import Any

from acmotion.export.schema import Batch, Column, Schema, Type
from acmotion.support.text import counted, printable

SHOWN_ROWS = 10
SHOWN_DECIMALS = 3


def first_rows(
    schema: Schema,
    batches: Iterator[Batch],
    *,
    names: Sequence[str] = (),
    total: int | None = None,
    most: int = SHOWN_ROWS,
) -> str:
    """`names` picks some of the columns. `total` counts the rows, if that is known."""
    columns = {column.name: (index, column) for index, column in enumerate(schema.columns)}
    shown = [columns[name] for name in names or columns]
    rows = list(islice((row for batch in batches for row in zip(*batch, strict=True)), most + 1))
    body = (_row("td", (_cell(each, row[index]) for index, each in shown)) for row in rows[:most])
    if len(rows) <= most:
        note = counted(len(rows), "row")
    else:
        note = f"The first {most} rows" + ("" if total is None else f" of {total:,}")
    head = _row("th", names or columns)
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
