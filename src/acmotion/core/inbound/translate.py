"""Between the wire's structures, which leave defaults out, and the engine's, which do not."""

from acmotion.core.content.commands import NO_COMMAND, NON_COMBAT, READY
from acmotion.core.messages import states
from acmotion.core.messages.movements import (
    InterpretedMovement,
    Movement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
    TurnParams,
    TurnToHeading,
    TurnToObject,
)
from acmotion.core.motion.params import CURRENT_KEY, WALK_KEY, MoveToParams
from acmotion.core.motion.payload import NO_TARGET, MovePayload, Payload, StatePayload, TurnPayload
from acmotion.core.motion.state import Action, Axis, MotionState
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import normalised


def unit_position(position: Position) -> Position:
    """The wire's rotations are only nearly of unit length."""
    return Position(position.cell, position.origin, normalised(position.rotation))


def payload_of(movement: Movement) -> Payload:
    style = movement.style
    if isinstance(movement, InterpretedMovement):
        state = interpreted_state_of(movement.state)
        return StatePayload(style, state, movement.sticky_id or 0, movement.standing_long_jump)
    if isinstance(movement, MoveToObject):
        params = _move_params(movement.params)
        return MovePayload(style, movement.target_id, movement.target, params, movement.run_rate)
    if isinstance(movement, MoveToPosition):
        params = _move_params(movement.params)
        return MovePayload(style, NO_TARGET, movement.target, params, movement.run_rate)
    if isinstance(movement, TurnToObject):
        params = _turn_params(movement.params)
        return TurnPayload(style, movement.target_id, movement.target_heading, params)
    if isinstance(movement, TurnToHeading):
        return TurnPayload(style, NO_TARGET, movement.params.heading, _turn_params(movement.params))
    return Payload(style)


def interpreted_state_of(sent: states.InterpretedState) -> MotionState:
    state = MotionState(False)
    state.style = sent.style or NON_COMBAT
    _fill(state.forward, sent.forward_command or READY, sent.forward_speed, None)
    _fill(state.sidestep, sent.sidestep_command, sent.sidestep_speed, None)
    _fill(state.turn, sent.turn_command, sent.turn_speed, None)
    state.actions.extend(_actions_of(sent.actions))
    return state


def raw_state_of(sent: states.RawState) -> MotionState:
    state = MotionState(True)
    state.style = sent.style or NON_COMBAT
    state.hold_key = sent.hold_key or WALK_KEY
    _fill(state.forward, sent.forward_command or READY, sent.forward_speed, sent.forward_hold_key)
    _fill(state.sidestep, sent.sidestep_command, sent.sidestep_speed, sent.sidestep_hold_key)
    _fill(state.turn, sent.turn_command, sent.turn_speed, sent.turn_hold_key)
    state.actions.extend(_actions_of(sent.actions))
    return state


def raw_state_to_send(raw: MotionState) -> states.RawState:
    return states.RawState(
        hold_key=_unless(raw.hold_key, WALK_KEY),
        style=_unless(raw.style, NON_COMBAT),
        forward_command=_unless(raw.forward.command, READY),
        forward_hold_key=_unless(raw.forward.hold_key, CURRENT_KEY),
        forward_speed=_speed_to_send(raw.forward),
        sidestep_command=_unless(raw.sidestep.command, NO_COMMAND),
        sidestep_hold_key=_unless(raw.sidestep.hold_key, CURRENT_KEY),
        sidestep_speed=_speed_to_send(raw.sidestep),
        turn_command=_unless(raw.turn.command, NO_COMMAND),
        turn_hold_key=_unless(raw.turn.hold_key, CURRENT_KEY),
        turn_speed=_speed_to_send(raw.turn),
        actions=[states.Action(a.command, a.stamp, a.autonomous, a.speed) for a in raw.actions],
    )


def _unless(value: int, default: int) -> int | None:
    return None if value == default else value


def _speed_to_send(axis: Axis) -> float | None:
    return None if axis.speed == 1.0 else axis.speed


def _fill(axis: Axis, command: int | None, speed: float | None, hold_key: int | None) -> None:
    axis.set(command or NO_COMMAND, 1.0 if speed is None else speed, hold_key or CURRENT_KEY)


def _actions_of(sent: list[states.Action]) -> list[Action]:
    return [Action(each.command, each.speed, each.stamp, each.autonomous) for each in sent]


def _move_params(sent: MoveParams) -> MoveToParams:
    return MoveToParams(
        flags=sent.flags,
        distance_to_object=sent.distance_to_object,
        min_distance=sent.min_distance,
        fail_distance=sent.fail_distance,
        speed=sent.speed,
        walk_run_threshold=sent.walk_run_threshold,
        desired_heading=sent.heading,
    )


def _turn_params(sent: TurnParams) -> MoveToParams:
    return MoveToParams(flags=sent.flags, speed=sent.speed, desired_heading=sent.heading)
