"""Reading a run rate back out of the speeds that a server sends (docs/spec/nominal.md §3)."""

from math import isclose
from typing import Final

from acmotion.core.content.commands import RUN_FORWARD, WALK_FORWARD
from acmotion.core.messages.contents import movement_in
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import InterpretedMovement, MoveToObject, MoveToPosition
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.states import InterpretedState
from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion
from acmotion.core.motion.rates import BACKWARDS_FACTOR, MAX_SIDESTEP_FACTOR, SIDESTEP_FACTOR

LEAST_RUN_RATE: Final = 0.01
RATE_TOLERANCE: Final = 1e-4  # Dividing a speed by its factor leaves a rounding error.


def run_rate_in(message: Message, holds_run_key: bool = False) -> float | None:
    """The run rate that a message gives its object, if it gives one."""
    movement = movement_in(message)
    rate = 0.0
    if isinstance(movement, (MoveToObject, MoveToPosition)):
        rate = movement.run_rate
    elif isinstance(movement, InterpretedMovement):
        state = movement.state
        if state.forward_command == RUN_FORWARD:
            rate = 1.0 if state.forward_speed is None else state.forward_speed
        elif _is_relayed(message):
            rate = _rate_of_backing_or_sidestep(state)
            if is_same_rate(rate, 1.0) and not holds_run_key:
                return None  # A walk has these speeds at any run rate.
    return rate if rate >= LEAST_RUN_RATE else None


def is_same_rate(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=RATE_TOLERANCE)


def least_run_rate_in(message: Message) -> float:
    """A sidestep at its top speed says only that the run rate is at least so much."""
    movement = movement_in(message)
    if not isinstance(movement, InterpretedMovement) or not _is_relayed(message):
        return 0.0
    is_clamped = abs(movement.state.sidestep_speed or 0.0) >= MAX_SIDESTEP_FACTOR
    return MAX_SIDESTEP_FACTOR / SIDESTEP_FACTOR if is_clamped else 0.0


def _is_relayed(message: Message) -> bool:
    """Whether the motion came from a player's keys. A server's own may have any speed."""
    if isinstance(message, ObjectDescription):
        return bool(message.physics.autonomous)
    return isinstance(message, (UpdateMotion, PositionAndMovement)) and message.autonomous


def _rate_of_backing_or_sidestep(state: InterpretedState) -> float:
    forward = state.forward_speed or 0.0
    if state.forward_command == WALK_FORWARD and forward < 0.0:
        return -forward / BACKWARDS_FACTOR
    sideways = abs(state.sidestep_speed or 0.0)
    return sideways / SIDESTEP_FACTOR if sideways < MAX_SIDESTEP_FACTOR else 0.0
