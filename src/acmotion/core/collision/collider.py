"""What the body asks of the world's geometry, whatever stands in for it."""

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from acmotion.core.collision.contact import Contact
from acmotion.core.collision.mover import Mover
from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import Quat, identity
from acmotion.core.space.vector import Vec, unit, zero

STALLS_BEFORE_A_FLOOR: Final = 3  # a sweep then gives the mover a floor where it is stuck


class Outcome:
    """Where a sweep or a placement ended. It is reused, so commit it before asking again."""

    def __init__(self) -> None:
        self.failed = False
        self.lost = False  # it ended in no cell
        self.cell: CellId = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.contact: Final = Contact()
        self.is_sliding = False
        self.sliding_normal = zero()
        self.collided = False
        self.collision_normal = zero()
        self.stall: i64 = 0  # sub-steps in a row without progress
        self.velocity_killed = False
        self.hit_environment = False
        self.hit_stopping_object = False  # it hit an object that ends a missile's flight

    def begin(self, cell: CellId, origin: Vec, rotation: Quat) -> None:
        self.failed = False
        self.lost = False
        self.cell = cell
        self.origin = origin
        self.rotation = rotation
        self.is_sliding = False
        self.stall = 0
        self.velocity_killed = False
        self.forget_touches()

    def forget_touches(self) -> None:
        self.contact.is_set = False
        self.collided = False
        self.hit_environment = False
        self.hit_stopping_object = False

    def is_stalling(self) -> bool:
        """Whether the mover is making no progress, and has not yet been given a floor."""
        return 0 < self.stall < STALLS_BEFORE_A_FLOOR

    def collide(self, normal: Vec) -> None:
        self.collided = True
        self.collision_normal = unit(normal)


class Collider:
    """A collider never changes a mover's position: the body commits the outcome."""

    @abstractmethod
    def sweep(self, mover: Mover, origin: Vec, rotation: Quat) -> Outcome:
        """Move towards a frame in the mover's own landblock."""

    @abstractmethod
    def place(
        self, mover: Mover, position: Position, slide: bool, as_ethereal: bool = False
    ) -> Outcome:
        """Find a free spot at a position or, with `slide`, near it.

        With `as_ethereal`, only the land and static objects can be in the way.
        """

    def note_report(self, mover: Mover, position: Position, contact: bool) -> None:
        """Learn from an accepted position report. Real geometry has nothing to learn."""
        return

    def register(self, mover: Mover, outcome: Outcome) -> None:
        """List the mover as an obstacle where the outcome that it has committed left it."""
        return

    def withdraw(self, mover: Mover) -> None:
        return

    def is_overlapped(self, mover: Mover) -> bool:
        """Whether another object would be inside the mover if it were solid."""
        return False

    def unload_unused(self) -> None:
        """Let go of geometry that no mover is near."""
        return
