"""Working a creature that has no keyboard. Its heading is set, as MoveTo sets it after a turn."""

from math import inf

from acmotion.core.body import requests
from acmotion.core.body.body import Body
from acmotion.core.content.commands import (
    READY,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.content.motion_flags import DEFAULT_ARRIVAL_M
from acmotion.core.motion import codes
from acmotion.core.motion.jumping import jump
from acmotion.core.motion.params import RUN_KEY, WALK_KEY, MotionParams
from acmotion.core.navigation.course import Course, heading_for
from acmotion.core.navigation.leaps import stance_of
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.plan_view import level_direction
from acmotion.core.player.controller import LEAST_JUMP_EXTENT
from acmotion.core.space.rotation import shorter_turn
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import add_scaled
from acmotion.errors import BlockedError
from acmotion.navigation.legs import Frames, Legs
from acmotion.navigation.stopping import shortest_walk
from acmotion.values.checks import check

STANDING_TURN_DEGREES_S = 540.0
SETTLING_S = 30.0
BACK_OFF_S = 0.1
LEAST_LOOK_AHEAD_M = 0.5
SETTING_OFF_DEGREES = 25.0  # From rest, a larger turn is made on the spot.


class CreatureLegs(Legs):
    turn_rate = inf

    def __init__(self, body: Body, frame_s: float) -> None:
        super().__init__(body)
        self.frame_s = frame_s
        self._interpreter = body.need_interpreter()
        self._can_run = True
        self._pace: int | None = None

    def accuracy(self, wanted: float) -> float:
        """A giant's shortest walk is long, and so is one frame of it."""
        coarsest = max(shortest_walk(self.body) / 2, self.frame_s * self.speed(False))
        return max(min(wanted, DEFAULT_ARRIVAL_M), coarsest)

    def pursue(self, course: Course, runs: bool, avoid: list[Obstruction]) -> Frames:
        """It holds to the line of the first leg, so it meets nothing that the path does not."""
        here = stance_of(self.body)
        start, end = course.points[:2]
        reach = max(LEAST_LOOK_AHEAD_M, 2 * self.frame_s * self.speed(runs))
        aim = add_scaled(course.nearest(here.point, 1), level_direction(start, end), reach)
        heading = heading_for(aim, here.point, here.normal)
        error = shorter_turn(heading - self.body.heading())
        if self._pace is None and abs(error) > SETTING_OFF_DEGREES:
            yield from self.face(heading)
        self._advance(runs)
        self.body.set_heading(heading)
        yield

    def _advance(self, runs: bool) -> None:
        pace = RUN_KEY if runs and self._can_run else WALK_KEY
        if pace == self._pace:
            return
        if pace == RUN_KEY and self._start(WALK_FORWARD, pace) != codes.SUCCESS:
            self._can_run, pace = False, WALK_KEY
        if pace == WALK_KEY:
            check(self._start(WALK_FORWARD, pace), "moving")
        self._pace = pace

    def steer(self, degrees: float) -> None:
        self.body.set_heading(self.body.heading() + degrees)

    def halt(self) -> None:
        self._pace = None
        if self._interpreter.state.forward.command != READY:
            requests.do_motion(self.body, READY, MotionParams())

    def settle(self) -> Frames:
        deadline = self.body.context.now + SETTLING_S
        while self._interpreter.pending or not self.body.is_grounded():
            if self.body.context.now > deadline:
                raise BlockedError("the creature cannot come to rest")
            yield

    def face(self, heading: float) -> Frames:
        most = STANDING_TURN_DEGREES_S * self.frame_s
        while abs(turn := shorter_turn(heading - self.body.heading())) > most:
            self.steer(clamp(turn, -most, most))
            yield
        self.steer(turn)

    def back_off(self) -> Frames:
        self._start(WALK_BACKWARDS, WALK_KEY)
        end = self.body.context.now + BACK_OFF_S
        while self.body.context.now < end:
            yield
        self.halt()

    def jump(self, runs: bool, extent: float) -> Frames:
        self._advance(runs)
        check(jump(self._interpreter, extent), "the jump")
        yield from ()

    def hop(self) -> Frames:
        check(jump(self._interpreter, LEAST_JUMP_EXTENT), "the jump")
        yield

    def _start(self, command: int, pace: int) -> int:
        return requests.do_motion(self.body, command, MotionParams(hold_key=pace))
