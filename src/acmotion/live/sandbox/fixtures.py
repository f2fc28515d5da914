"""The things in the sandbox that stay put: a fence with a door, two portals and a lifestone."""

from dataclasses import dataclass

from acmotion.core.content.commands import NON_COMBAT, OFF, ON
from acmotion.core.content.flags import ETHEREAL, HAS_PHYSICS_BSP, REPORT_COLLISIONS, STATIC
from acmotion.core.inbound.creation import DOOR_FLAG, PORTAL_FLAG
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.states import InterpretedState
from acmotion.gamedata.nominal.content import FIXED_TABLE
from acmotion.live.sandbox.places import PLACES
from acmotion.values.position import Position

# The proving ground has no models of such things, so these stand for them.
WALL_MODEL = 0x01000030  # It is 10 m long, from west to east.
PILLAR_SETUP = 0x02000020
BOULDER_SETUP = 0x02000021

LIFESTONE_FLAG = 0x4000
MISCELLANEOUS_ITEM_TYPE = 0x80
DEFAULT_USE_RADIUS_M = 0.6


@dataclass(frozen=True)
class Fixture:
    name: str
    place: Position
    setup: int
    physics_state: int = REPORT_COLLISIONS
    object_flags: int = 0
    use_radius: float = DEFAULT_USE_RADIUS_M
    motion_table: int | None = None
    destination: Position | None = None  # Only a portal has one.


def door_movement(is_open: bool) -> InterpretedMovement:
    return InterpretedMovement(InterpretedState(NON_COMBAT, ON if is_open else OFF))


def _portal(name: str, place: Position, destination: Position) -> Fixture:
    state = ETHEREAL | REPORT_COLLISIONS
    return Fixture(name, place, PILLAR_SETUP, state, PORTAL_FLAG, destination=destination)


_GATEWAY = PLACES["door"].moved(north=4)

# Those outdoors are in a corner that nothing else uses, over 96 m from the start.
FIXTURES = (
    Fixture("Door", _GATEWAY, PILLAR_SETUP, REPORT_COLLISIONS, DOOR_FLAG, 2.0, FIXED_TABLE),
    Fixture("Fence", _GATEWAY.moved(east=-5.8), WALL_MODEL, STATIC | HAS_PHYSICS_BSP),
    Fixture("Fence", _GATEWAY.moved(east=5.8), WALL_MODEL, STATIC | HAS_PHYSICS_BSP),
    _portal("Dungeon Portal", PLACES["portal"].moved(north=4), PLACES["dungeon"]),
    _portal("Surface Portal", Position(0x01F00100, (16.3, -56.3, 0)), PLACES["portal"]),
    Fixture(
        "Lifestone", PLACES["lifestone"].moved(east=4), BOULDER_SETUP, object_flags=LIFESTONE_FLAG
    ),
)
