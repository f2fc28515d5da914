"""The game's own values in a scenario: ids, motions, vectors and positions, with their limits."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from acmotion.core.content.commands import STYLE_BIT, command_name, command_named, command_names
from acmotion.core.space.cells import is_valid_cell
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import upright
from acmotion.core.space.vector import Vec
from acmotion.scenario.format.fields import (
    FieldError,
    Flag,
    JsonSchema,
    ListOf,
    Number,
    Parsed,
    Record,
    expected,
    unknown,
)
from acmotion.support.places import parse_loc
from acmotion.support.values import hex_id, parse_id, parse_motion
from acmotion.values import checks
from acmotion.values.position import Position as PublicPosition
from acmotion.values.position import core_position

STANCE_NAMES = [name for name in command_names()[1:] if command_named(name) & STYLE_BIT]
LOC_EXAMPLE = "0xA9B40025 [100.0 100.0 100.005] 1 0 0 0"
ENTITY_NUMBER = Number(1, 0xFFFFFFFF, whole=True)
HEADING = Number(*checks.HEADING)
ORIGIN = ListOf(Number(*checks.COORDINATE_M), 3, 3)


def _text_or_integer(value: object, example: str) -> str | int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, (str, int)):
        raise expected(example, value)
    return value


_id_in = lru_cache(1024)(parse_id)  # A large scenario names the same cells over and over.


def read_id(value: object) -> int:
    if type(value) is str:
        return _id_in(value)
    return parse_id(_text_or_integer(value, 'an id such as "0x02000001"'))


def read_entity_id(value: object) -> int:
    """A number, or an object's id as a capture shows it. A shorter text could mean either."""
    if type(value) is int and ENTITY_NUMBER.low <= value <= ENTITY_NUMBER.high:
        return value
    is_hex = isinstance(value, str) and (value.lower().startswith("0x") or len(value) == 8)
    return int(ENTITY_NUMBER.read(read_id(value) if is_hex else value))


def _read_motion(value: object) -> int:
    return parse_motion(_text_or_integer(value, 'a motion such as "WalkForward"'))


def _read_stance(value: object) -> int:
    if isinstance(value, str) and value.isalpha() and not command_named(value):
        raise FieldError(unknown("stance", value, STANCE_NAMES))
    stance = _read_motion(value)
    if not stance & STYLE_BIT:
        raise FieldError(f"{command_name(stance)} is not a stance, as NonCombat is")
    return stance


def _read_position(value: object) -> Position:
    if isinstance(value, (PublicPosition, str)):
        position = parse_loc(value) if isinstance(value, str) else core_position(value)
        ORIGIN.read(position.origin)
        return position
    place = PLACE.read(value)
    if not is_valid_cell(place.cell):
        raise FieldError(f"there is no cell {hex_id(place.cell)}", "cell")
    return Position(place.cell, place.origin, upright(place.heading))


def _describe_position(definitions: JsonSchema) -> JsonSchema:
    line = {"description": "A /loc line.", "type": "string", "examples": [LOC_EXAMPLE]}
    return {"oneOf": [PLACE.schema(definitions), line]}


HEX_SCHEMA = {"type": "string", "pattern": "^(0[xX])?[0-9a-fA-F]{1,8}$"}
ID = Parsed("id", read_id, lambda _: HEX_SCHEMA)
ENTITY_ID = Parsed(
    "entity_id", read_entity_id, lambda found: {"oneOf": [ENTITY_NUMBER.schema(found), HEX_SCHEMA]}
)
MOTION = Parsed("motion", _read_motion, lambda _: {"enum": command_names()})
STANCE = Parsed("stance", _read_stance, lambda _: {"enum": STANCE_NAMES})

Bool = Annotated[bool, Flag()]
Id = Annotated[int, ID]
EntityId = Annotated[int, ENTITY_ID]
Motion = Annotated[int, MOTION]
Stance = Annotated[int, STANCE]
Heading = Annotated[float, HEADING, "Degrees clockwise from north."]
Speed = Annotated[float, Number(*checks.SPEED), "A multiple of the motion's own pace."]
RunRate = Annotated[float, Number(*checks.RUN_RATE)]
Distance = Annotated[float, Number(*checks.DISTANCE_M), "Metres."]
Rate = Annotated[Vec, ListOf(Number(*checks.VELOCITY), 3, 3), "World axes, m/s or rad/s."]
Where = Annotated[Position, Parsed("position", _read_position, _describe_position)]


@dataclass
class Place:
    """A cell, a point and a heading."""

    cell: Id
    origin: Annotated[Vec, ORIGIN, "Metres from the landblock's south-west corner."]
    heading: Heading = 0.0


PLACE = Record(Place)
