"""Frames and positions, as immutable values."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.space.cells import is_valid_cell, offset_between
from acmotion.core.space.rotation import Quat, heading_of, inner, multiply, rotate, unrotate
from acmotion.core.space.scalars import is_finite
from acmotion.core.space.vector import Vec, add, horizontal, is_finite_vector, length, sub


@final
@mypyc_attr(acyclic=True)
class Frame:
    """An origin and an orientation, relative to something else."""

    def __init__(self, origin: Vec, rotation: Quat) -> None:
        self.origin: Final = origin
        self.rotation: Final = rotation

    def to_outer(self, point: Vec) -> Vec:
        return add(self.origin, rotate(self.rotation, point))

    def to_inner(self, point: Vec) -> Vec:
        return unrotate(self.rotation, sub(point, self.origin))

    def compose(self, local: "Frame") -> "Frame":
        return Frame(self.to_outer(local.origin), multiply(self.rotation, local.rotation))

    def __repr__(self) -> str:
        return f"Frame({self.origin}, {self.rotation})"


@final
@mypyc_attr(acyclic=True)
class Position:
    """A cell, and a frame measured from the south-west corner of that cell's landblock."""

    def __init__(self, cell: int, origin: Vec, rotation: Quat) -> None:
        self.cell: Final = cell
        self.origin: Final = origin
        self.rotation: Final = rotation

    def heading(self) -> float:
        return heading_of(self.rotation)

    def offset_to(self, other: "Position") -> Vec:
        return offset_between(self.cell, self.origin, other.cell, other.origin)

    def distance_to(self, other: "Position") -> float:
        return length(self.offset_to(other))

    def level_distance_to(self, other: "Position") -> float:
        return length(horizontal(self.offset_to(other)))

    def is_sound(self) -> bool:
        """Whether a body could be put here: a real cell, finite numbers, a non-zero rotation."""
        size = inner(self.rotation, self.rotation)
        return (
            is_valid_cell(self.cell)
            and is_finite_vector(self.origin)
            and is_finite(size)
            and size > 0.0
        )

    def __repr__(self) -> str:
        return f"Position({self.cell:#010x}, {self.origin}, {self.rotation})"
