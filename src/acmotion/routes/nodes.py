"""One step of a route: a place to go to, or something to do."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self, TypeVar

from acmotion.core.space.cells import world_point
from acmotion.core.space.vector import Vec
from acmotion.errors import InputError
from acmotion.support.places import MAP_ORIGIN, METRES_PER_MAP_UNIT
from acmotion.support.text import not_among
from acmotion.values.position import Position, core_position

Kind = TypeVar("Kind", bound=StrEnum)

PORTAL_CLASS = 14
LONGEST_LEG_M = 1500.0  # A point that is further on than this is taken to be behind a portal.


class RouteKind(StrEnum):
    """In the order of their numbers in a file, from 1."""

    CIRCULAR = "circular"
    LINEAR = "linear"
    FOLLOW = "follow"
    ONCE = "once"


class RouteNodeKind(StrEnum):
    """In the order of their numbers in a file, from 0."""

    POINT = "point"
    PORTAL = "portal"
    RECALL = "recall"
    PAUSE = "pause"
    CHAT = "chat"
    VENDOR = "vendor"
    USE = "use"
    TALK = "talk"
    CHECKPOINT = "checkpoint"
    JUMP = "jump"


def kind_among(kinds: type[Kind], given: str, whose: str) -> Kind:
    try:
        return kinds(given)
    except ValueError:
        hint = not_among(str(given), [kind.value for kind in kinds])
        raise InputError(f"the {whose}'s kind {hint}") from None


@dataclass(frozen=True)
class RouteNode:
    """`east`, `north` and `height` are in map units of 240 m. Each kind uses a few other fields.

    A file holds no cells, so only a node that was made from a position has `position`.
    """

    kind: RouteNodeKind
    east: float = 0.0
    north: float = 0.0
    height: float = 0.0
    object_id: int = 0  # portal, vendor
    spell_id: int = 0  # recall
    milliseconds: float = 0.0  # pause; a jump's charge
    text: str = ""  # chat
    name: str = ""  # vendor, use, talk
    object_class: int = 0  # use, talk
    object_is_placed: bool = True  # use, talk
    object_at: tuple[float, float, float] = (0.0, 0.0, 0.0)  # use, talk: east, north and height
    heading: float = 0.0  # jump
    walk: bool = False  # jump
    position: Position | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self)["kind"] = kind_among(RouteNodeKind, self.kind, "node")

    @classmethod
    def point(cls, place: Position | str) -> Self:
        """A point at a position or a `/loc` line."""
        found = core_position(place)
        position = place if isinstance(place, Position) else Position.from_loc(place)
        east, north, height = to_map_units(world_point(found.cell, found.origin))
        return cls(RouteNodeKind.POINT, east, north, height, position=position)

    @property
    def is_place(self) -> bool:
        """Whether it is somewhere to walk to. The coordinates of any other node are often stale."""
        return self.kind in (RouteNodeKind.POINT, RouteNodeKind.CHECKPOINT)

    @property
    def world_coordinates(self) -> tuple[float, float, float]:
        """Metres east, north and up from the map's corner, as a `Position` gives them."""
        return to_metres((self.east, self.north, self.height))


def teleports(node: RouteNode) -> bool:
    is_portal = node.kind == RouteNodeKind.USE and node.object_class == PORTAL_CLASS
    return is_portal or node.kind in (RouteNodeKind.PORTAL, RouteNodeKind.RECALL)


def to_map_units(point: Vec) -> Vec:
    east, north, height = (metres / METRES_PER_MAP_UNIT for metres in point)
    return east - MAP_ORIGIN, north - MAP_ORIGIN, height


def to_metres(units: Vec) -> Vec:
    east, north, height = units
    return (
        (east + MAP_ORIGIN) * METRES_PER_MAP_UNIT,
        (north + MAP_ORIGIN) * METRES_PER_MAP_UNIT,
        height * METRES_PER_MAP_UNIT,
    )
