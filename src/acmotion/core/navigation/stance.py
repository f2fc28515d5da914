"""A place to stand. Navigation measures every point from the map's corner."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.space.cells import NOWHERE, block_offset
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import Vec, add, zero

PASSING: Final = 0  # the id of a stance that belongs to one search, so nothing about it is kept


@final
@mypyc_attr(acyclic=True)
class Stance:
    """`normal` is that of the floor.

    A brink is beside a drop, which lies towards `outward`, or on every side if that is zero.
    A hurdle is a brink that has a fence there, in place of a drop.
    """

    def __init__(self, cell: int, point: Vec, normal: Vec) -> None:
        self.id = PASSING
        self.cell: Final = cell
        self.point: Final = point
        self.normal: Final = normal
        self.is_brink = False
        self.is_hurdle = False
        self.outward = zero()
        self.sliding_normal = zero()  # of what a real body here has just slid along

    def position(self) -> Position:
        return Position(self.cell, in_block(self.cell, self.point), identity())


def in_block(cell: int, point: Vec) -> Vec:
    """A point on the map, in the landblock of a cell."""
    return add(point, block_offset(cell, NOWHERE))
