"""Finding the stances that a place stands for."""

from math import cos, inf, pi, sin
from typing import Final

from acmotion.core.collision.broad_phase.cell import room_contains
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.plan_view import at_height, raised
from acmotion.core.navigation.roadmap import Roadmap
from acmotion.core.navigation.stance import Stance, in_block
from acmotion.core.navigation.survey import Vicinity
from acmotion.core.space.cells import NOWHERE, is_room, landblock_of, normalise_outdoors
from acmotion.core.space.vector import Vec, add_scaled

SAME_FLOOR_M: Final = 1.0  # a place is on a floor that is no further than this below or above it
RING_SPOTS: Final = 12
RINGS_APART_M: Final = 0.15
RING_GROWTH: Final = 1.3
WIDEST_RING_M: Final = 12.0


def cell_at(roadmap: Roadmap, cell: int, point: Vec) -> int:
    """The cell that holds a point, given any in the same dungeon, or on the same land."""
    foot = raised(point, roadmap.physique.foot_height)
    if is_room(cell):
        named = roadmap.geometry.atlas.room(cell)
        if named is None or room_contains(named, in_block(cell, foot)):
            return cell
        room = roadmap.doorways.room_at(cell, foot)
        if room is not None:
            return room.id
        if is_in_dungeon(roadmap, cell):
            return cell
    outdoors, _ = normalise_outdoors(cell, in_block(cell, point))
    if outdoors == NOWHERE:
        return cell
    room = None if is_in_dungeon(roadmap, outdoors) else roadmap.doorways.room_at(outdoors, foot)
    return outdoors if room is None else room.id


def is_in_dungeon(roadmap: Roadmap, cell: int) -> bool:
    block = roadmap.geometry.atlas.site(landblock_of(cell)).block
    return block is not None and block.is_dungeon()


def ground_under(roadmap: Roadmap, cell: int, point: Vec) -> float:
    """The height of the terrain, or -inf where there is none."""
    region = roadmap.survey.region(cell)
    if region is None or region.cell.ground is None:
        return -inf
    return region.ground_height(region.cell.ground, point)


def _stance_at(
    roadmap: Roadmap, near: Vicinity, point: Vec, depth: float, avoid: list[Obstruction]
) -> Stance | None:
    """On the floor nearest to a point, of those up to `depth` below it, if the body fits."""
    best = inf
    for height in near.floors_at(point):
        if -depth <= height - point[2] <= SAME_FLOOR_M:
            best = height if abs(height - point[2]) < abs(best - point[2]) else best
    if best == inf:
        return None
    floor = at_height(point, best)
    if any(obstruction.covers(floor) for obstruction in avoid):
        return None
    foot = raised(floor, roadmap.physique.foot_height)
    for indoors in (True, False):
        for region in near.regions:
            if (region.cell.room is not None) == indoors and region.contains(foot):
                return roadmap.probe.stand(region, floor)
    return None


def stances_near(
    roadmap: Roadmap,
    near: Vicinity,
    point: Vec,
    within: float,
    depth: float,
    avoid: list[Obstruction],
) -> list[Stance]:
    """The stance at a point, or else those on the smallest ring that has any, with no wall between.

    A point that is inside something has no wall between itself and the outside.
    """
    stance = _stance_at(roadmap, near, point, depth, avoid)
    found = [] if stance is None else [stance]
    waist = roadmap.physique.waist
    widest = min(within, WIDEST_RING_M)
    radius = 0.0
    while not found and radius < widest:
        radius = min(widest, max(radius + RINGS_APART_M, radius * RING_GROWTH))
        for spot in range(RING_SPOTS):
            angle = 2.0 * pi * spot / RING_SPOTS
            beside = add_scaled(point, (cos(angle), sin(angle), 0.0), radius)
            if near.wall_between(raised(point, waist), raised(beside, waist)) is None:
                stance = _stance_at(roadmap, near, beside, depth, avoid)
                if stance is not None:
                    found.append(stance)
    return found
