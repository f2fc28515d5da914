"""A place in the world and a direction to face, as users see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Self

from acmotion.core.space import cells
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.space.rotation import bearing, heading_of, upright
from acmotion.errors import InputError
from acmotion.support.places import format_loc, format_map, parse_loc
from acmotion.support.values import hex_id, parse_id


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """A cell, a point in metres from its landblock's south-west corner, and a rotation.

    Write `Position(0xA9B40025, (100, 100, 100), heading=90)`, or `Position.from_loc(line)`.
    """

    cell: int
    origin: tuple[float, float, float]
    rotation: tuple[float, float, float, float]  # a unit quaternion, w first

    def __init__(self, cell: int | str, origin: Sequence[float], heading: float = 0.0) -> None:
        cell = parse_id(cell)
        if not cells.is_valid_cell(cell):
            raise InputError(f"there is no cell {hex_id(cell)}")
        if len(origin) != 3 or not all(map(isfinite, (*origin, heading))):
            raise InputError("a position needs three finite coordinates and a finite heading")
        x, y, z = map(float, origin)
        vars(self).update(cell=cell, origin=(x, y, z), rotation=upright(float(heading)))

    @classmethod
    def from_loc(cls, line: str) -> Self:
        """Read a `/loc` line, such as `0xA9B40025 [100 100 100.005] 1 0 0 0`."""
        return cls._from_core(parse_loc(line))

    @classmethod
    def _from_core(cls, position: CorePosition) -> Self:
        made = cls.__new__(cls)
        vars(made).update(cell=position.cell, origin=position.origin, rotation=position.rotation)
        return made

    @property
    def heading(self) -> float:
        """Degrees clockwise from north, from 0 up to 360."""
        return heading_of(self.rotation)

    @property
    def loc(self) -> str:
        """The line that `/loc` prints in the game."""
        return format_loc(core_position(self))

    @property
    def map_coordinates(self) -> str | None:
        """Such as `42.1N,33.6E`. None indoors, where the game shows none."""
        return format_map(self.cell)

    @property
    def world_coordinates(self) -> tuple[float, float, float]:
        """Metres east, north and up from the map's corner: continuous across landblocks."""
        return cells.world_point(self.cell, self.origin)

    def distance_to(self, other: "Position | str") -> float:
        """Metres in a straight line."""
        return core_position(self).distance_to(core_position(other))

    def heading_to(self, other: "Position | str") -> float:
        """The heading that faces another position."""
        return bearing(core_position(self).offset_to(core_position(other)))

    def moved(self, east: float = 0.0, north: float = 0.0, up: float = 0.0) -> Self:
        """A position so many metres away. Outdoors the cell follows; indoors it is kept."""
        x, y, z = self.origin
        cell, origin = self.cell, (x + east, y + north, z + up)
        if not cells.is_indoors(cell):
            cell, origin = cells.normalise_outdoors(cell, origin)
        moved = CorePosition(cell, origin, self.rotation)
        if not moved.is_sound():
            raise InputError(f"moving by {(east, north, up)} from {self.loc} leaves the map")
        return self._from_core(moved)

    def __str__(self) -> str:
        return self.loc

    def __repr__(self) -> str:
        origin = ", ".join(f"{value:z.3f}" for value in self.origin)
        return f"Position({hex_id(self.cell)}, ({origin}), heading={round(self.heading, 1) % 360})"


def public_position(position: CorePosition) -> Position:
    """Wrap the engine's position as it is, sound or not."""
    return Position._from_core(position)


def core_position(position: Position | str) -> CorePosition:
    """The engine's form of a position or of a `/loc` line."""
    given: object = position  # users' scripts are seldom type-checked
    if isinstance(given, Position):
        return CorePosition(given.cell, given.origin, given.rotation)
    if isinstance(given, str):
        return parse_loc(given)
    if isinstance(given, CorePosition):
        raise InputError(
            "a message's position is as it was sent, and may be no real place; to use it as one, "
            "give acmotion.Position(sent.cell, sent.origin, sent.heading())"
        )
    raise InputError(f"a place is a Position or a /loc line, not {given!r}")
