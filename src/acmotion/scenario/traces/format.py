"""The rows of a trace, nested for JSON Lines and flat for CSV and Parquet."""

from collections.abc import Iterable, Iterator
from typing import Any

from acmotion.export.schema import Column, Schema, Type
from acmotion.export.tables import Format, table_format, write_table
from acmotion.support.files import StrPath

Row = dict[str, Any]

TABLE_NAME = "scenario_trace"
FIELDS = {
    "tick": Type.INTEGER,
    "entity": Type.INTEGER,
    "cell": Type.TEXT,
    "origin": Type.JSON,
    "heading": Type.FLOAT,
    "contact": Type.BOOLEAN,
    "on_walkable": Type.BOOLEAN,
    "velocity": Type.JSON,
    "style": Type.TEXT,
    "substate": Type.TEXT,
    "animation": Type.TEXT,
    "frame": Type.FLOAT,
    "queued_animations": Type.INTEGER,
    "pending_motions": Type.INTEGER,
    "events": Type.JSON,
}
VECTOR_COLUMNS = {"origin": ("x", "y", "z"), "velocity": ("velocity_x", "velocity_y", "velocity_z")}

NESTED = Schema(TABLE_NAME, [Column(name, type) for name, type in FIELDS.items()])
FLAT = Schema(
    TABLE_NAME,
    [
        Column(column, Type.FLOAT if name in VECTOR_COLUMNS else type)
        for name, type in FIELDS.items()
        for column in VECTOR_COLUMNS.get(name, (name,))
    ],
)


def write_trace(path: StrPath, rows: Iterable[Row]) -> int:
    if table_format(path) is Format.JSON_LINES:
        return write_table(path, NESTED, NESTED.batches(rows))
    return write_table(path, FLAT, FLAT.batches(flattened(rows)))


def flattened(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        flat = dict(row)
        for name, columns in VECTOR_COLUMNS.items():
            flat.update(zip(columns, flat.pop(name), strict=True))
        yield flat


def nested(flat: Row) -> Row:
    """Gather the columns of each vector, where they are all there."""
    return flat | {
        name: [flat[column] for column in columns]
        for name, columns in VECTOR_COLUMNS.items()
        if all(column in flat for column in columns)
    }
