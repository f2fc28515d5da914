"""The plane that a body rests against."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.vector import Vec, dot, up

FLOOR_Z: Final = 0.66417415  # the least normal z that a body can stand on: a slope of 48.4°
LANDING_Z: Final = 0.0871557  # the least normal z that a falling body can rest on: a slope of 85°


@final
@mypyc_attr(acyclic=True)
class Contact:
    """A plane in the landblock of `cell`. Clearing `is_set` leaves the rest as it was."""

    def __init__(self) -> None:
        self.is_set = False
        self.water = False  # this is set on spheres and cylinders as well as in water
        self.normal = up()
        self.d = 0.0
        self.cell: CellId = NOWHERE

    def set(self, normal: Vec, d: float, cell: CellId, water: bool) -> None:
        self.is_set = True
        self.water = water
        self.normal = normal
        self.d = d
        self.cell = cell

    def copy(self, other: "Contact") -> None:
        self.set(other.normal, other.d, other.cell, other.water)
        self.is_set = other.is_set

    def distance(self, point: Vec) -> float:
        return dot(self.normal, point) + self.d

    def is_walkable(self) -> bool:
        return self.is_set and self.normal[2] >= FLOOR_Z
