"""Taking a body along waypoints, without stopping at the corners or before the jumps."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from math import inf
from typing import NamedTuple

from acmotion.core.body.body import Body
from acmotion.core.navigation.course import Course, has_rounded
from acmotion.core.navigation.leaps import Leap, stance_of
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.plan_view import level_direction, level_distance, nearest_on
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.trip import Waypoint
from acmotion.core.space.cells import world_point
from acmotion.core.space.rotation import bearing, shorter_turn
from acmotion.core.space.vector import Vec, add_scaled, dot, length, sub, zero
from acmotion.navigation.legs import Frames, Legs, is_skidding
from acmotion.navigation.planner import Planner
from acmotion.navigation.stopping import shortest_walk, stopping_distance
from acmotion.navigation.take_off import Launch, TakeOff

COURSE_S = 1.0  # The legs are told of as much of the path as they could run in this long.
WALK_UP_M = 1.4  # A body that cannot stop dead walks this far, and for WALK_UP_S more at its speed.
WALK_UP_S = 0.05
SHORTEST_RUN_M = 1.5
STRAYED_M = 2.0
SWERVE_S = 0.2  # A body that is not nimble may stray as much further as it runs in this long.
PROGRESS_M = 0.1
STUCK_S = 0.4  # without progress, against something
PATIENCE_S = 2.0  # without progress, for whatever reason
FLIGHT_S = 10.0
LEGS_AFTER_A_JUMP = 8
RUN_UP_S = 1.2  # A jump is looked at from this far off, which is time enough for a full charge.
SKID_ROOM_M = 2.5  # With less than this to go after a landing, it waits for the skid to end.
SKID_S = 0.31  # A skid goes as far as it would in this long at its present speed.
BOUNCE_MPS = 0.1
LEVEL_M = 0.02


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
        self.avoid: list[Obstruction] = []  # what is beside the path
        self._take_off: TakeOff | None = None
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
                continue
            metres, leap = self._to_stop(RUN_UP_S * self.legs.speed(True))
            if leap is not None:
                take_off = self._prepare(leap)
                launch = take_off.on_the_move(metres)
                if launch is not None or take_off.is_at_hand(metres):
                    yield from self._jump(take_off, launch)
                else:
                    # A run is not begun so near to a take-off that it would overshoot.
                    may_dash = self._is_running or self.legs.is_nimble
                    yield from self._drive(inf if may_dash else metres)
            elif self._must_stop(metres):
                self._pass_walks()
                self._halt()
            else:
                yield from self._drive(metres)

    def _along(self) -> float:
        leg = self.ahead[0]
        return dot(sub(self.here(), leg.start), leg.direction)

    def _pass(self) -> None:
        span = self.ahead.popleft().span
        self._total -= span
        self._behind += span
        self.passed += 1

    def _pass_walks(self) -> None:
        while self.ahead and self.ahead[0].leap is None:
            self._pass()

    def _step(self) -> float:
        speed = self.legs.speed(self._is_running) + length(self.body.velocity)
        return speed * self.legs.frame_s

    def _pass_corners(self) -> None:
        ahead = self.ahead
        while len(ahead) > 1 and ahead[0].leap is None and ahead[1].leap is None:
            leg = ahead[0]
            if self.legs.is_nimble:
                is_past = leg.span - self._along() <= self._step() / 2
            else:
                is_past = has_rounded(leg.start, leg.end.point, ahead[1].end.point, self.here())
            if not is_past:
                return
            self._pass()

    def _to_stop(self, within: float) -> tuple[float, Leap | None]:
        """How far it is to the next jump or the end, if that is near, and the jump."""
        metres = 0.0 if self.ahead[0].leap else -self._along()
        for leg in self.ahead:
            if leg.leap is not None:
                return metres, leg.leap
            metres += leg.span
            if metres > within + self.gap:
                return inf, None
        return metres - self.gap, None

    def _must_stop(self, metres: float) -> bool:
        if metres > self.legs.speed(True) / 2 + 1.0:
            return False
        if not self._is_under_way:
            return metres <= shortest_walk(self.body) / (2 if self.legs.is_nimble else 1)
        carried = stopping_distance(self.body) + SKID_S * length(self.body.velocity)
        return metres - carried <= self._step() / 2

    def _halt(self) -> None:
        self.legs.halt()
        self._is_running = self._is_under_way = False
        self._best = -inf

    def _drive(self, to_end: float) -> Frames:
        self._check_progress(self.ahead[0], self.here(), self._along())
        if self.legs.is_nimble:  # The shortest run is longer than the shortest walk.
            has_room = self._is_running or to_end > SHORTEST_RUN_M * self.body.scale
        else:
            walk_up = WALK_UP_M + WALK_UP_S * self.legs.speed(True)
            has_room = to_end > walk_up + (0.0 if self._is_running else SHORTEST_RUN_M)
        self._is_running = self.may_run and has_room and not self._could_be_flung()
        self._is_under_way = True
        yield from self.legs.pursue(self._course(), self._is_running, self.avoid)

    def _could_be_flung(self) -> bool:
        """A body that skids over a crest or a step takes to the air, at the pace of its keys."""
        return is_skidding(self.body) and any(
            abs(end[2] - start[2]) > LEVEL_M
            for start, end in self.stretch(SKID_S * self.legs.speed(True))
        )

    def _course(self) -> Course:
        points, metres = [self.ahead[0].start], COURSE_S * self.legs.speed(True) + self._along()
        for leg in self.ahead:
            if leg.leap is not None:
                take_off = self._prepare(leg.leap)
                return Course(points, take_off.direction if take_off.is_in_line else zero())
            if metres <= 0.0 and len(points) > 1:
                break
            points.append(leg.end.point)
            metres -= leg.span
        return Course(points, zero())

    def _check_progress(self, leg: Leg, here: Vec, along: float) -> None:
        now, body = self.body.context.now, self.body
        nearest = nearest_on(leg.start, leg.end.point, here)
        swerve = 0.0 if self.legs.is_nimble else SWERVE_S * self.legs.speed(True)
        has_strayed = level_distance(here, nearest) > STRAYED_M + swerve
        height = abs(here[2] - nearest[2])
        has_fallen = body.is_grounded() and height > STRAYED_M + _slope_slack(leg)
        if has_strayed or has_fallen or self._behind + along < self._best - STRAYED_M:
            raise SetbackError(add_scaled(self._on_course, leg.direction, -STRAYED_M / 4), False)
        self._on_course = here
        if self._behind + along > self._best + PROGRESS_M:
            turn = abs(shorter_turn(bearing(leg.direction) - body.heading()))
            self._best = self._behind + along
            self._best_at = now + turn / self.legs.turn_rate  # Turning gains no ground.
        elif now - self._best_at > (STUCK_S if body.is_sliding else PATIENCE_S):
            raise SetbackError(add_scaled(here, leg.direction, 1.5 * body.radius()), True)

    def _prepare(self, leap: Leap) -> TakeOff:
        if self._take_off is None or self._take_off.planned is not leap:
            rest = iter(self.ahead)
            before = list(takewhile(lambda leg: leg.leap is None, rest))
            walks = islice(takewhile(lambda leg: leg.leap is None, rest), LEGS_AFTER_A_JUMP)
            approach = before[-1].direction if before else zero()
            onward = [leg.end for leg in walks]
            self._take_off = TakeOff(self.legs, self.planner, leap, approach, onward, self.may_run)
        return self._take_off

    def _is_cramped(self) -> bool:
        """Whether there is too little room after a landing to go on before the skid has ended."""
        room = sum(leg.span for leg in takewhile(lambda leg: leg.leap is None, self.ahead))
        if any(leg.leap is not None for leg in self.ahead):
            return room < SKID_ROOM_M and not self.legs.is_nimble
        return room - self.gap < SKID_ROOM_M

    def _jump(self, take_off: TakeOff, launch: Launch | None) -> Frames:
        """A jump that cannot be made on the move is made from rest."""
        legs, body = self.legs, self.body
        self.is_jumping = True
        self._pass_walks()
        if launch is None:
            self._halt()
            launch = yield from take_off.from_rest()
        if launch is None:
            raise SetbackError(take_off.planned.aim, True)
        yield from legs.jump(launch.runs, launch.extent)
        for _ in range(1 + launch.legs_flown_over):
            self._pass()
        self._take_off, self._is_under_way = None, True
        if self._is_cramped():
            self._halt()
        deadline = body.context.now + FLIGHT_S
        yield
        while not _has_landed(body) or (not self._is_under_way and is_skidding(body)):
            if body.context.now > deadline:
                raise SetbackError(take_off.planned.aim, False)
            if self.ahead and not legs.is_nimble:
                legs.steer(shorter_turn(bearing(self.ahead[0].direction) - body.heading()))
            yield
        self.is_jumping, self._best = False, -inf


def _has_landed(body: Body) -> bool:
    """A hard landing bounces, and the bounce goes at whatever pace the keys then ask for."""
    return body.is_grounded() and dot(body.velocity, body.contact.normal) < BOUNCE_MPS


def _slope_slack(leg: Leg) -> float:
    """A body that is beside its line on a slope is above or below it too."""
    return STRAYED_M if leg.end.normal[2] < 1.0 or leg.end.point[2] != leg.start[2] else 0.0
