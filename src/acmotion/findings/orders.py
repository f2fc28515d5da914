"""What an object was last told to do, by the server or by its player's keys."""

from dataclasses import dataclass
from math import hypot

from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND, RUN_FORWARD, WALK_FORWARD
from acmotion.core.content.motion_flags import MOVE_AWAY, MOVE_TOWARDS
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.movements import Movement, MoveToObject, MoveToPosition
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion
from acmotion.core.motion.approach import choose_key
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.motion.rates import RUN_SPEED_MPS, SIDESTEP_SPEED_MPS, WALK_SPEED_MPS
from acmotion.core.replay.observer import Step
from acmotion.core.space.position import Position

FORWARD_SPEEDS_MPS = {RUN_FORWARD: RUN_SPEED_MPS, WALK_FORWARD: WALK_SPEED_MPS}
GAIT_DOUBT_M = 5.0

MoveOrder = MoveToObject | MoveToPosition


@dataclass(slots=True)
class Orders:
    """Speeds are in m/s. No message says that a MoveTo is over, so it stands until replaced."""

    forward: float = 0.0
    sideways: float = 0.0
    is_weaving: bool = False  # It is turning or sidestepping.
    move: MoveOrder | None = None
    sticky_id: int = 0
    gait: int = NO_COMMAND  # This is the cycle that it travels by, if that is certain.
    rate: float = 0.0  # The cycle plays this many times as fast as it is stored.

    def in_words(self) -> str:
        if self.move is not None:
            goal = "an object" if isinstance(self.move, MoveToObject) else "a place"
            return f"to move to {goal}, at run rate {self.move.run_rate:.2f}"
        if self.sticky_id:
            return "to attack, sticking to its target"
        if self.gait == RUN_FORWARD:
            return f"to run, at run rate {self.rate:.2f}"
        if self.gait == WALK_FORWARD:
            return "to walk" if self.rate > 0.0 else "to back away"
        return "to sidestep" if self.sideways else "to stand"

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
        return _move_orders(body, movement)
    interpreter = body.interpreter
    if interpreter is None:
        return Orders()
    if body.move_to is not None and body.move_to.active and not body.move_to.only_turns:
        return Orders(interpreter.max_speed(), is_weaving=True)  # A MoveTo was held for it.
    sticky_id = 0 if body.sticky is None else body.sticky.target_id
    state = interpreter.state
    is_sidestepping = state.sidestep.command != NO_COMMAND
    return Orders(
        forward=FORWARD_SPEEDS_MPS.get(state.forward.command, 0.0) * state.forward.speed,
        sideways=SIDESTEP_SPEED_MPS * state.sidestep.speed if is_sidestepping else 0.0,
        is_weaving=is_sidestepping or state.turn.command != NO_COMMAND or body.is_moving_to(),
        sticky_id=sticky_id,
        gait=state.forward.command if state.forward.command in FORWARD_SPEEDS_MPS else NO_COMMAND,
        rate=state.forward.speed,
    )


def way_left(body: Body, move: MoveOrder, place: Position) -> float:
    """How far an object at this place is from having carried out a MoveTo."""
    params = move.params
    left = place.level_distance_to(move.target)
    target = body.others.get(move.target_id) if isinstance(move, MoveToObject) else None
    if target is not None and target.in_cell:
        left = place.level_distance_to(target.position()) - target.radius()
    if params.flags & MOVE_AWAY and not params.flags & MOVE_TOWARDS:
        return params.min_distance - left
    return left - params.distance_to_object - body.radius()


def _move_orders(body: Body, move: MoveOrder) -> Orders:
    """ACE sends run rate 0 for a target that is near, and the client walks there."""
    params = move.params
    pace = max(RUN_SPEED_MPS * move.run_rate, WALK_SPEED_MPS) * params.speed
    # Near the threshold, the server and the client may choose different gaits.
    distance = body.position().level_distance_to(move.target) - GAIT_DOUBT_M
    started = body.move_to
    runs = started is not None and choose_key(distance, started.params) == RUN_KEY
    gait = RUN_FORWARD if runs and move.run_rate > 0.0 else NO_COMMAND
    return Orders(pace, move=move, gait=gait, rate=move.run_rate * params.speed)
