"""An object as others run into it."""

from abc import abstractmethod
from typing import Final, final

from mypy_extensions import i64

from acmotion.core.animation.pose import resting_frame
from acmotion.core.content.flags import HAS_PHYSICS_BSP, STATIC
from acmotion.core.content.setup import RESTING_PLACEMENT, Setup
from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import Quat, identity, rotate
from acmotion.core.space.vector import Vec, add_scaled, zero

# What the game says an object is, as far as collision cares.
CREATURE: Final = 0x1
PLAYER: Final = 0x2
PLAYER_KILLER: Final = 0x4
PLAYER_KILLER_LITE: Final = 0x8
IMPENETRABLE: Final = 0x10
PLACED_UNCHECKED: Final = 0x20  # corpses, storage chests and house hooks


class Obstacle:
    """It is no `ABC`, because mypyc would then check that a field is set at every read."""

    def __init__(self, id: int, setup: Setup, state: int, traits: int) -> None:
        self.state: i64 = state | HAS_PHYSICS_BSP if setup.has_trees else state
        self.cell: CellId = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.scale = 1.0
        self.id: Final = id
        self.setup: Final = setup
        self.traits: i64 = traits

    def position(self) -> Position:
        return Position(self.cell, self.origin, self.rotation)

    def to_block(self, setup_point: Vec) -> Vec:
        return add_scaled(self.origin, rotate(self.rotation, setup_point), self.scale)

    @abstractmethod
    def part_frame(self, part: int) -> Frame:
        """A part in landblock coordinates."""


@final
class Static(Obstacle):
    """Scenery or a fixture. It has id 0. Quirk: its parts are posed before it is scaled."""

    def __init__(self, setup: Setup, cell: int, origin: Vec, rotation: Quat) -> None:
        super().__init__(0, setup, STATIC, 0)
        self.cell = cell
        self.origin = origin
        self.rotation = rotation
        frame = Frame(origin, rotation)
        pose = setup.placement(RESTING_PLACEMENT)
        self.part_frames: Final = [
            frame.compose(resting_frame(pose, part, 1.0)) for part in range(len(setup.parts))
        ]

    def part_frame(self, part: int) -> Frame:
        return self.part_frames[part]
