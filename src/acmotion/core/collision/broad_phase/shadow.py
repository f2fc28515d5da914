"""An object's entry in the cells that list it. It is an obstacle only there."""

from math import inf
from typing import Final, final

from mypy_extensions import i64

from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.content.flags import HAS_PHYSICS_BSP
from acmotion.core.content.setup import Setup
from acmotion.core.space.cells import world_point
from acmotion.core.space.rotation import is_tilted
from acmotion.core.space.vector import Vec, horizontal, length, scale, sub

# This exceeds every tolerance of the exact tests, so the circle never rules out a real touch.
REACH_MARGIN_M: Final = 0.02


@final
class Shadow:
    """It has a circle on the map around all the object's shapes, to rule it out cheaply."""

    def __init__(self, owner: Obstacle) -> None:
        self.east = 0.0
        self.north = 0.0
        self.reach = 0.0
        self.first_list: list[Shadow] | None = None
        self.other_lists: list[list[Shadow]] | None = None  # most are in one list only
        self.owner: Final = owner

    def follow_owner(self) -> None:
        self.east, self.north, _up = world_point(self.owner.cell, self.owner.origin)

    def measure_owner(self) -> None:
        """Call when the owner's scale, state or tilt has changed."""
        owner = self.owner
        if not owner.state & HAS_PHYSICS_BSP:
            tilted = is_tilted(owner.rotation)
            self.reach = _primitive_reach(owner.setup, tilted) * abs(owner.scale) + REACH_MARGIN_M
        elif isinstance(owner, Static):
            self.reach = _tree_reach(owner) + REACH_MARGIN_M
        else:
            self.reach = inf  # an animation can carry its parts anywhere

    def is_near(self, east: float, north: float, radius: float) -> bool:
        east -= self.east
        north -= self.north
        radius += self.reach
        return east * east + north * north < radius * radius

    def lists(self) -> "list[list[Shadow]]":
        return [] if self.first_list is None else [self.first_list, *(self.other_lists or [])]

    def join(self, shadows: "list[Shadow]") -> None:
        shadows.append(self)
        if self.first_list is None:
            self.first_list = shadows
        elif self.other_lists is None:
            self.other_lists = [shadows]
        else:
            self.other_lists.append(shadows)

    def leave_all(self) -> None:
        for shadows in self.lists():
            self.move_to_back(shadows)
            shadows.pop()
        self.first_list = self.other_lists = None

    def move_to_back(self, shadows: "list[Shadow]") -> None:
        """The same as leaving a list and joining it again."""
        end: i64 = len(shadows) - 1
        index: i64 = 0
        while shadows[index] is not self:
            index += 1
        if index != end:
            shadows[index] = shadows[end]
            shadows[end] = self


def _primitive_reach(setup: Setup, tilted: bool) -> float:
    reach = 0.0
    for cylinder in setup.cylinders:
        reach = max(reach, _sideways(cylinder.base, tilted) + abs(cylinder.radius))
    for sphere in setup.spheres:
        reach = max(reach, _sideways(sphere.centre, tilted) + abs(sphere.radius))
    return reach


def _sideways(point: Vec, tilted: bool) -> float:
    return length(point if tilted else horizontal(point))


def _tree_reach(owner: Obstacle) -> float:
    reach = 0.0
    for index, part in enumerate(owner.setup.parts):
        model = part.model
        if model is not None and model.tree is not None:
            size = abs(owner.scale * part.scale[2])
            centre = owner.part_frame(index).to_outer(scale(model.tree.centre, size))
            from_centre = (model.tree.radius + REACH_MARGIN_M) * size
            reach = max(reach, length(horizontal(sub(centre, owner.origin))) + from_centre)
    return reach
