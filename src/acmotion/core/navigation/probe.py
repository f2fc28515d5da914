"""Trying things on the engine's own sweep: standing somewhere, and walking a straight line.

A long stride is cheap, but can hop a crack, a ledge or a corner that would stop a real walker. So
strides are long only on open floor, shortest in a tight gap, and a frame of walking elsewhere.
"""

from math import ceil, floor
from typing import Final, final

from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.collision.sweep.sweep import sweep
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.shapes import Polygon
from acmotion.core.navigation.obstructions import Bar
from acmotion.core.navigation.outline import height_of, holds
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import (
    at_height,
    distance,
    level_direction,
    level_distance,
    nearest_on,
    raised,
)
from acmotion.core.navigation.snags import Snags, snags_in
from acmotion.core.navigation.stance import Stance, in_block
from acmotion.core.navigation.survey import Region, Survey, is_gentle
from acmotion.core.space.cells import CELL_SIZE_M, NOWHERE, outdoor_cell_at, world_point
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import Vec, add, add_scaled, dot, length, sub, up, zero

SHORT_STRIDE_M: Final = 0.1
TIGHT_STRIDE_M: Final = 0.025
TIGHT_M: Final = 0.01  # a gap with less than this to spare is tight
SEAM_M: Final = 0.005  # floors that differ by less are one
LONG_STRIDE: Final = 0.98  # of the foot's radius, which is the sweep's own sub-step
DEFLECTION_M: Final = 0.01  # a stride that ends further than this from its aim was blocked
ON_FLOOR_M: Final = 0.04
SETTLING_M: Final = 0.3  # a stance is found by lowering the body from this far above the floor
STEEP_BERTH_M: Final = 0.3
ARRIVED_M: Final = 0.002
BLOCKED: Final = -1.0  # in place of a length


@final
class Dummy(Mover):
    """A creature's shape, which is listed in no cell."""

    def part_frame(self, part: int) -> Frame:
        return Frame(self.origin, self.rotation)


@final
class Probe:
    """After a walk, `here` is where it ended, and `bend` where it was furthest from the chord."""

    def __init__(self, survey: Survey, physique: Physique) -> None:
        dummy = Dummy(1, physique.setup, CREATURE)
        dummy.scale = physique.scale
        self.survey: Final = survey
        self.physique: Final = physique
        self.dummy: Final = dummy
        self.transition: Final = Transition(dummy, survey.atlas, True)
        self.point = zero()
        self.region: Region | None = None
        self.no_snags: Final = Snags([], [])
        self.snags = self.no_snags  # those of `region`
        self.snags_by_region: Final[dict[Region, Snags]] = {}
        self.is_on_terrain = False
        self.floor: Polygon | None = None
        self.floor_origin = zero()
        self.bend: Stance | None = None
        self.bend_height = 0.0
        self.sweeps = 0

    def here(self) -> Stance:
        return Stance(self.dummy.cell, self.point, self.dummy.contact.normal)

    def snags_in(self, region: Region) -> Snags:
        snags = self.snags_by_region.get(region)
        if snags is None:
            snags = snags_in(region, self.survey.vicinity(region), self.physique)
            self.snags_by_region[region] = snags
        return snags

    def stand(self, region: Region, point: Vec) -> Stance | None:
        """The stance on the floor at a point, if the body fits there."""
        transition = self.transition
        foot_radius = self.physique.foot_radius
        settling = min(SETTLING_M, foot_radius)  # A smaller foot would go right through the floor.
        origin = raised(sub(point, region.block), settling)
        transition.start(self.dummy, region.cell.id, region.cell, origin, identity())
        transition.keeps_to_edges = transition.touching = transition.walkable = True
        self.sweeps += 1
        depth = 2.0 * settling + foot_radius / FLOOR_Z - foot_radius
        transition.lift(depth - 2.0 * settling)  # a sphere rests higher on a slope
        if not transition.probe_floor(depth, FLOOR_Z, True) or transition.trial_cell is None:
            return None
        found = world_point(transition.trial_id, transition.trial_origin)
        return Stance(transition.trial_id, found, transition.contact.normal)

    def walk_between(self, start: Stance, end: Stance) -> float:
        """The length of the straight walk, or BLOCKED."""
        walked = self.walk(start, end.point)
        is_on_its_floor = abs(self.point[2] - end.point[2]) <= self.physique.step_up + ON_FLOOR_M
        return walked if is_on_its_floor else BLOCKED

    def walk(self, start: Stance, goal: Vec) -> float:
        """The length of the straight walk to whatever floor is at a point, or BLOCKED."""
        self.take(start)
        self.bend = None
        self.bend_height = 0.0
        direction = level_direction(start.point, goal)
        span = level_distance(start.point, goal)
        long_stride = LONG_STRIDE * self.physique.foot_radius
        short_stride = min(SHORT_STRIDE_M, long_stride)
        walked = 0.0
        done = 0.0
        careful_until = 0.0
        snags = self.no_snags
        grazed: list[Bar] = []
        while span - done > ARRIVED_M:
            if snags is not self.snags:
                snags = self.snags
                grazed = self._tips_grazed(start.point, goal)
            is_long = done >= careful_until and (self.is_on_terrain or self.floor is not None)
            is_long = is_long and not self._is_beside(grazed, long_stride)
            stride = long_stride * self.dummy.contact.normal[2] if is_long else short_stride
            if self._is_in_a_tight_gap(stride):
                is_long = False
                stride = TIGHT_STRIDE_M
            reached = min(span, done + stride)
            before = self.point
            if not self._stride(add_scaled(start.point, direction, reached), is_long):
                if not is_long:
                    return BLOCKED
                careful_until = reached
                continue
            if self.is_on_terrain and self._grazes_steep_ground(start.point, goal):
                return BLOCKED
            done = reached
            walked += distance(before, self.point)
            chord = start.point[2] + (goal[2] - start.point[2]) * done / span
            if abs(self.point[2] - chord) > max(self.bend_height, self.physique.step_up):
                self.bend_height = abs(self.point[2] - chord)
                self.bend = self.here()
        return walked

    def _tips_grazed(self, start: Vec, goal: Vec) -> list[Bar]:
        grazed = []
        for tip in self.snags.tips:
            if tip.gap_to(nearest_on(start, goal, tip.start)) < self.physique.radius:
                grazed.append(tip)
        return grazed

    def _is_beside(self, tips: list[Bar], stride: float) -> bool:
        physique = self.physique
        for tip in tips:
            is_near = tip.gap_to(self.point) < physique.radius + stride
            if is_near and tip.is_level_with(self.point, physique):
                return True
        return False

    def _is_in_a_tight_gap(self, stride: float) -> bool:
        reach = stride + SHORT_STRIDE_M
        for throat in self.snags.throats:
            if throat.spare < TIGHT_M and distance(throat.middle, self.point) < reach:
                return True
        return False

    def _enter(self, cell: int) -> None:
        region = self.survey.region(cell)
        if region is not self.region:
            self.region = region
            is_bare = region is None or not (region.shapes or region.posts)
            self.snags = self.no_snags if region is None or is_bare else self.snags_in(region)

    def _grazes_steep_ground(self, start: Vec, goal: Vec) -> bool:
        """Terrain meets a body at one point, so a sweep keeps no distance from its corners."""
        east = floor(self.point[0] / CELL_SIZE_M + 0.5)
        north = floor(self.point[1] / CELL_SIZE_M + 0.5)
        vertex = (east * CELL_SIZE_M, north * CELL_SIZE_M, 0.0)
        if level_distance(self.point, vertex) > self.physique.radius + STEEP_BERTH_M:
            return False
        gap = level_distance(nearest_on(start, goal, vertex), vertex)
        if gap > min(
            STEEP_BERTH_M, 0.5 * level_distance(start, vertex), 0.5 * level_distance(goal, vertex)
        ):
            return False
        for corner in range(4):
            id = outdoor_cell_at(east - (corner & 1), north - (corner >> 1))
            cell = None if id == NOWHERE else self.survey.atlas.cell(id)
            if cell is None or not is_gentle(cell.ground):
                return True
        return False

    def take(self, stance: Stance) -> None:
        dummy = self.dummy
        self._enter(stance.cell)
        region = self.region
        dummy.cell = stance.cell
        dummy.home = None if region is None else region.cell
        dummy.origin = in_block(stance.cell, stance.point)
        dummy.on_walkable = True
        dummy.is_sliding = False
        foot = add_scaled(dummy.origin, up(), self.physique.foot_height)
        d = self.physique.foot_radius - dot(stance.normal, foot)
        dummy.contact.set(stance.normal, d, stance.cell, False)
        self.point = stance.point
        self._find_floor()

    def follow_sweep(self) -> None:
        """Put the dummy where the last sweep ended."""
        dummy = self.dummy
        transition = self.transition
        dummy.cell = transition.cell
        dummy.home = transition.home
        dummy.origin = transition.origin
        dummy.contact.copy(transition.contact)
        self.point = world_point(dummy.cell, dummy.origin)

    def _stride(self, aim: Vec, is_long: bool) -> bool:
        """Take one stride and return True, or stay and return False."""
        dummy = self.dummy
        transition = self.transition
        normal = dummy.contact.normal
        east = aim[0] - self.point[0]
        north = aim[1] - self.point[1]
        # An offset that lies in the floor is not bent off its line by a slope.
        offset = (east, north, -(east * normal[0] + north * normal[1]) / normal[2])
        leaves_floor = is_long and not self.is_on_terrain and not self._is_over_floor(aim)
        if leaves_floor and not self._is_floored(offset):
            return False
        self.sweeps += 1
        sweep(transition, dummy, add(dummy.origin, offset), identity())
        if transition.failed or transition.lost or not transition.contact.is_walkable():
            return False
        point = world_point(transition.cell, transition.origin)
        if level_distance(point, aim) > DEFLECTION_M:
            return False
        surprise = point[2] - self.point[2] - offset[2]
        if abs(surprise) > ON_FLOOR_M if is_long else surprise > self.physique.step_up + SEAM_M:
            return False
        if transition.cell != dummy.cell:
            self._enter(transition.cell)
        self.follow_sweep()
        if leaves_floor or not is_long or (self.is_on_terrain and self._has_shapes()):
            self._find_floor()
        return True

    def _has_shapes(self) -> bool:
        return self.region is not None and len(self.region.shapes) > 0

    def _is_over_floor(self, point: Vec) -> bool:
        under = self.floor
        inner = sub(point, self.floor_origin)
        return under is not None and holds(under, at_height(inner, height_of(under, inner)))

    def _is_floored(self, offset: Vec) -> bool:
        """Whether other floors carry on in this one's plane, under each step of a walker."""
        near = None if self.region is None else self.survey.vicinity(self.region)
        if near is None or self.floor is None:
            return False
        inner = sub(self.point, self.floor_origin)
        under = at_height(self.point, height_of(self.floor, inner) + self.floor_origin[2])
        steps = ceil(length(offset) / SHORT_STRIDE_M)
        for step in range(steps, 0, -1):
            point = add_scaled(under, offset, step / steps)
            if not (self._is_over_floor(point) or near.has_floor(point, SEAM_M)):
                return False
        return True

    def _find_floor(self) -> None:
        self.floor = None
        self.is_on_terrain = False
        region = self.region
        if region is None:
            return
        physique = self.physique
        ground = region.cell.ground
        if ground is not None:
            sole = self.point[2] + physique.foot_height - physique.foot_radius
            self.is_on_terrain = abs(region.ground_height(ground, self.point) - sole) <= ON_FLOOR_M
            if self.is_on_terrain:
                return
        rest = physique.foot_height - physique.foot_radius / self.dummy.contact.normal[2]
        under = raised(self.point, rest)
        for shape in region.shapes:
            if shape.covers(under):
                self.floor = shape.outline.floor_at(sub(under, shape.origin), ON_FLOOR_M)
                if self.floor is not None:
                    self.floor_origin = shape.origin
                    return
