"""Using a door, a portal or anything else (docs/spec/actions.md §4).

The server walks the player there, and any key would cancel that. Its `use_done` says 0 for most
failures too, so a use is judged by its effect: a door moves, a portal teleports, and anything else
was in reach when the server had finished.
"""

from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import MoveToObject, MoveToPosition, TurnToObject
from acmotion.core.messages.updates import UpdateMotion
from acmotion.core.messages.using import Use, UseDone
from acmotion.core.motion.approach import cylinder_range
from acmotion.errors import (
    BlockedError,
    MoveCancelledError,
    MoveError,
    MoveRefusedError,
    MoveTimeoutError,
    TargetLostError,
)
from acmotion.live import rules
from acmotion.live.client.exchange import ANSWER_S, Exchange
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.moves import steered
from acmotion.live.client.refusals import check_refusal, remark_in
from acmotion.live.client.steering import Steering
from acmotion.live.client.task import Frames, Steps
from acmotion.values.objects import WorldObject

REACH_SLACK_M = 1.0  # The server's idea of where a creature stands differs a little from ours.
PORTAL_REACH_M = 5.0  # The server does not say how near a portal must be.
REST_SLACK_S = 0.5
FACING_S = 5.0  # The server's turn towards the target is given this long to end.


def use(machine: ClientMachine, target: ServerObject) -> Steps:
    return steered(lambda steering: _Use(machine, steering, target).steps())


class _Use:
    def __init__(self, machine: ClientMachine, steering: Steering, target: ServerObject) -> None:
        self._machine = machine
        self._steering = steering
        self._body = steering.body
        self._target = WorldObject(target)
        self._target_body = target.body
        self._what = f"using {self._target.name!r}"
        self._reach: float | None = None  # It is known once the server has begun the approach.
        self._is_done = False
        self._remark = ""

    def steps(self) -> Frames:
        machine, steering = self._machine, self._steering
        rested_at = machine.last_portal_trip + rules.PORTAL_REST_S + REST_SLACK_S
        while self._target.is_portal and steering.now < rested_at:
            yield
        try:
            with (
                Exchange(machine, steering.controller) as exchange,
                machine.agenda.riding_teleports(),
            ):
                yield from self._await_effect(exchange)
            end = steering.now + FACING_S
            while self._body.is_moving_to() and steering.now < end:
                yield
        finally:
            if self._body.is_moving_to():  # The report ends the use at the server too.
                steering.controller.take_control()
                steering.controller.report()
        yield from steering.settle()

    def _await_effect(self, exchange: Exchange) -> Frames:
        target = self._target
        was_open = target.is_open
        exchange.send(Use(target.object_id))
        while True:
            if not target.is_present:
                raise TargetLostError(f"{target.name!r} has left")
            was_in_reach = self._is_in_reach()
            yield
            for message in exchange.take():
                self._hear(message, exchange)
            if exchange.has_teleported():
                if target.is_door or not was_in_reach:
                    raise MoveCancelledError(f"{self._what} was cancelled by a teleport")
                return
            is_plain = not (target.is_door or target.is_portal)
            if target.is_open != was_open or (is_plain and self._is_done and self._is_in_reach()):
                return
            if exchange.has_waited(ANSWER_S if self._is_done else rules.APPROACH_S + ANSWER_S):
                raise self._failure()

    def _hear(self, message: Message, exchange: Exchange) -> None:
        check_refusal(message, self._what)
        self._remark = remark_in(message) or self._remark
        if isinstance(message, UseDone):
            self._is_done = True
            exchange.wait_afresh()
        elif isinstance(message, UpdateMotion) and message.object_id == self._body.id:
            order = message.movement
            if isinstance(order, TurnToObject):
                self._reach = max(self._gap(), 0.0) + REACH_SLACK_M
            elif isinstance(order, MoveToObject | MoveToPosition):
                self._reach = order.params.distance_to_object + REACH_SLACK_M
                self._is_done = False  # Any `use_done` before a walk was an earlier use's.

    def _gap(self) -> float:
        own, other = self._body, self._target_body
        offset = own.offset_to(other.cell, other.origin)
        return cylinder_range(offset, own.radius() + other.radius(), own.height(), other.height())

    def _is_in_reach(self) -> bool:
        reach = PORTAL_REACH_M if self._target.is_portal else self._reach
        return reach is not None and self._gap() <= reach

    def _failure(self) -> MoveError:
        if not self._is_done:
            return MoveTimeoutError(f"{self._what} was never finished by the server")
        if self._reach is None:
            return TargetLostError(f"the server does not know {self._target.name!r}")
        if not self._is_in_reach():
            return BlockedError(
                f"{self._what} failed {self._gap():.1f} m short: the server walks the player "
                f"straight there, for at most {rules.APPROACH_S:g} s"
            )
        return MoveRefusedError(f"{self._what} did nothing{self._remark}")
