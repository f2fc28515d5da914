"""Taking a body along waypoints, without stopping at the corners.

It holds the body to the line of the leg that it is on, and turns onto the next early enough for its
turning circle. It slows to a walk where that circle is too wide for the corners ahead.
"""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from math import cos, inf, radians, tan
from typing import NamedTuple

from acmotion.core.body.body import Body
from acmotion.core.navigation.leaps import Leap, stance_of
from acmotion.core.navigation.plan_view import level_direction, level_distance, nearest_on
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.trip import Waypoint
from acmotion.core.space.cells import world_point
from acmotion.core.space.rotation import bearing, shorter_turn
from acmotion.core.space.vector import Vec, add_scaled, dot, length, sub
from acmotion.navigation.legs import Frames, Legs
from acmotion.navigation.planner import Planner
from acmotion.navigation.stopping import stopping_distance

LEAST_LOOK_AHEAD_M = 0.5
LEAD_SHARE = 0.6  # of a full turning arc. The path is tight on the inside, and free on the outside.
ON_THE_SPOT_DEGREES = 100.0  # A sharper turn than this is made standing.
RUNNING_DEGREES = 50.0  # A runner that is further off course than this slows down.
CORNER_SLACK_M = 0.6  # A runner may miss a corner by this much.
SLOWING_S = 0.15
STEADYING_M = 0.7  # A walker needs this much more room to start running than a runner to go on.
WALK_UP_M = 1.0  # A body that cannot stop dead walks the last stretch.
SHORTEST_RUN_M = 1.5
STRAYED_M = 2.0
PROGRESS_M = 0.1
STUCK_S = 0.4  # without progress, against something
PATIENCE_S = 2.0  # without progress, for whatever reason
FLIGHT_S = 10.0
TAKE_OFF_M = 0.15
SKID_ROOM_M = 2.5  # With less than this to go after a landing, it waits for the skid to end.
SKID_OVER_MPS = 0.5


class SetbackError(Exception):
    """The body is stuck, or is no longer on its path. It was making for `ahead`."""

    def __init__(self, ahead: Vec, is_stuck: bool) -> None:
        self.ahead = ahead
        self.is_stuck = is_stuck


class Leg(NamedTuple):
    start: Vec
    end: Stance
    direction: Vec
    span: float
    leap: Leap | None  # With one, the leg is that jump.


class Pilot:
    """`passed` and `planned` count legs. It comes to rest `gap` short of the last one's end."""

    def __init__(self, legs: Legs, planner: Planner, runs: bool) -> None:
        self.legs, self.body, self.planner = legs, legs.body, planner
        self.last = stance_of(legs.body)
        self.ahead: deque[Leg] = deque()
        self.passed = self.planned = 0
        self.gap = 0.0
        self.is_jumping = False
        self.may_run = runs
        self._is_running = self._is_under_way = False
        self._total = 0.0  # the span of the legs ahead
        self._behind = 0.0
        self._best, self._best_at = -inf, 0.0
        self._on_course = self.last.point  # where the body last was on its path

    def extend(self, path: list[Waypoint]) -> None:
        for before, waypoint in pairwise(path):
            start, end = before.stance.point, waypoint.stance
            span = level_distance(start, end.point)
            self.ahead.append(Leg(start, end, level_direction(start, end.point), span, before.leap))
            self._total += span
            self.planned += 1
        self.last = path[-1].stance

    def here(self) -> Vec:
        return world_point(self.body.cell, self.body.origin)

    def left(self) -> float:
        """Level metres to the end."""
        return self._total - self._along() if self.ahead else 0.0

    def stretch(self, metres: float) -> Iterator[tuple[Vec, Vec]]:
        """The lines of the path ahead, for so far."""
        start = self.here()
        for leg in self.ahead:
            span = level_distance(start, leg.end.point)
            if span >= metres:
                yield start, add_scaled(start, sub(leg.end.point, start), metres / max(span, 1e-9))
                return
            yield start, leg.end.point
            start, metres = leg.end.point, metres - span

    def frames(self) -> Frames:
        """It never ends: with no legs ahead it waits for more."""
        while True:
            self._pass_corners()
            if not self.ahead:
                yield
            elif (leap := self.ahead[0].leap) is not None:
                yield from self._jump(leap)
            elif self._must_stop():
                self._end_stretch()
            else:
                yield from self._drive()

    def _along(self) -> float:
        leg = self.ahead[0]
        return dot(sub(self.here(), leg.start), leg.direction)

    def _pass(self) -> None:
        span = self.ahead.popleft().span
        self._total -= span
        self._behind += span
        self.passed += 1

    def _radius(self, runs: bool) -> float:
        return self.legs.speed(runs) / self.legs.turn_rate

    def _step(self) -> float:
        return self.legs.speed(self._is_running) * self.legs.frame_s + self._skid()

    def _skid(self) -> float:
        return length(self.body.velocity) * self.legs.frame_s

    def _pass_corners(self) -> None:
        ahead = self.ahead
        while len(ahead) > 1 and ahead[0].leap is None and ahead[1].leap is None:
            turn = min(abs(_turn(ahead[0], ahead[1])), 90.0)
            lead = LEAD_SHARE * self._radius(self._is_running) * tan(radians(turn) / 2)
            if ahead[0].span - self._along() > lead + self._step() / 2:
                return
            self._pass()

    def _to_stop(self, within: float) -> tuple[float, bool]:
        """How far it is to the next jump or the end, and whether it is a jump."""
        metres = -self._along()
        for leg in self.ahead:
            if leg.leap is not None:
                return metres, True
            metres += leg.span
            if metres > within + self.gap:
                return inf, False
        return metres - self.gap, False

    def _must_stop(self) -> bool:
        metres, is_jump = self._to_stop(self.legs.speed(True) + 1.0)
        if metres == inf:
            return False
        brakes = self._is_under_way and (not is_jump or self.legs.stops_to_jump)
        return metres - (stopping_distance(self.body) if brakes else 0.0) <= self._step() / 2

    def _end_stretch(self) -> None:
        while self.ahead and self.ahead[0].leap is None:
            self._pass()
        if not self.ahead or self.legs.stops_to_jump:
            self._halt()

    def _halt(self) -> None:
        self.legs.halt()
        self._is_running = self._is_under_way = False
        self._best = -inf

    def _drive(self) -> Frames:
        leg, here, along = self.ahead[0], self.here(), self._along()
        self._check_progress(leg, here, along)
        reach = along + max(LEAST_LOOK_AHEAD_M, self._radius(self._is_running), 2 * self._step())
        if len(self.ahead) == 1 or self.ahead[1].leap is not None:
            reach = min(reach, max(leg.span, along + LEAST_LOOK_AHEAD_M))
        heading = self._heading_for(add_scaled(leg.start, leg.direction, reach), here)
        error = shorter_turn(heading - self.body.heading())
        limit = ON_THE_SPOT_DEGREES if self._is_under_way else RUNNING_DEGREES / 2
        if abs(error) > limit and (self.legs.turn_rate < inf or not self._is_under_way):
            self._halt()
            yield from self.legs.turn_towards(heading)
            error = shorter_turn(heading - self.body.heading())
        self._is_running = self.may_run and self._has_room_to_run(error)
        self._is_under_way = True
        self.legs.advance(self._is_running)
        self.legs.steer(error)
        yield

    def _heading_for(self, point: Vec, here: Vec) -> float:
        """A step uphill is laid along the slope, which turns it aside. This aims to undo that."""
        direction = level_direction(here, point)
        east, north, up = self.body.contact.normal
        if self.body.is_grounded() and (into := east * direction[0] + north * direction[1]) < 0.0:
            direction = add_scaled(direction, (east, north, 0.0), into / (up * up))
        return bearing(direction)

    def _has_room_to_run(self, error: float) -> bool:
        if self.legs.turn_rate == inf:  # The shortest run is longer than the shortest walk.
            return self._is_running or self.left() - self.gap > SHORTEST_RUN_M
        radius = self._radius(True)
        slowing = SLOWING_S * self.legs.speed(True)
        spare = 0.0 if self._is_running else STEADYING_M
        if abs(error) > RUNNING_DEGREES or self._to_stop(20.0)[0] < WALK_UP_M + slowing + spare:
            return False
        metres, first = -self._along(), self.ahead[0]
        for leg, following in pairwise(self.ahead):
            metres += leg.span
            if metres > radius + slowing + spare:
                break
            turn = radians(min(abs(_turn(first, following)), 170.0))
            if radius * (1.0 / cos(turn / 2) - 1.0) > CORNER_SLACK_M:
                return False
        return True

    def _check_progress(self, leg: Leg, here: Vec, along: float) -> None:
        now, body = self.body.context.now, self.body
        nearest = nearest_on(leg.start, leg.end.point, here)
        has_strayed = level_distance(here, nearest) > STRAYED_M + self._radius(True)
        has_fallen = body.is_grounded() and abs(here[2] - nearest[2]) > STRAYED_M + _slope_slack(
            leg
        )
        if has_strayed or has_fallen or self._behind + along < self._best - STRAYED_M:
            raise SetbackError(add_scaled(self._on_course, leg.direction, -STRAYED_M / 4), False)
        self._on_course = here
        if self._behind + along > self._best + PROGRESS_M:
            self._best, self._best_at = self._behind + along, now
        elif now - self._best_at > (STUCK_S if body.is_sliding else PATIENCE_S):
            raise SetbackError(add_scaled(here, leg.direction, 1.5 * body.radius()), True)

    def _jump(self, planned: Leap) -> Frames:
        """The jump is tried again from where the body really is."""
        legs, body = self.legs, self.body
        self.is_jumping = True
        if legs.stops_to_jump:
            yield from legs.settle()
            yield from legs.close_in(planned.take_off.position(), TAKE_OFF_M)
        if legs.stops_to_jump or not self._is_under_way:
            yield from legs.face(bearing(sub(planned.aim, self.here())))
        else:
            legs.steer(shorter_turn(bearing(sub(planned.aim, self.here())) - body.heading()))
        start = stance_of(body)
        tries = (self.planner.try_leap(start, planned.aim, runs) for runs in (planned.runs, True))
        leap = next(filter(None, tries), None) if body.is_grounded() else None
        if leap is None:
            raise SetbackError(planned.aim, True)
        yield from legs.jump(leap.runs, leap.extent)
        self._pass()
        is_last = all(leg.leap is None for leg in self.ahead)
        is_cramped = is_last and self._total - self.gap < SKID_ROOM_M
        self._is_under_way = True
        if is_cramped or legs.stops_to_jump:
            self._halt()
        deadline = body.context.now + FLIGHT_S
        yield
        while not body.is_grounded() or (not self._is_under_way and is_skidding(body)):
            if body.context.now > deadline:
                raise SetbackError(planned.aim, False)
            yield
        self.is_jumping, self._best = False, -inf


def is_skidding(body: Body) -> bool:
    return length(body.velocity) > SKID_OVER_MPS


def _turn(one: Leg, other: Leg) -> float:
    if not (one.span and other.span):
        return 0.0
    return shorter_turn(bearing(other.direction) - bearing(one.direction))


def _slope_slack(leg: Leg) -> float:
    """A body that is beside its line on a slope is above or below it too."""
    return STRAYED_M if leg.end.normal[2] < 1.0 or leg.end.point[2] != leg.start[2] else 0.0
