"""Turning the marks that fall in a region into stances, without those that would add nothing."""

from typing import Final

from acmotion.core.navigation.marks import (
    BEAM,
    BEND,
    BEYOND_M,
    BRINK,
    CORNER,
    HURDLE,
    INSET_M,
    MIDDLE,
    RAIL_M,
    Mark,
    marks_of_ground,
    marks_of_post,
)
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import at_height, distance, level_distance, raised
from acmotion.core.navigation.probe import Probe
from acmotion.core.navigation.snags import Throat
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.survey import Region, Vicinity, is_gentle
from acmotion.core.space.vector import Vec, add, add_scaled, dot, is_zero, lerp, zero

MERGING_M: Final = 0.3  # corners this close are the two sides of a narrow way, so its middle serves
PERCH_M: Final = 0.6  # brinks this close are on something small, with a drop all round
SPACING_M: Final = 1.4
PARALLEL: Final = 0.999
OUTDOOR_NEIGHBOURS: Final = 9


def stations_in(region: Region, near: Vicinity, probe: Probe) -> list[Stance]:
    physique = probe.physique
    marks = _marks_in(region, near, physique)
    corners: list[Vec] = []
    sources: list[Mark] = []
    for mark in marks:
        if mark.kind == CORNER or mark.kind == BEND:
            for point in _on_floors(mark, region, near, physique):
                if _is_a_real_corner(mark, point, near, physique) and not _merge(corners, point):
                    corners.append(point)
                    sources.append(mark)
    stations = []
    for point, mark in zip(corners, sources):
        stance = probe.stand(region, point)
        if stance is not None:
            stations.append(stance)
            continue
        for spare in mark.spares:
            stance = probe.stand(region, add(at_height(mark.point, point[2]), spare))
            if stance is not None:
                stations.append(stance)
    for throat in probe.snags_in(region).throats:
        if throat.spare > 0.0:
            stations += _through(throat, region, near, probe)
    for mark in marks:
        if mark.kind == BEAM:
            stations += _stances_at(mark, region, near, probe)
    spaced: list[Stance] = []
    for kind in (BRINK, HURDLE, MIDDLE):
        for mark in marks:
            if mark.kind == kind:
                for point in _on_floors(mark, region, near, physique):
                    _add_if_new(spaced, mark, point, region, near, probe)
    return stations + spaced


def _through(throat: Throat, region: Region, near: Vicinity, probe: Probe) -> list[Stance]:
    """In a gap and on either side of it, in line."""
    physique = probe.physique
    step = physique.step_up
    stations = []
    for side in (0.0, -1.0, 1.0):
        point = add_scaled(throat.middle, throat.through, side * physique.radius)
        mark = Mark(MIDDLE, raised(point, -step), 2.0 * step, zero(), zero())
        stations += _stances_at(mark, region, near, probe)
    return stations


def _stances_at(mark: Mark, region: Region, near: Vicinity, probe: Probe) -> list[Stance]:
    found = [probe.stand(region, each) for each in _on_floors(mark, region, near, probe.physique)]
    return [stance for stance in found if stance is not None]


def _marks_in(region: Region, near: Vicinity, physique: Physique) -> list[Mark]:
    marks = []
    for shape in near.shapes:
        for mark in shape.marks:
            if region.covers(add(mark.point, shape.origin)):
                marks.append(mark.moved(shape.origin))
    for post in near.posts:
        marks += [mark for mark in marks_of_post(post, physique) if region.covers(mark.point)]
    ground = region.cell.ground
    if ground is not None:
        gentle = [each for each in near.regions if is_gentle(each.cell.ground)]
        marks += marks_of_ground(ground, region.block, len(gentle) < OUTDOOR_NEIGHBOURS)
    return marks


def _on_floors(mark: Mark, region: Region, near: Vicinity, physique: Physique) -> list[Vec]:
    points = []
    for height in near.floors_at(mark.point):
        point = at_height(mark.point, height)
        is_in_range = 0.0 <= height - mark.point[2] <= mark.rise
        if is_in_range and region.contains(raised(point, physique.foot_height)):
            points.append(point)
    return points


def _is_a_real_corner(mark: Mark, point: Vec, near: Vicinity, physique: Physique) -> bool:
    """An outline ends at its cell's edge, where a wall or a brink may go straight on."""
    if mark.kind == BEND:
        beyond = add_scaled(point, mark.facing, INSET_M + BEYOND_M)
        behind = add_scaled(beyond, mark.side, -INSET_M - BEYOND_M)
        step = physique.step_up
        return near.has_floor(beyond, step) and not near.has_floor(behind, step)
    waist = raised(point, physique.waist)
    for facing in [mark.facing, mark.side]:
        wall = near.wall_between(waist, add_scaled(waist, facing, -physique.berth - 0.02))
        if wall is not None and dot(wall.normal, facing) > PARALLEL:
            return False
    return True


def _merge(corners: list[Vec], point: Vec) -> bool:
    for index, other in enumerate(corners):
        gap = distance(other, point)
        if gap < MERGING_M:
            corners[index] = lerp(other, point, 0.5)
            return True
    return False


def _add_if_new(
    spaced: list[Stance], mark: Mark, point: Vec, region: Region, near: Vicinity, probe: Probe
) -> None:
    step = probe.physique.step_up
    is_brink = mark.kind != MIDDLE
    if mark.kind != HURDLE and not is_zero(mark.facing):
        goes_on = near.has_floor(add_scaled(point, mark.facing, INSET_M + BEYOND_M), step)
        goes_back = not mark.is_thin or near.has_floor(
            add_scaled(point, mark.facing, -RAIL_M), step
        )
        if (is_brink and goes_on) or not (goes_on or goes_back):
            return
    for other in spaced:
        gap = level_distance(other.point, point)
        if gap >= SPACING_M or abs(other.point[2] - point[2]) > step:
            continue
        if not is_brink or dot(other.outward, mark.facing) > 0.5:
            return
        if gap < PERCH_M and mark.kind == BRINK:
            other.outward = zero()
            return
    stance = probe.stand(region, point)
    if stance is not None:
        stance.is_brink = is_brink
        stance.is_hurdle = mark.kind == HURDLE
        stance.outward = mark.facing
        spaced.append(stance)
