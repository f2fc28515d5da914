"""The next few legs of a path, as a body that is on the move sees them."""

from typing import Final, final

from acmotion.core.navigation.plan_view import level_direction, level_distance, nearest_on
from acmotion.core.space.rotation import bearing
from acmotion.core.space.vector import Vec, add, add_scaled, dot, is_zero, lerp, sub

CUT_M: Final = 0.9  # a corner that is cut counts if the body comes this near to it


@final
class Course:
    """Leg n ends at `points[n]`, so the first is leg 1.

    If it ends at a jump, `onward` is that jump's direction.
    """

    def __init__(self, points: list[Vec], onward: Vec) -> None:
        self.points: Final = points
        self.onward: Final = onward
        self.last: Final = len(points) - 1

    def leg_at(self, here: Vec, leg: int) -> int:
        """The leg that a body is on, given one that it was on. The last is never left."""
        points = self.points
        while leg < self.last and has_rounded(points[leg - 1], points[leg], points[leg + 1], here):
            leg += 1
        return leg

    def past_end(self, here: Vec) -> float:
        end = self.points[self.last]
        return dot(sub(here, end), level_direction(self.points[self.last - 1], end))

    def left(self, here: Vec, leg: int) -> float:
        metres = 0.0
        for index in range(leg, len(self.points)):
            metres += level_distance(here, self.points[index])
            here = self.points[index]
        return metres

    def nearest(self, here: Vec, leg: int) -> Vec:
        return nearest_on(self.points[leg - 1], self.points[leg], here)

    def point_ahead(self, here: Vec, leg: int, metres: float) -> Vec:
        start = self.nearest(here, leg)
        for index in range(leg, len(self.points)):
            end = self.points[index]
            span = level_distance(start, end)
            if span > metres:
                return lerp(start, end, metres / span)
            start = end
            metres -= span
        if is_zero(self.onward):
            return start
        return add_scaled(start, self.onward, metres)


def has_rounded(before: Vec, corner: Vec, after: Vec, here: Vec) -> bool:
    inward = level_direction(before, corner)
    offset = sub(here, corner)
    if dot(offset, inward) >= 0.0:
        return True
    across = add(inward, level_direction(corner, after))
    return dot(offset, across) >= -0.01 and level_distance(here, corner) <= CUT_M


def heading_for(point: Vec, here: Vec, normal: Vec) -> float:
    """A step uphill is laid along the slope, which turns it aside. This aims to undo that."""
    direction = level_direction(here, point)
    east, north, up = normal
    into = east * direction[0] + north * direction[1]
    if into < 0.0:
        direction = add_scaled(direction, (east, north, 0.0), into / (up * up))
    return bearing(direction)
