"""A player's keys and mouse, as a pilot works them."""

from acmotion.core.content.commands import WALK_FORWARD
from acmotion.core.player.controller import LEAST_JUMP_EXTENT
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import shorter_turn
from acmotion.live.client.steering import ARRIVAL_M, PATIENCE_S, Steering
from acmotion.navigation.legs import Frames, Legs
from acmotion.values.checks import check

FASTEST_MOUSE = 0.75  # More than this turns no faster.
AIMING_M = 3.0  # An error of heading is judged by how far it would miss at this range.
ROUGHLY_DEGREES = 20.0


class KeyLegs(Legs):
    turn_rate = 3.375
    accuracy = ARRIVAL_M
    stops_to_jump = True

    def __init__(self, steering: Steering) -> None:
        super().__init__(steering.body)
        self._steering = steering
        self._controller = steering.controller

    def advance(self, runs: bool) -> None:
        self._steering.set_pace(runs)
        check(self._controller.press(WALK_FORWARD), "moving")

    def steer(self, degrees: float) -> None:
        self._steering.steer(degrees, AIMING_M, FASTEST_MOUSE)

    def halt(self) -> None:
        self._steering.centre_mouse()
        self._controller.release(WALK_FORWARD)

    def settle(self) -> Frames:
        return self._steering.settle()

    def face(self, heading: float) -> Frames:
        return self._steering.face(lambda: heading)

    def turn_towards(self, heading: float) -> Frames:
        deadline = self._steering.now + PATIENCE_S
        while abs(error := shorter_turn(heading - self.body.heading())) > ROUGHLY_DEGREES:
            if self._steering.now > deadline:
                return
            self.steer(error)
            yield

    def back_off(self) -> Frames:
        return self._steering.step_back()

    def jump(self, runs: bool, extent: float) -> Frames:
        """A jump that is charged standing holds the keys back, so it leaves from the very spot."""
        controller, extent = self._controller, max(extent, LEAST_JUMP_EXTENT)
        yield from self._steering.charge_jump(extent)
        self.advance(runs)
        check(controller.release_jump(extent), "the jump")

    def close_in(self, place: Position, within: float) -> Frames:
        return self._steering.go_to(lambda: place, within, run=False)
