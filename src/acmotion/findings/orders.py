"""What an object was last told to do, by the server or by its player's keys."""

from dataclasses import dataclass
from math import hypot

from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND, RUN_FORWARD, WALK_FORWARD
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.movements import Movement, MoveToObject, MoveToPosition
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion
from acmotion.core.motion.rates import RUN_SPEED_MPS, SIDESTEP_SPEED_MPS, WALK_SPEED_MPS
from acmotion.core.replay.observer import Step

FORWARD_SPEEDS_MPS = {RUN_FORWARD: RUN_SPEED_MPS, WALK_FORWARD: WALK_SPEED_MPS}

MoveOrder = MoveToObject | MoveToPosition


@dataclass(slots=True)
class Orders:
    """Speeds are in m/s. No message says that an errand is over, so it stands until replaced."""

    forward: float = 0.0
    sideways: float = 0.0
    is_weaving: bool = False  # turning or sidestepping
    move: MoveOrder | None = None
    sticky_id: int = 0

    def pace(self) -> float:
        return hypot(self.forward, self.sideways)


def orders_in(step: Step, body: Body) -> Orders | None:
    """The orders that a message gave, if any."""
    message = step.record.message
    if isinstance(message, MoveToState):
        return None if step.after is None else orders_of(body)
    if step.outcome != APPLIED:
        return None
    if isinstance(message, PositionAndMovement):
        message = message.motion()
    if isinstance(message, UpdateMotion):
        is_echo = message.autonomous and body.is_local()
        return None if is_echo else orders_of(body, message.movement)
    if isinstance(message, ObjectDescription) and message.physics.movement is not None:
        return orders_of(body, message.physics.movement)
    return None


def orders_of(body: Body, movement: Movement | None = None) -> Orders:
    """Read them from a body that has just been given them."""
    if isinstance(movement, MoveOrder):
        return Orders(RUN_SPEED_MPS * movement.run_rate * movement.params.speed, move=movement)
    interpreter = body.interpreter
    if interpreter is None:
        return Orders()
    if body.move_to is not None and body.move_to.active and not body.move_to.only_turns:
        return Orders(interpreter.max_speed())  # a MoveTo that was waiting for its object
    sticky_id = 0 if body.sticky is None else body.sticky.target_id
    state = interpreter.state
    is_sidestepping = state.sidestep.command != NO_COMMAND
    return Orders(
        forward=FORWARD_SPEEDS_MPS.get(state.forward.command, 0.0) * state.forward.speed,
        sideways=SIDESTEP_SPEED_MPS * state.sidestep.speed if is_sidestepping else 0.0,
        is_weaving=is_sidestepping or state.turn.command != NO_COMMAND,
        sticky_id=sticky_id,
    )
