"""Batches as lines of CSV or JSON. A row is one call of a template, which keeps it fast."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any

from acmotion.export.schema import BATCH_ROWS, Batch, Column, Schema, Type
from acmotion.support.json_text import compact_json
from acmotion.support.text import spreadsheet_text


@dataclass(frozen=True)
class Dialect:
    missing: str
    text: Callable[[str], str]
    nested: Callable[[Any], str]
    header: Callable[[list[str]], str]  # This makes the header from the column names.
    # This makes a row's template from the column names and their format fields.
    template: Callable[[list[str], list[str]], str]


def _csv_text(text: str) -> str:
    text = spreadsheet_text(text)
    # Semicolons are quoted too: a spreadsheet splits at them where the decimal mark is a comma.
    return '"' + text.replace('"', '""') + '"' if any(c in text for c in ',;"') else text


def _json_template(names: list[str], fields: list[str]) -> str:
    keys = (compact_json(name).replace("{", "{{").replace("}", "}}") for name in names)
    return "{{" + ",".join(map("{}:{}".format, keys, fields)) + "}}\n"


CSV = Dialect(
    missing="",
    text=_csv_text,
    nested=lambda value: _csv_text(compact_json(value)),
    header=lambda names: ",".join(map(_csv_text, names)) + "\n",
    template=lambda names, fields: ",".join(fields) + "\n",
)
JSON_LINES = Dialect(
    missing="null",
    text=compact_json,
    nested=compact_json,
    header=lambda names: "",
    template=_json_template,
)


def header(schema: Schema, dialect: Dialect) -> str:
    return dialect.header([column.name for column in schema.columns])


def lines(schema: Schema, batch: Batch, dialect: Dialect) -> Iterator[str]:
    """Yield a batch's text in pieces of bounded size."""
    names = [column.name for column in schema.columns]
    for start in range(0, schema.row_count(batch), BATCH_ROWS):
        prepared = [
            _prepare(column, values[start : start + BATCH_ROWS], dialect)
            for column, values in zip(schema.columns, batch, strict=True)
        ]
        template = dialect.template(names, [field for field, _ in prepared])
        yield "".join(map(template.format, *(cells for _, cells in prepared)))


def _prepare(column: Column, values: Sequence[Any], dialect: Dialect) -> tuple[str, Iterable[Any]]:
    """Return a column's field in the row template, and the values that go there."""
    if column.type is Type.JSON:
        return "{}", (dialect.missing if v is None else dialect.nested(v) for v in values)
    if column.type in (Type.TEXT, Type.BOOLEAN):
        cells = {value: _word(column, value, dialect) for value in set(values)}
        return "{}", map(cells.__getitem__, values)
    field = "{}" if column.decimals is None else f"{{:z.{column.decimals}f}}"
    if _all_finite(values):
        return field, values
    return "{}", (
        field.format(value) if value is not None and isfinite(value) else dialect.missing
        for value in values
    )


def _word(column: Column, value: Any, dialect: Dialect) -> str:
    if column.type is Type.BOOLEAN and value is not None:
        return "true" if value else "false"
    text = column.text_of(value)
    return dialect.missing if text is None else dialect.text(text)


def _all_finite(values: Sequence[Any]) -> bool:
    try:
        return isfinite(sum(values))
    except TypeError:  # One of the values is None.
        return False
