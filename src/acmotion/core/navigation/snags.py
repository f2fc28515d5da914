"""The tips of corners and posts, and the throats beside them: gaps about as wide as the body.

A long stride may hop past a tip, or through a throat, that stops a walker. The marks beside a tip
may all be too near a throat's far side, so a throat has stations of its own.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.navigation.marks import CORNER
from acmotion.core.navigation.obstructions import Bar, bar_of, bar_of_post
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import (
    at_height,
    boxes_meet,
    distance,
    level_direction,
    level_distance,
    nearest_on,
)
from acmotion.core.navigation.survey import Region, Vicinity
from acmotion.core.space.vector import Vec, add, add_scaled, sub

NARROWEST: Final = 1.7  # of the body's radius; no stride hops through a narrower gap
WIDEST_SPARE_M: Final = 0.2  # a gap that is this much wider than the body needs no care
SAME_THROAT_M: Final = 0.05


@final
@mypyc_attr(acyclic=True)
class Throat:
    """`middle` is on a floor, `through` is the way through, and `spare` the width to spare."""

    def __init__(self, middle: Vec, through: Vec, spare: float) -> None:
        self.middle: Final = middle
        self.through: Final = through
        self.spare: Final = spare


@final
@mypyc_attr(acyclic=True)
class Snags:
    """What a long stride might hop in one region: the tips of corners and posts, and throats."""

    def __init__(self, tips: list[Bar], throats: list[Throat]) -> None:
        self.tips: Final = tuple(tips)
        self.throats: Final = tuple(throats)


def snags_in(region: Region, near: Vicinity, physique: Physique) -> Snags:
    widest = 2.0 * physique.radius + WIDEST_SPARE_M
    tips = _tips_near(region, near, widest)
    return Snags(tips, _throats_at(tips, near, widest, physique))


def _throats_at(tips: list[Bar], near: Vicinity, widest: float, physique: Physique) -> list[Throat]:
    throats: list[Throat] = []
    for tip in tips:
        for bar in _bars_facing(tip, near, widest):
            far = nearest_on(bar.start, bar.end, tip.start)
            width = level_distance(tip.start, far) - tip.radius - bar.radius
            if not NARROWEST * physique.radius < width < widest:
                continue
            across = level_direction(tip.start, far)
            middle = add_scaled(tip.start, across, tip.radius + 0.5 * width)
            for height in near.floors_at(middle):
                point = at_height(middle, height)
                if not (tip.is_level_with(point, physique) and bar.is_level_with(point, physique)):
                    continue
                if all(distance(each.middle, point) > SAME_THROAT_M for each in throats):
                    through = (across[1], -across[0], 0.0)
                    throats.append(Throat(point, through, width - 2.0 * physique.radius))
    return throats


def _tips_near(region: Region, near: Vicinity, within: float) -> list[Bar]:
    tips = []
    for shape in near.shapes:
        for mark in shape.marks:
            if mark.kind == CORNER:
                foot = add(mark.foot, shape.origin)
                if _is_by(region, foot, within):
                    tips.append(Bar(foot, foot, 0.0, mark.top + shape.origin[2]))
    for post in near.posts:
        if _is_by(region, post.base, within + post.radius):
            tips.append(bar_of_post(post))
    return tips


def _is_by(region: Region, point: Vec, within: float) -> bool:
    return boxes_meet(point, point, region.low, region.high, within)


def _bars_facing(tip: Bar, near: Vicinity, within: float) -> list[Bar]:
    bars = []
    reach = tip.radius + within
    for shape in near.shapes:
        if boxes_meet(tip.start, at_height(tip.start, tip.top), shape.low, shape.high, reach):
            inner = sub(tip.start, shape.origin)
            for wall in shape.outline.walls:
                if 0.25 * within < wall.distance(inner) < reach:
                    bars.append(bar_of(wall, shape.origin))
    for post in near.posts:
        if level_distance(post.base, tip.start) < reach + post.radius:
            bars.append(bar_of_post(post))
    return bars
