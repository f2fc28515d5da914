"""What one trip must keep clear of that the game's files do not hold: creatures and objects.

They come and go, so they are kept out of the roadmap, and judged by their outlines on the map.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.obstacle import Obstacle
from acmotion.core.content.shapes import Polygon
from acmotion.core.navigation.marks import CORNER, Mark, marks_of_post
from acmotion.core.navigation.outline import Post
from acmotion.core.navigation.physique import CLEARANCE_M, Physique
from acmotion.core.navigation.plan_view import at_height, furthest, level_distance, nearest_on
from acmotion.core.navigation.survey import Shape, Survey
from acmotion.core.space.vector import Vec, add, cross, sub

NEARER_M: Final = 0.001


@final
@mypyc_attr(acyclic=True)
class Bar:
    """All that is within `radius` of a level line, from the line's height up to `top`."""

    def __init__(self, start: Vec, end: Vec, radius: float, top: float) -> None:
        self.start: Final = start
        self.end: Final = end
        self.radius: Final = radius
        self.top: Final = top

    def gap_to(self, point: Vec) -> float:
        return level_distance(nearest_on(self.start, self.end, point), point) - self.radius

    def gap_to_line(self, start: Vec, end: Vec) -> float:
        if _parts(start, end, self.start, self.end) and _parts(self.start, self.end, start, end):
            return -self.radius
        first = level_distance(nearest_on(start, end, self.start), self.start)
        second = level_distance(nearest_on(start, end, self.end), self.end)
        return min(min(first, second) - self.radius, min(self.gap_to(start), self.gap_to(end)))

    def is_level_with(self, point: Vec, physique: Physique) -> bool:
        return self.start[2] - physique.height < point[2] < self.top - 0.5 * physique.step_up


@final
class Obstruction:
    """`marks` are the places to go round it by."""

    def __init__(
        self, cell: int, shapes: tuple[Shape, ...], posts: tuple[Post, ...], physique: Physique
    ) -> None:
        bars = [bar_of_post(post) for post in posts]
        marks: list[Mark] = []
        for post in posts:
            marks += marks_of_post(post, physique)
        for shape in shapes:
            bars += [bar_of(wall, shape.origin) for wall in shape.outline.walls]
            marks += [mark.moved(shape.origin) for mark in shape.marks]
        self.cell: Final = cell
        self.bars: Final = bars
        self.marks: Final = [mark for mark in marks if mark.kind == CORNER]
        self.physique: Final = physique
        self.berth: Final = physique.radius + 0.5 * CLEARANCE_M

    def covers(self, point: Vec) -> bool:
        for bar in self.bars:
            if bar.gap_to(point) < self.berth and bar.is_level_with(point, self.physique):
                return True
        return False

    def blocks(self, start: Vec, end: Vec) -> bool:
        """One who is already touching it may still walk away."""
        for bar in self.bars:
            gap = bar.gap_to_line(start, end)
            if gap < self.berth and gap < bar.gap_to(start) - NEARER_M:
                passing = nearest_on(start, end, nearest_on(bar.start, bar.end, start))
                if bar.is_level_with(passing, self.physique):
                    return True
        return False


def obstruction_by(obstacle: Obstacle, survey: Survey) -> Obstruction:
    shapes, posts = survey.take_apart(obstacle)
    return Obstruction(obstacle.cell, shapes, posts, survey.physique)


def _parts(start: Vec, end: Vec, one: Vec, other: Vec) -> bool:
    """Whether a line has the two points on opposite sides."""
    along = sub(end, start)
    return cross(along, sub(one, start))[2] * cross(along, sub(other, start))[2] < 0.0


def bar_of_post(post: Post) -> Bar:
    return Bar(post.base, post.base, post.radius, post.top)


def bar_of(wall: Polygon, origin: Vec) -> Bar:
    corners = [add(edge.start, origin) for edge in wall.edges]
    heights = [corner[2] for corner in corners]
    start = furthest(corners, corners[0])
    end = furthest(corners, start)
    return Bar(at_height(start, min(heights)), at_height(end, min(heights)), 0.0, max(heights))
