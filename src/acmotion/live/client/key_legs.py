"""A player's keys and mouse, as a pilot works them."""

from contextlib import suppress
from math import degrees, inf

from acmotion.core.content.commands import SIDESTEP_LEFT, SIDESTEP_RIGHT, WALK_FORWARD
from acmotion.core.motion.rates import SIDESTEP_SPEED_MPS, adjust
from acmotion.core.navigation.course import Course
from acmotion.core.navigation.helm import (
    BEAT_S,
    RUN,
    STAND,
    WALK,
    Gait,
    Helm,
    Order,
    beats_to_change,
)
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.player.controller import LEAST_JUMP_EXTENT
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import bearing, shorter_turn, unrotate
from acmotion.core.space.vector import Vec
from acmotion.errors import BlockedError
from acmotion.live.client.steering import ARRIVAL_M, Steering
from acmotion.navigation.legs import Frames, Legs
from acmotion.navigation.planner import Planner
from acmotion.navigation.roadmaps import LOCK
from acmotion.navigation.stopping import shortest_walk
from acmotion.values.checks import check

FASTEST_MOUSE = 0.75  # More than this turns no faster.
AIMING_M = 3.0  # An error of heading is judged by how far it would miss at this range.
SIDE_KEYS = {-1: SIDESTEP_LEFT, 1: SIDESTEP_RIGHT}
CLOSING_TRIES = 2  # If these miss, something is in the way, and a new path is quicker.
SIDLES = 2
SIDLE_S = 0.8
SIDLE_STOP_M = 0.15  # A sidestep at a walk goes on for about this far.


class KeyLegs(Legs):
    turn_rate = degrees(3.375)

    def __init__(self, steering: Steering, planner: Planner) -> None:
        super().__init__(steering.body)
        self._steering, self._planner = steering, planner
        self._controller = steering.controller
        self._order = Order(STAND, 0, 0.0)
        self._ordered_at = self._slow_until = -inf

    def accuracy(self, wanted: float) -> float:
        return ARRIVAL_M

    def pursue(self, course: Course, runs: bool, avoid: list[Obstruction]) -> Frames:
        now = self._steering.now
        is_too_fast = self._order.pace == RUN and not runs
        if is_too_fast or now - self._ordered_at > BEAT_S - self.frame_s / 2:
            self._ordered_at = now
            slow = round(max(0.0, self._slow_until - now) / BEAT_S)
            body, fastest = self.body, RUN if runs else WALK
            probe, gait = self._planner.roadmap.probe, self._gait()
            helm = Helm(
                probe, body, body.heading(), course, gait, self._order, slow, fastest, avoid
            )
            with LOCK:
                order = helm.choose()
            self._obey(order)
        if not self.body.is_grounded():
            self._sidestep(0)
        self.steer(shorter_turn(self._order.heading - self.body.heading()))
        yield

    def steer(self, degrees: float) -> None:
        self._steering.steer(degrees, AIMING_M, FASTEST_MOUSE)

    def halt(self) -> None:
        self._steering.centre_mouse()
        self._obey(Order(STAND, 0, self.body.heading()))
        self._ordered_at = -inf

    def settle(self) -> Frames:
        return self._steering.settle()

    def face(self, heading: float) -> Frames:
        return self._steering.face(lambda: heading)

    def back_off(self) -> Frames:
        return self._steering.step_back()

    def begin_charge(self) -> None:
        self._controller.press_jump()

    def charge(self) -> float:
        return self._controller.charge()

    def drop_charge(self) -> None:
        if self.charge():
            self.halt()
            self._controller.lose_focus()

    def jump(self, runs: bool, extent: float) -> Frames:
        extent = max(extent, LEAST_JUMP_EXTENT)
        yield from self._steering.charge_jump(extent)
        self._steering.centre_mouse()
        self._obey(Order(RUN if runs else WALK, 0, self.body.heading()))
        self._slow_until = -inf
        check(self._controller.release_jump(extent), "the jump")

    def hop(self) -> Frames:
        yield from self._steering.charge_jump(LEAST_JUMP_EXTENT)
        check(self._controller.release_jump(LEAST_JUMP_EXTENT), "the jump")
        yield

    def close_in(self, place: Position, within: float) -> Frames:
        with suppress(BlockedError):
            for _ in range(SIDLES):
                if within < self._steering.distance_to(place) < shortest_walk(self.body):
                    yield from self._sidle(place, within)
            yield from self._steering.go_to(lambda: place, within, False, CLOSING_TRIES)
        self._steering.let_go()

    def _sidle(self, place: Position, within: float) -> Frames:
        """The shortest walk would overshoot, but a tap on a sidestep key goes a fifth as far."""
        body = self.body

        def offset() -> Vec:
            return unrotate(body.rotation, body.offset_to(place.cell, place.origin))

        side = 1 if offset()[0] > 0.0 else -1
        if abs(offset()[1]) > within / 2:
            yield from self.face(body.heading() + bearing(offset()) - 90.0 * side)
        self._steering.set_pace(run=False)
        self._sidestep(side)
        end = self._steering.now + SIDLE_S
        yield
        while side * offset()[0] > SIDLE_STOP_M and self._steering.now < end:
            yield
        self._sidestep(0)
        yield from self.settle()

    def _gait(self) -> Gait:
        rate, size = self._controller.interpreter.run_rate(), self.body.scale
        sideways = [
            SIDESTEP_SPEED_MPS * size * adjust(SIDESTEP_RIGHT, 1.0, runs, rate)[1]
            for runs in (False, True)
        ]
        return Gait([0.0, self.speed(False), self.speed(True)], [0.0, *sideways], self.turn_rate)

    def _obey(self, order: Order) -> None:
        """A change of pace during both a turn and a sidestep doubles one and loses the other."""
        before, self._order = self._order, order
        if order.pace != before.pace:
            self._order = Order(order.pace, 0, order.heading)
        changing = BEAT_S * beats_to_change(before.pace, order.pace)
        self._slow_until = max(self._slow_until, self._steering.now + changing)
        self._sidestep(self._order.side)
        if order.pace == STAND:
            self._controller.release(WALK_FORWARD)
        else:
            self._steering.set_pace(order.pace == RUN)
            check(self._controller.press(WALK_FORWARD), "moving")

    def _sidestep(self, side: int) -> None:
        if side:
            self._controller.press(SIDE_KEYS[side])
        for other, key in SIDE_KEYS.items():
            if other != side:
                self._controller.release(key)
