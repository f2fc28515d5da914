"""Jumps: across a gap, down from a ledge, and up onto one. Each is flown by a real body."""

from math import sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.body.body import Body
from acmotion.core.body.commit import leave_world, place
from acmotion.core.body.hooks import set_scale
from acmotion.core.body.quantum import run_quantum
from acmotion.core.collision.geometry import Geometry
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.motion.context import WorldContext
from acmotion.core.motion.rates import GRAVITY_MPS2, LEAST_JUMP_HEIGHT_M
from acmotion.core.navigation.marks import HURDLE_M
from acmotion.core.navigation.physique import Physique, Spring
from acmotion.core.navigation.plan_view import at_height, level_direction, level_distance
from acmotion.core.navigation.probe import BLOCKED, Probe
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.survey import Vicinity
from acmotion.core.space.cells import world_point
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, add_scaled, is_zero, negate, zero
from acmotion.core.world.clock import PASS_INTERVAL_S

HARMLESS_LANDING_MPS: Final = 15.0  # ACE hurts a player who lands faster than 15.75 m/s
HARMLESS_DROP_M: Final = 11.0  # a hop from this height lands at that speed
LONGEST_FLIGHT_PASSES: Final = 240
LANDING_ROOM_M: Final = 0.8  # a jump aims this far past the edge that it must reach
HEADROOM_M: Final = 0.35  # a jump onto a ledge rises this far above it
TAKE_OFF_SLACK_M: Final = 0.15  # it must also work from this much further back
SCAN_M: Final = 0.25


@final
@mypyc_attr(acyclic=True)
class Leap:
    """A jump that has worked. It is aimed at `aim`, which a wall may keep it from reaching."""

    def __init__(
        self, take_off: Stance, aim: Vec, runs: bool, extent: float, landing: Stance
    ) -> None:
        self.take_off: Final = take_off
        self.aim: Final = aim
        self.runs: Final = runs
        self.extent: Final = extent
        self.landing: Final = landing


@final
class Jumper:
    def __init__(self, geometry: Geometry, probe: Probe, physique: Physique) -> None:
        context = WorldContext(geometry.atlas.content, geometry)
        body = Body(1, physique.setup, CREATURE, context, {})
        body.is_silent = True
        set_scale(body, physique.scale)
        self.body: Final = body
        self.probe: Final = probe
        self.physique: Final = physique

    def find(self, start: Stance, end: Stance, spring: Spring, near: Vicinity) -> Leap | None:
        """A jump on the way from one stance to another, with a clear walk before and after."""
        take_off = start
        if is_over_brink(start, end):
            aim = self._first_footing(start, end, near)
        else:
            inward = negate(end.outward)
            if is_zero(inward):
                inward = level_direction(start.point, end.point)
            aim = end.point
            rise = aim[2] - start.point[2]
            apex = min(spring.height, rise + HEADROOM_M)
            run_up = add_scaled(aim, inward, -spring.walk_speed * _flight_time(apex, rise))
            if self.probe.walk(start, run_up) == BLOCKED:
                return None
            take_off = self.probe.here()
        # A jump at a walk skids less. A longer one than is needed may clear what is between.
        further = add_scaled(aim, level_direction(take_off.point, aim), LANDING_ROOM_M)
        for runs, target in [(False, aim), (True, aim), (False, further)]:
            leap = self.attempt(take_off, target, runs, spring)
            if leap is not None and self._is_sure(leap, end, spring):
                return leap
        return None

    def attempt(self, take_off: Stance, aim: Vec, runs: bool, spring: Spring) -> Leap | None:
        """Jump with the charge that comes nearest to the aim. It must land on the aim's floor."""
        speed = spring.run_speed if runs else spring.walk_speed
        span = level_distance(take_off.point, aim)
        rise = aim[2] - take_off.point[2]
        if speed <= 0.0 or span <= 0.0 or rise >= spring.height:
            return None
        if speed * _flight_time(spring.height, rise) < span - LANDING_ROOM_M:
            return None
        seconds = span / speed
        climb = max(0.0, rise / seconds + 0.5 * GRAVITY_MPS2 * seconds)
        least = max(LEAST_JUMP_HEIGHT_M, rise + 0.5 * HEADROOM_M)
        height = min(max(least, climb * climb / (2.0 * GRAVITY_MPS2)), spring.height)
        east, north, _ = level_direction(take_off.point, aim)
        velocity = (east * speed, north * speed, sqrt(2.0 * GRAVITY_MPS2 * height))
        landing = self.fly(take_off, velocity)
        if landing is None:
            return None
        slack = self.physique.step_up + level_distance(landing.point, aim) * 0.5
        if abs(landing.point[2] - aim[2]) > slack:
            return None
        return Leap(take_off, aim, runs, clamp(height / spring.height, 0.0, 1.0), landing)

    def _is_sure(self, leap: Leap, end: Stance, spring: Spring) -> bool:
        if self.probe.walk_between(leap.landing, end) == BLOCKED:
            return False
        start = leap.take_off
        back = add_scaled(start.point, level_direction(start.point, leap.aim), -TAKE_OFF_SLACK_M)
        self.probe.walk(start, back)
        other = self.attempt(self.probe.here(), leap.aim, leap.runs, spring)
        return other is not None and self.probe.walk_between(other.landing, end) != BLOCKED

    def _first_footing(self, start: Stance, end: Stance, near: Vicinity) -> Vec:
        """A little way onto the end's floor, found by going back from the end to its edge."""
        if start.is_hurdle:
            return add_scaled(start.point, level_direction(start.point, end.point), 2.0 * HURDLE_M)
        back = level_direction(end.point, start.point)
        span = level_distance(start.point, end.point)
        heights = [end.point[2]]
        while len(heights) * SCAN_M < span - LANDING_ROOM_M:
            floors = near.floors_at(add_scaled(end.point, back, len(heights) * SCAN_M))
            level = [each for each in floors if abs(each - heights[-1]) <= self.physique.step_up]
            if not level:
                break
            heights.append(max(level))
        index = max(0, len(heights) - 1 - int(LANDING_ROOM_M / SCAN_M))
        return at_height(add_scaled(end.point, back, index * SCAN_M), heights[index])

    def fly(self, take_off: Stance, velocity: Vec) -> Stance | None:
        """Where it lands, unless that hurts or the skid carries it off."""
        landing = self._fly(take_off, velocity)
        leave_world(self.body)
        return landing

    def _fly(self, take_off: Stance, velocity: Vec) -> Stance | None:
        body = self.body
        body.velocity = zero()
        if not (place(body, take_off.position()) and body.in_cell):
            return None
        body.is_sliding = not is_zero(take_off.sliding_normal)  # This bends the first step.
        body.sliding_normal = take_off.sliding_normal
        body.set_on_walkable(False)
        body.set_velocity(velocity)
        for _ in range(LONGEST_FLIGHT_PASSES):
            if body.velocity[2] < -HARMLESS_LANDING_MPS or not self._pass():
                return None
            if body.on_walkable:
                landing = stance_of(body)
                return landing if self._skid() else None
        return None

    def _skid(self) -> bool:
        """A hard landing bounces a little first."""
        body = self.body
        floor = body.origin[2]
        for _ in range(LONGEST_FLIGHT_PASSES):
            if body.on_walkable and is_zero(body.velocity):
                return True
            if not self._pass() or body.origin[2] < floor - self.physique.step_up:
                return False
            if body.on_walkable:
                floor = body.origin[2]
        return False

    def _pass(self) -> bool:
        self.probe.sweeps += 1
        run_quantum(self.body, PASS_INTERVAL_S, 0.0)
        return self.body.in_cell


def stance_of(body: Body) -> Stance:
    normal = body.contact.normal if body.is_grounded() else (0.0, 0.0, 1.0)
    stance = Stance(body.cell, world_point(body.cell, body.origin), normal)
    if body.is_sliding:
        stance.sliding_normal = body.sliding_normal
    return stance


def is_over_brink(start: Stance, end: Stance) -> bool:
    """Whether the end lies beyond the drop that the start is beside."""
    east, north, _ = level_direction(start.point, end.point)
    outward = start.outward
    return start.is_brink and (is_zero(outward) or east * outward[0] + north * outward[1] > 0.5)


def reach_of(spring: Spring, rise: float) -> float:
    """How far the longest jump goes, to a floor that is so much higher."""
    return spring.run_speed * _flight_time(spring.height, rise)


def _flight_time(apex: float, rise: float) -> float:
    fall = max(0.0, apex - rise)
    return sqrt(2.0 * max(0.0, apex) / GRAVITY_MPS2) + sqrt(2.0 * fall / GRAVITY_MPS2)
