"""A monster that chases and attacks as ACE's do, at a random run rate."""

from acmotion.core.body.requests import apply_payload
from acmotion.core.content.commands import HAND_COMBAT, command_named
from acmotion.core.inbound.translate import payload_of
from acmotion.core.messages.movements import (
    InterpretedMovement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
)
from acmotion.core.messages.states import InterpretedState

CHASE_FLAGS = 0x1EFFF & ~0x80
ATTACK = command_named("AttackMed1")
REACH_M = 2.5


class Monster:
    def __init__(self, visit, replicated):
        self.visit, self.random = visit, visit.random
        self.replicated, self.body = replicated, replicated.body
        self.id = self.body.id
        self.rate = self.random.uniform(1.0, 2.6)
        self.interval = self.random.choice([0.2, 0.2, 1.0])  # ACE's, or retail's
        self.tells_in_swing = False
        self.gives_up = True
        self.life = iter(())
        self._next_position = 0.0

    def think(self):
        next(self.life, None)
        is_told = self.body.is_moving_to() or (self.tells_in_swing and self.body.sticky)
        if is_told and self.body.context.now >= self._next_position:
            self.tell_position()

    def tell_position(self):
        self._next_position = self.body.context.now + self.interval
        self.replicated.tell_position(self.body.position(), self.body.is_grounded())

    def hunt(self, prey):
        self.life = self._hunt(prey.replicated.body)

    def play(self, movement):
        apply_payload(self.body, payload_of(movement))
        self.replicated.tell_motion(movement, autonomous=False)

    def halt(self):
        self.tell_position()
        self.play(InterpretedMovement(InterpretedState(HAND_COMBAT), style=HAND_COMBAT))

    def go_to(self, place):
        self.play(MoveToPosition(place, MoveParams(CHASE_FLAGS), self.rate, HAND_COMBAT))

    def _hunt(self, prey):
        yield from self.visit.wait(1)
        while True:
            if self.body.position().distance_to(prey.position()) > REACH_M:
                yield from self._chase(prey)
            if self.body.position().distance_to(prey.position()) <= REACH_M:
                blow = InterpretedState(HAND_COMBAT, ATTACK)
                self.play(InterpretedMovement(blow, prey.id, style=HAND_COMBAT))
            yield from self.visit.wait(self.random.uniform(1.0, 1.5))

    def _chase(self, prey):
        params = MoveParams(CHASE_FLAGS)
        self.play(MoveToObject(prey.id, prey.position(), params, self.rate, HAND_COMBAT))
        has_turned = False
        while self.body.is_moving_to():
            was = self.body.position()
            for _ in self.visit.wait(1.5 if self.gives_up else 3):
                if not self.body.is_moving_to():
                    break
                yield
            now = self.body.position()
            is_turning = abs(was.heading() - now.heading()) >= 15 and not has_turned
            is_still = was.distance_to(now) < 1 and not is_turning
            has_turned = was.distance_to(now) < 1
            if self.body.is_moving_to() and is_still:
                yield from self._give_up(prey)
                return
        self.halt()

    def _give_up(self, prey):
        """A healthy server waits for its prey to move. ACE's tries again at once."""
        self.halt()
        was = prey.position()
        while self.gives_up and was.distance_to(prey.position()) < 15:
            yield
        yield from self.visit.wait(3 if self.gives_up else 0)
