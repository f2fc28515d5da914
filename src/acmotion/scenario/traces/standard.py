"""A trace's values, as any engine may spell them, brought to one spelling."""

from collections.abc import Callable, Collection
from typing import Any

from acmotion.core.content.animation import HOOK_NAMES
from acmotion.core.content.commands import command_name, command_named
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.errors import InputError
from acmotion.export.schema import Column
from acmotion.scenario.format.fields import FieldError, Flag, Number, Text, expected, folded_keys
from acmotion.scenario.format.values import read_entity_id, read_id
from acmotion.scenario.traces.format import KEY_FIELDS, PLACES, FlatRow, Row, blank_row
from acmotion.support.values import HEX_ID, hex_id

HOOKS_BY_FOLDED_NAME = {name.lower(): name for name in HOOK_NAMES}
COUNT = Number(0, 0xFFFFFFFF, whole=True)


def standard_row(row: object, fields: Collection[str], place: str) -> FlatRow:
    """Only these fields need be there. `place` locates the row in an error."""
    flat = blank_row()
    try:
        members = folded_keys(row)
        for name in fields:
            if name not in members:
                raise FieldError(f"this field is missing; {_advice(members, fields)}", name)
            try:
                flat[PLACES[name]] = READERS[name](members[name])
            except InputError as error:
                raise FieldError(str(error), name) from None
    except FieldError as error:
        raise InputError(f"{place}: {error}") from None
    return tuple(flat)


def _advice(members: Collection[str], fields: Collection[str]) -> str:
    present = [name for name in fields if name in members and name not in KEY_FIELDS]
    if not present or any(name not in members for name in KEY_FIELDS):
        return "is the file a scenario's trace?"
    return f"to compare only what it has, give --fields {','.join(present)}"


def real(value: object) -> float:
    """A number that has gone wrong is a difference to show, not a reason to refuse the trace."""
    if value is not None and (isinstance(value, bool) or not isinstance(value, int | float)):
        raise expected("a number", value)
    # Rows that held the very same NaN would be equal, so each is a new one.
    return float(value) if value is not None and abs(value) <= LARGEST_F32 else float("nan")


def _vector(value: object) -> list[float]:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise expected("a list of 3 numbers", value)
    return [real(component) for component in value]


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
    "heading": real,
    "contact": Flag().read,
    "on_walkable": Flag().read,
    "velocity": _vector,
    "style": _motion,
    "substate": _motion,
    "animation": _id,
    "frame": real,
    "queued_animations": COUNT.read,
    "pending_motions": COUNT.read,
    "events": _events,
}


def column_reader(column: Column) -> Callable[[object], Any]:
    return real if column.part_of else READERS[column.name]
