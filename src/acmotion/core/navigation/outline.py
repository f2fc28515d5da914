"""The floors and walls of a physics tree, for guessing quickly. Only a sweep decides anything."""

from math import inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.content.shapes import Polygon, TreeNode
from acmotion.core.navigation.plan_view import (
    at_height,
    highest,
    level_distance,
    lowest,
    nearest_on,
)
from acmotion.core.space.rotation import Quat, rotate
from acmotion.core.space.vector import Vec, dot, lerp, scale, sub

EDGE_SLACK: Final = 1e-4  # a point on the seam between two polygons is in both


@final
class Outline:
    """A tree turned and scaled as it stands, but not yet moved, so that its copies share one."""

    def __init__(self, root: TreeNode, rotation: Quat, size: float) -> None:
        floors: list[Polygon] = []
        walls: list[Polygon] = []
        low = (inf, inf, inf)
        high = (-inf, -inf, -inf)
        for stored in _polygons_of(root):
            corners = [scale(rotate(rotation, edge.start), size) for edge in stored.edges]
            for corner in corners:
                low = lowest(low, corner)
                high = highest(high, corner)
            polygon = Polygon(corners)
            if polygon.normal[2] > FLOOR_Z:
                floors.append(polygon)
            elif polygon.normal[2] > -FLOOR_Z and dot(polygon.normal, polygon.normal) > 0.0:
                walls.append(polygon)
        self.floors: Final = floors
        self.walls: Final = walls
        self.low: Final = low
        self.high: Final = high

    def floor_at(self, point: Vec, within: float) -> Polygon | None:
        """A floor that is no further than this above or below the point."""
        for floor in self.floors:
            height = height_of(floor, point)
            if abs(height - point[2]) <= within and holds(floor, at_height(point, height)):
                return floor
        return None

    def wall_between(self, start: Vec, end: Vec) -> Polygon | None:
        """A wall that the line goes through from the front."""
        for wall in self.walls:
            before = wall.distance(start)
            if before > 0.0:
                after = wall.distance(end)
                if after < 0.0 and holds(wall, lerp(start, end, before / (before - after))):
                    return wall
        return None


@final
@mypyc_attr(acyclic=True)
class Post:
    """An upright cylinder on the map: a real one, or one that stands for a sphere."""

    def __init__(self, base: Vec, radius: float, height: float, has_flat_top: bool = False) -> None:
        self.base: Final = base
        self.radius: Final = radius
        self.top: Final = base[2] + height
        self.has_flat_top: Final = has_flat_top

    def blocks(self, start: Vec, end: Vec, berth: float, step: float, height: float) -> bool:
        """Whether a line comes within `berth` of it, and nearer than the line's start is."""
        nearest = nearest_on(start, end, self.base)
        gap = level_distance(nearest, self.base)
        return (
            gap < self.radius + berth
            and self.base[2] - height < nearest[2] < self.top - step
            and gap < level_distance(start, self.base) - EDGE_SLACK
        )


def height_of(floor: Polygon, point: Vec) -> float:
    return point[2] - floor.distance(point) / floor.normal[2]


def holds(polygon: Polygon, point: Vec) -> bool:
    """Whether a point of the polygon's plane is inside it."""
    for edge in polygon.edges:
        if dot(sub(point, edge.start), edge.inward) < -EDGE_SLACK:
            return False
    return True


def _polygons_of(root: TreeNode) -> list[Polygon]:
    found: dict[Polygon, bool] = {}  # several leaves may list one polygon
    waiting = [root]
    while waiting:
        node = waiting.pop()
        for polygon in node.polygons:
            found[polygon] = True
        if node.positive is not None:
            waiting.append(node.positive)
        if node.negative is not None:
            waiting.append(node.negative)
    return list(found)
