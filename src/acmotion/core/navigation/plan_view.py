"""Arithmetic on the map, where height does not count."""

from math import sqrt

from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, length, lerp, sub, unit


def distance(a: Vec, b: Vec) -> float:
    return length(sub(b, a))


def level_distance(a: Vec, b: Vec) -> float:
    east = b[0] - a[0]
    north = b[1] - a[1]
    return sqrt(east * east + north * north)


def level_direction(a: Vec, b: Vec) -> Vec:
    return unit((b[0] - a[0], b[1] - a[1], 0.0))


def nearest_on(a: Vec, b: Vec, point: Vec) -> Vec:
    """The point from `a` to `b` that is nearest on the map."""
    east = b[0] - a[0]
    north = b[1] - a[1]
    size = east * east + north * north
    if size == 0.0:
        return a
    share = ((point[0] - a[0]) * east + (point[1] - a[1]) * north) / size
    return lerp(a, b, clamp(share, 0.0, 1.0))


def raised(point: Vec, height: float) -> Vec:
    return point[0], point[1], point[2] + height


def at_height(point: Vec, height: float) -> Vec:
    return point[0], point[1], height


def lowest(a: Vec, b: Vec) -> Vec:
    return min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])


def highest(a: Vec, b: Vec) -> Vec:
    return max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])


def boxes_meet(low: Vec, high: Vec, other_low: Vec, other_high: Vec, gap: float) -> bool:
    return (
        low[0] <= other_high[0] + gap
        and other_low[0] <= high[0] + gap
        and low[1] <= other_high[1] + gap
        and other_low[1] <= high[1] + gap
        and low[2] <= other_high[2] + gap
        and other_low[2] <= high[2] + gap
    )


def furthest(corners: list[Vec], point: Vec) -> Vec:
    best = point
    for corner in corners:
        if level_distance(corner, point) > level_distance(best, point):
            best = corner
    return best
