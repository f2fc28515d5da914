"""What a moving object keeps from one sweep to the next."""

from math import inf
from typing import Final

from mypy_extensions import i64

from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.contact import Contact
from acmotion.core.collision.obstacle import Obstacle
from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.content.setup import Setup
from acmotion.core.space.cells import NOWHERE, CellId, offset_between
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, dot, zero


class Mover(Obstacle):
    def __init__(self, id: int, setup: Setup, traits: int) -> None:
        super().__init__(id, setup, DEFAULT_STATE, traits)
        self.in_cell = False  # a lost object keeps its cell id, but is in no cell
        self.on_walkable = False
        self.is_sliding = False
        self.velocity = zero()  # only ballistic motion counts, so it is zero while walking
        self.contact: Final = Contact()
        self.sliding_normal = zero()
        self.stall: i64 = 0  # sub-steps in a row without progress
        # `Geometry` sets these two while the mover is in one of its cells.
        self.home: Cell | None = None
        self.shadow: Shadow | None = None
        # `LevelFloor` keeps the mover's own floor in these two.
        self.floor_cell: CellId = NOWHERE
        self.floor_z = -inf

    def in_real_geometry(self) -> bool:
        """Whether it is in a cell that the content has, and not on a level floor or lost."""
        return self.home is not None

    def is_grounded(self) -> bool:
        return self.on_walkable and self.contact.is_set

    def starts_touching(self) -> bool:
        """Whether a sweep begins in contact: a jump or a bounce lifts the body off its plane."""
        return self.contact.is_set and dot(self.velocity, self.contact.normal) <= EPSILON

    def offset_to(self, cell: CellId, origin: Vec) -> Vec:
        return offset_between(self.cell, self.origin, cell, origin)
