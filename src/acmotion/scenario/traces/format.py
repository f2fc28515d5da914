"""The rows of a trace, nested for people and JSON Lines, and flat for the rest."""

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from typing import Any

from acmotion.errors import InputError
from acmotion.export.schema import Column, Schema, Type
from acmotion.support.text import not_among

Row = dict[str, Any]
FlatRow = Sequence[Any]  # a value for each column of FLAT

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

KEY_FIELDS = ("tick", "entity")  # These say which row it is, so they are always compared.
FLAT = Schema(
    TABLE_NAME,
    [
        Column(column, Type.FLOAT, part_of=name) if name in VECTOR_COLUMNS else Column(name, type)
        for name, type in FIELDS.items()
        for column in VECTOR_COLUMNS.get(name, (name,))
    ],
)
COLUMN_INDEX = {column.name: index for index, column in enumerate(FLAT.columns)}
# Where each field is in a flat row.
PLACES: dict[str, int | slice] = {
    name: slice(COLUMN_INDEX[parts[0]], COLUMN_INDEX[parts[-1]] + 1)
    if (parts := VECTOR_COLUMNS.get(name))
    else COLUMN_INDEX[name]
    for name in FIELDS
}


def chosen_fields(
    fields: str | Iterable[str] | None = None, ignore: str | Iterable[str] | None = None
) -> tuple[str, ...]:
    """Read the names as users give them. A text may hold several, between commas or spaces."""
    wanted, unwanted = _names(fields), _names(ignore)
    if keys := unwanted.intersection(KEY_FIELDS):
        raise InputError(f"`{min(keys)}` cannot be ignored, as it says which row is which")
    if fields is not None and not wanted:
        raise InputError(f"name at least one field, from {', '.join(FIELDS)}")
    kept = (wanted or set(FIELDS)) - unwanted
    if not kept:
        raise InputError("every field that is asked for is also ignored")
    return tuple(name for name in FIELDS if name in kept or name in KEY_FIELDS)


def _names(given: str | Iterable[str] | None) -> set[str]:
    text = given if isinstance(given, str) else ",".join(given or ())
    names = set(text.lower().replace("-", "_").replace(",", " ").split())
    for name in sorted(names.difference(FIELDS)):
        column = FLAT.columns[COLUMN_INDEX[name]] if name in COLUMN_INDEX else None
        problem = f"{name!r} is part of {column.part_of!r}" if column else not_among(name, FIELDS)
        raise InputError(f"the field {problem}")
    return names


def blank_row() -> list[Any]:
    """A field that is not compared keeps these values, which agree with one another."""
    return [0.0] * len(FLAT.columns)


def row_of(flat: FlatRow, fields: Collection[str]) -> Row:
    values = deepcopy(list(flat))  # Flat rows share their lists of events.
    return {name: values[PLACES[name]] for name in fields}


def nested(flat: Row) -> Row:
    """Gather the columns of each vector, where they are all there."""
    return flat | {
        name: [flat[column] for column in columns]
        for name, columns in VECTOR_COLUMNS.items()
        if all(column in flat for column in columns)
    }
