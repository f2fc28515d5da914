"""Leaving the ground for a planned jump.

The plan says only that there is a way over. The jump is flown again from where the body really is,
with the heading and charge that it has, and is made as soon as one lands well.
"""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from acmotion.core.motion.rates import GRAVITY_MPS2, LEAST_JUMP_HEIGHT_M
from acmotion.core.navigation.leaps import Leap, stance_of
from acmotion.core.navigation.placing import SAME_FLOOR_M
from acmotion.core.navigation.plan_view import level_direction, level_distance, nearest_on
from acmotion.core.navigation.stance import Stance
from acmotion.core.player.controller import FULL_CHARGE_S
from acmotion.core.space.rotation import bearing, rotate, shorter_turn, upright
from acmotion.core.space.vector import Vec, add, dot, sub
from acmotion.navigation.legs import Legs
from acmotion.navigation.planner import Planner, Slices

WINDOW_S = 0.12  # Jumps are tried from as far before the planned place as the body runs in this.
AT_HAND_M = 1.0  # A body that is this near and going the wrong way turns where it is.
IN_LINE = 0.0  # the cosine of the sharpest turn that is made into a jump on the move
EXACTLY_M = 0.15
AIMED_DEGREES = 30.0
TURNING_S = 1.2  # long enough to turn right round
LEAST_CHARGE_S = 0.1
ON_THE_WAY_M = 1.5  # A jump must land this near to the path,
SKID_ROOM_S = 0.4  # and at a run, with as much of it left as the body runs in this long.
SHORT_SHARE = 0.95  # It must also work at this share of its speed, so that it is no near thing.


class Launch(NamedTuple):
    runs: bool
    extent: float
    legs_flown_over: int = 0


class TakeOff:
    """`approach` is the direction of the leg before the jump.

    `onward` is the next few waypoints after the landing, as far as any other jump.
    """

    def __init__(
        self,
        legs: Legs,
        planner: Planner,
        planned: Leap,
        approach: Vec,
        onward: list[Stance],
        runs: bool,
    ) -> None:
        self.planned = planned
        self.direction = level_direction(planned.take_off.point, planned.aim)
        self.is_in_line = dot(approach, self.direction) > IN_LINE
        self._legs, self._planner, self._runs = legs, planner, runs
        self._way = list(pairwise([planned.landing, *(onward or [planned.landing])]))
        fast = planner.try_leap(planned.take_off, planned.aim, True) if runs else None
        is_good = fast is not None and self._leg_under(fast.landing, self._skid_room()) is not None
        self._charge_s = FULL_CHARGE_S * (fast.extent if fast and is_good else planned.extent)

    def on_the_move(self, metres: float) -> Launch | None:
        """Call on each frame of the run-up, with the distance to go, until it gives a launch."""
        seconds = metres / self._legs.speed(self._runs)
        self._charge_within(max(seconds, self._turning_s()))
        return self._launch() if seconds <= max(WINDOW_S, self._legs.frame_s) else None

    def is_at_hand(self, metres: float) -> bool:
        """Whether to stop running up to it."""
        return metres <= 0.0 or (
            metres <= AT_HAND_M and not self.is_in_line and self._exact_leap() is not None
        )

    def from_rest(self) -> Slices[Launch | None]:
        """Turn and charge at once. If nothing works from here, go to the planned place."""
        legs = self._legs
        end = legs.body.context.now + TURNING_S + FULL_CHARGE_S
        while not legs.is_nimble and legs.body.context.now < end:
            self._charge_within(self._turning_s(), even_at_rest=True)
            is_last_chance = legs.charge() == 1.0 and self._turning_s() < legs.frame_s / 2
            if (launch := self._launch(needs_room=not is_last_chance)) is not None:
                return launch
            if is_last_chance:
                break
            legs.steer(self._error())
            yield
        legs.drop_charge()
        if not legs.is_nimble:
            yield from legs.settle()
            if self._exact_leap() is None:
                yield from legs.close_in(self.planned.take_off.position(), EXACTLY_M)
        yield from legs.face(legs.body.heading() + self._error())
        if legs.is_nimble:  # It has drifted while it turned.
            legs.steer(self._error())
        return (yield from self._once_charged())

    def _once_charged(self) -> Slices[Launch | None]:
        """A player faces a degree off, and may skid on as it charges, so each frame tries anew."""
        legs = self._legs
        end = legs.body.context.now + 2 * FULL_CHARGE_S
        while (leap := self._exact_leap(self._error())) and legs.body.context.now < end:
            if legs.is_nimble or legs.charge() >= leap.extent:
                return Launch(leap.runs, leap.extent)
            legs.begin_charge()
            yield
        return None

    def _exact_leap(self, degrees_left: float = 0.0) -> Leap | None:
        """With the best charge, and the best heading or one that is so far off it."""
        body, planned, start = self._legs.body, self.planned, stance_of(self._legs.body)
        aim = add(start.point, rotate(upright(-degrees_left), sub(planned.aim, start.point)))
        for runs in (planned.runs, not planned.runs) if body.is_grounded() else ():
            leap = self._planner.try_leap(start, aim, runs)
            if leap is not None and self._leg_under(leap.landing, 0.0) is not None:
                return leap
        return None

    def _error(self) -> float:
        body = self._legs.body
        return shorter_turn(bearing(sub(self.planned.aim, stance_of(body).point)) - body.heading())

    def _turning_s(self) -> float:
        return abs(self._error()) / self._legs.turn_rate

    def _charge_within(self, seconds: float, even_at_rest: bool = False) -> None:
        """A charge that is begun at rest holds the keys back."""
        legs = self._legs
        is_due = seconds <= max(LEAST_CHARGE_S, self._charge_s + legs.frame_s)
        if is_due and (even_at_rest or not legs.body.need_interpreter().is_standing_still()):
            legs.begin_charge()

    def _launch(self, needs_room: bool = True) -> Launch | None:
        legs, body = self._legs, self._legs.body
        turn = self._error() if legs.is_nimble else 0.0
        if not body.is_grounded() or abs(self._error() - turn) > AIMED_DEGREES:
            return None
        start, heading = stance_of(body), body.heading() + turn
        for runs in (True, False) if self._runs or self.planned.runs else (False,):
            extent = legs.charge()
            if legs.is_nimble and (leap := self._planner.try_leap(start, self.planned.aim, runs)):
                extent = leap.extent
            room = self._skid_room() if runs and needs_room else 0.0
            landing = self._fly(start, heading, runs, extent, 1.0) if extent else None
            leg = None if landing is None else self._leg_under(landing, room)
            if leg is not None and self._fly(start, heading, runs, extent, SHORT_SHARE):
                legs.steer(turn)
                return Launch(runs, extent, leg)
        return None

    def _fly(
        self, start: Stance, heading: float, runs: bool, extent: float, share: float
    ) -> Stance | None:
        spring = self._planner.spring
        climb = sqrt(2.0 * GRAVITY_MPS2 * max(LEAST_JUMP_HEIGHT_M, spring.height * extent))
        speed = share * (spring.run_speed if runs else spring.walk_speed)
        landing = self._planner.fly(start, rotate(upright(heading), (0.0, speed, climb)))
        is_over = landing and abs(landing.point[2] - self.planned.landing.point[2]) <= SAME_FLOOR_M
        return landing if is_over else None

    def _skid_room(self) -> float:
        return 0.0 if self.planned.runs else SKID_ROOM_S * self._legs.speed(True)

    def _leg_under(self, landing: Stance, room: float) -> int | None:
        """Which leg after the jump a landing is on, from 0, if it can go on from there."""
        after = 0.0
        for index, (start, end) in reversed(list(enumerate(self._way))):
            nearest = nearest_on(start.point, end.point, landing.point)
            if (
                level_distance(nearest, landing.point) <= ON_THE_WAY_M
                and after + level_distance(nearest, end.point) >= room
                and self._planner.is_straight(landing, end)
            ):
                return index
            after += level_distance(start.point, end.point)
        return None
