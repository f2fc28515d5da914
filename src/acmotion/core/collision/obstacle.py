"""An object as others run into it."""

from typing import Final

from acmotion.core.animation.pose import resting_frame
from acmotion.core.collision.flags import HAS_PHYSICS_BSP
from acmotion.core.content.setup import RESTING_PLACEMENT, Setup
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import identity, rotate
from acmotion.core.space.vector import Vec, add_scaled, zero

# What the game says an object is, as far as collision cares.
CREATURE: Final = 0x1
PLAYER: Final = 0x2
PLAYER_KILLER: Final = 0x4
PLAYER_KILLER_LITE: Final = 0x8
IMPENETRABLE: Final = 0x10
PLACED_UNCHECKED: Final = 0x20  # corpses, storage chests and house hooks


class Obstacle:
    """Scenery and fixtures have id 0."""

    def __init__(self, id: int, setup: Setup, state: int, traits: int) -> None:
        self.state = state | HAS_PHYSICS_BSP if setup.has_trees else state
        self.cell = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.scale = 1.0
        self.id: Final = id
        self.setup: Final = setup
        self.traits = traits

    def position(self) -> Position:
        return Position(self.cell, self.origin, self.rotation)

    def to_block(self, setup_point: Vec) -> Vec:
        return add_scaled(self.origin, rotate(self.rotation, setup_point), self.scale)

    def part_pose(self, part: int) -> Frame:
        """A part relative to the object. Quirk: scenery is posed before it is scaled."""
        return resting_frame(self.setup.placement(RESTING_PLACEMENT), part, 1.0)

    def part_frame(self, part: int) -> Frame:
        """A part in landblock coordinates."""
        return Frame(self.origin, self.rotation).compose(self.part_pose(part))
