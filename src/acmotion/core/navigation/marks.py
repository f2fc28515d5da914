"""Where it may be worth standing: beside corners, at brinks, and in the middle of floors."""

from math import atan2, ceil, cos, inf, pi, sin, tan
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.broad_phase.terrain import Square
from acmotion.core.content.shapes import Edge, Polygon
from acmotion.core.navigation.outline import Outline, Post, height_of
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import at_height, level_direction, level_distance, raised
from acmotion.core.space.cells import CELL_SIZE_M
from acmotion.core.space.vector import (
    Vec,
    add,
    add_scaled,
    dot,
    horizontal,
    is_zero,
    length,
    lerp,
    negate,
    scale,
    sub,
    unit,
    zero,
)

CORNER: Final = 0  # outside the corner of a wall, which is behind it against `facing` and `side`
BEND: Final = 1  # inside a floor's edge, which faces `facing` and ends towards `side`
BRINK: Final = 2  # inside a floor's edge, which faces `facing`
MIDDLE: Final = 3
HURDLE: Final = 4  # a run-up to a fence, which lies towards `facing`
BEAM: Final = 5  # in line with a floor that is too thin to turn on

INSET_M: Final = 0.35  # how far inside a floor's edge a mark is
BEYOND_M: Final = 0.3  # how far outside it to look for more floor
RAIL_M: Final = 0.45  # a floor that is thinner than this, and has a drop on both sides, is a fence
HURDLE_M: Final = 1.9  # how far from a fence a jump over it begins
HIGHEST_HURDLE_M: Final = 2.0
SQUEEZE_M: Final = 0.02  # the clearance of a spare mark
BRINKS_APART_M: Final = 3.0
LONGEST_BEAM_M: Final = 20.0  # a longer one has marks along it, since no link is much longer
LEAST_TURN: Final = 0.12  # radians; a body slides round a blunter corner
LEAST_PERCH_RADIUS_M: Final = 0.45
TERRAIN_INSET_M: Final = 1.0
CENTIMETRES: Final = 100.0


@final
@mypyc_attr(acyclic=True)
class Mark:
    """A point on the map, which stands for each floor there from `point`'s height up by `rise`.

    `spares` are offsets to tighter places, for when the body does not fit at the point itself.
    """

    def __init__(self, kind: int, point: Vec, rise: float, facing: Vec, side: Vec) -> None:
        self.kind: Final = kind
        self.point: Final = point
        self.rise: Final = rise
        self.facing: Final = facing
        self.side: Final = side
        self.spares: tuple[Vec, ...] = ()
        self.foot = point  # A wall's corner stands here, and is as high as `top`.
        self.top = 0.0
        self.is_thin = False  # its floor has its far edge within RAIL_M

    def moved(self, offset: Vec) -> "Mark":
        moved = Mark(self.kind, add(self.point, offset), self.rise, self.facing, self.side)
        moved.spares = self.spares
        moved.is_thin = self.is_thin
        return moved


@final
@mypyc_attr(acyclic=True)
class Arm:
    """A wall that leaves a vertex in one direction."""

    def __init__(self, vertex: Vec, along: Vec, facing: Vec, low: float, high: float) -> None:
        self.vertex: Final = vertex
        self.along: Final = along
        self.facing: Final = facing
        self.low: Final = low
        self.high: Final = high


def marks_of_outline(outline: Outline, physique: Physique) -> list[Mark]:
    arms: dict[tuple[int, int, int], list[Arm]] = {}
    for wall in outline.walls:
        for arm in _arms_of(wall):
            x, y, z = scale(arm.vertex, CENTIMETRES)
            arms.setdefault((round(x), round(y), round(z)), []).append(arm)
    corners: dict[tuple[int, int, int, int], Mark] = {}
    for meeting in arms.values():
        for arm in meeting:
            mark = _corner(arm, meeting, physique)
            if mark is not None:
                x, y, z = scale(mark.point, CENTIMETRES)
                corners[round(x), round(y), round(z), round(mark.rise * CENTIMETRES)] = mark
    marks = list(corners.values())
    for floor in outline.floors:
        total = zero()
        for edge in floor.edges:
            total = add(total, edge.start)
            marks += _along_edge(outline, floor, edge, physique)
        facing = zero()
        thin = [edge for edge in floor.edges if _depth(floor, edge) < RAIL_M]
        if thin:
            facing = unit(horizontal(thin[-1].inward))
            marks += _along_beam(outline, floor, thin[-1], physique)
        middle = _on_floor(MIDDLE, scale(total, 1.0 / len(floor.edges)), facing, zero(), 0.1)
        middle.is_thin = not is_zero(facing)
        marks.append(middle)
    return marks


def marks_of_post(post: Post, physique: Physique) -> list[Mark]:
    marks = []
    low = post.base[2] - physique.height
    rise = post.top - physique.step_up - low
    radius = post.radius + physique.berth
    count = 4 if post.radius < physique.radius else min(16, 4 + 2 * ceil(post.radius))
    for index in range(count):
        angle = 2.0 * pi * (index + 0.5) / count
        point = add_scaled(post.base, (cos(angle), sin(angle), 0.0), radius / cos(pi / count))
        mark = Mark(CORNER, at_height(point, low), rise, zero(), zero())
        apart = 2.0 * pi / count / 3.0
        tight = (post.radius + physique.radius + SQUEEZE_M) / cos(0.5 * apart)
        mark.spares = tuple(
            [
                add_scaled(sub(post.base, point), (cos(each), sin(each), 0.0), tight)
                for each in [angle - apart, angle, angle + apart]
            ]
        )
        marks.append(mark)
    if post.has_flat_top and post.radius >= LEAST_PERCH_RADIUS_M:
        marks.append(_on_floor(BRINK, at_height(post.base, post.top), zero(), zero(), 0.1))
    return marks


def marks_of_ground(ground: Square, block: Vec, is_rough: bool) -> list[Mark]:
    """Near ground that cannot be walked, each triangle gets marks in its corners too."""
    south_west = add(block, (ground.west, ground.south, -1000.0))
    south_east = add(south_west, (CELL_SIZE_M, 0.0, 0.0))
    north_west = add(south_west, (0.0, CELL_SIZE_M, 0.0))
    north_east = add(south_west, (CELL_SIZE_M, CELL_SIZE_M, 0.0))
    points = [lerp(south_west, north_east, 0.5)]
    if is_rough:
        triangles = [[south_west, south_east, north_west], [north_east, north_west, south_east]]
        if ground.split_south_west:
            triangles = [[south_west, south_east, north_east], [south_west, north_east, north_west]]
        points = []
        for corners in triangles:
            middle = scale(add(corners[0], add(corners[1], corners[2])), 1.0 / 3.0)
            points.append(middle)
            for corner in corners:
                points.append(add_scaled(corner, level_direction(corner, middle), TERRAIN_INSET_M))
    return [Mark(MIDDLE, point, inf, zero(), zero()) for point in points]


def _arms_of(wall: Polygon) -> list[Arm]:
    facing = unit(horizontal(wall.normal))
    along = (-facing[1], facing[0], 0.0)
    heights = [edge.start[2] for edge in wall.edges]
    spans = [dot(edge.start, along) for edge in wall.edges]
    arms = []
    for edge, span in zip(wall.edges, spans):
        if (max(spans) - span) * CENTIMETRES > 1.0:
            arms.append(Arm(edge.start, along, facing, min(heights), max(heights)))
        if (span - min(spans)) * CENTIMETRES > 1.0:
            arms.append(Arm(edge.start, negate(along), facing, min(heights), max(heights)))
    return arms


def _corner(arm: Arm, meeting: list[Arm], physique: Physique) -> Mark | None:
    """A wall that ends in the open is taken to turn a right angle there."""
    open_angle = 1.5 * pi
    for other in meeting:
        angle = atan2(dot(other.along, arm.facing), dot(other.along, arm.along)) % (2.0 * pi)
        if angle > LEAST_TURN:
            open_angle = min(open_angle, angle)
    turn = open_angle - pi
    if turn < LEAST_TURN:
        return None
    point = add_scaled(arm.vertex, arm.facing, physique.berth)
    point = add_scaled(point, arm.along, -physique.berth * tan(0.5 * turn))
    low = arm.low - physique.height
    rise = arm.high - physique.step_up - low
    mark = Mark(CORNER, at_height(point, low), rise, arm.facing, negate(arm.along))
    mark.foot = at_height(arm.vertex, arm.low)
    mark.top = arm.high
    tight = (physique.radius + SQUEEZE_M) / cos(0.25 * turn)
    vertex = sub(arm.vertex, point)
    mark.spares = tuple(
        [
            add_scaled(
                add_scaled(vertex, arm.facing, tight * cos(each)), mark.side, tight * sin(each)
            )
            for each in [0.25 * turn, 0.75 * turn]
        ]
    )
    return mark


def _along_edge(outline: Outline, floor: Polygon, edge: Edge, physique: Physique) -> list[Mark]:
    outward = negate(unit(horizontal(edge.inward)))
    along = unit(horizontal(edge.along))
    end = add(edge.start, edge.along)
    marks = []
    count = ceil(length(edge.along) / BRINKS_APART_M)
    for index in range(count):
        rim = add_scaled(edge.start, edge.along, (index + 0.5) / count)
        if _is_open(outline, rim, outward, physique):
            point = add_scaled(rim, outward, -min(INSET_M, 0.5 * _depth(floor, edge)))
            point = at_height(point, height_of(floor, point))
            brink = _on_floor(BRINK, point, outward, zero(), 0.1)
            brink.is_thin = _depth(floor, edge) < RAIL_M
            marks.append(brink)
            if brink.is_thin:
                run_up = raised(add_scaled(point, outward, HURDLE_M), -HIGHEST_HURDLE_M)
                rise = HIGHEST_HURDLE_M - physique.step_up
                marks.append(Mark(HURDLE, run_up, rise, negate(outward), zero()))
    for vertex, side in [(edge.start, negate(along)), (end, along)]:
        rim = add_scaled(vertex, side, -min(BEYOND_M, 0.5 * level_distance(edge.start, end)))
        if _is_open(outline, rim, outward, physique):
            point = add_scaled(vertex, sub(side, outward), INSET_M)
            marks.append(_on_floor(BEND, point, outward, side, physique.step_up))
    return marks


def _along_beam(outline: Outline, floor: Polygon, edge: Edge, physique: Physique) -> list[Mark]:
    """A beam has a mark just beyond each end. A fence has no floor there, so its marks lapse."""
    half = 0.5 * _depth(floor, edge)
    across = unit(horizontal(edge.inward))
    start = add_scaled(edge.start, across, half)
    middle = add_scaled(start, edge.along, 0.5)
    for outward in [across, negate(across)]:
        if not _is_open(outline, add_scaled(middle, outward, half), outward, physique):
            return []
    count = ceil(length(edge.along) / LONGEST_BEAM_M)
    points = [add_scaled(start, edge.along, index / count) for index in range(1, count)]
    along = unit(horizontal(edge.along))
    for rim, outward in [(start, negate(along)), (add(start, edge.along), along)]:
        if _is_open(outline, rim, outward, physique):
            points.append(add_scaled(rim, outward, half))
    return [_on_floor(BEAM, point, zero(), zero(), physique.step_up) for point in points]


def _depth(floor: Polygon, edge: Edge) -> float:
    inward = unit(edge.inward)
    return max([dot(sub(other.start, edge.start), inward) for other in floor.edges])


def _is_open(outline: Outline, rim: Vec, outward: Vec, physique: Physique) -> bool:
    """Whether the outline has neither a wall nor more floor at this point of an edge."""
    beyond = add_scaled(rim, outward, BEYOND_M)
    if outline.floor_at(beyond, physique.step_up) is not None:
        return False
    inside = raised(add_scaled(rim, outward, -BEYOND_M), physique.waist)
    return outline.wall_between(inside, raised(beyond, physique.waist)) is None


def _on_floor(kind: int, point: Vec, facing: Vec, side: Vec, slack: float) -> Mark:
    return Mark(kind, raised(point, -slack), 2.0 * slack, facing, side)
