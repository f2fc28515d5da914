"""Whether a message's numbers can be used. One that fails is rejected whole."""

from typing import Final

from acmotion.core.messages.actions import Jump, MoveToState, PositionReport
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import (
    InterpretedMovement,
    Movement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
    TurnToHeading,
    TurnToObject,
)
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import (
    PositionAndMovement,
    PositionPack,
    UpdateMotion,
    VectorUpdate,
)
from acmotion.core.space.cells import NOWHERE, is_valid_cell
from acmotion.core.space.position import Position
from acmotion.core.space.scalars import is_finite
from acmotion.core.space.vector import Vec, is_finite_vector, length

# Far beyond real use. Products of larger numbers could overflow, and so stop being finite.
MAX_FACTOR: Final = 1000.0  # a motion's speed, a run rate or a scale
MAX_COORDINATE_M: Final = 1e6


def is_sound(message: Message) -> bool:
    if isinstance(message, PositionPack):
        if isinstance(message, PositionAndMovement) and not is_sound(message.motion()):
            return False
        return _is_sound_position(message.position) and _is_finite_or_absent(message.velocity)
    if isinstance(message, UpdateMotion):
        return _is_sound_movement(message.movement)
    if isinstance(message, PositionReport):
        return _is_sound_report(message)
    if isinstance(message, VectorUpdate):
        return is_finite_vector(message.velocity) and _is_finite_or_absent(message.omega)
    if isinstance(message, ObjectDescription):
        return _is_sound_physics(message.physics)
    return True


def _is_sound_position(position: Position) -> bool:
    return position.is_sound() and length(position.origin) <= MAX_COORDINATE_M


def _is_sound_factor(factor: float | None) -> bool:
    return factor is None or abs(factor) <= MAX_FACTOR


def _is_finite_or_absent(vector: Vec | None) -> bool:
    return vector is None or is_finite_vector(vector)


def _is_sound_report(report: PositionReport) -> bool:
    if isinstance(report, MoveToState) and not _is_sound_state(report.raw_state):
        return False
    if isinstance(report, Jump) and not is_finite(report.extent + sum(report.velocity)):
        return False
    return _is_sound_position(report.position)


def _is_sound_physics(physics: Physics) -> bool:
    position = physics.position
    return (
        (position is None or position.cell == NOWHERE or _is_sound_position(position))
        and (physics.movement is None or _is_sound_movement(physics.movement))
        and _is_finite_or_absent(physics.velocity)
        and _is_finite_or_absent(physics.acceleration)
        and _is_finite_or_absent(physics.omega)
        and _is_sound_factor(physics.scale)
        and is_finite((physics.friction or 0.0) + (physics.elasticity or 0.0))
    )


def _is_sound_movement(movement: Movement) -> bool:
    if isinstance(movement, InterpretedMovement):
        return _is_sound_state(movement.state)
    if isinstance(movement, MoveToObject):
        return _is_sound_move(movement.params, movement.target.origin, movement.run_rate)
    if isinstance(movement, MoveToPosition):
        return is_valid_cell(movement.target.cell) and _is_sound_move(
            movement.params, movement.target.origin, movement.run_rate
        )
    if isinstance(movement, TurnToObject):
        headings = movement.target_heading + movement.params.heading
        return is_finite(headings) and _is_sound_factor(movement.params.speed)
    if isinstance(movement, TurnToHeading):
        return is_finite(movement.params.heading) and _is_sound_factor(movement.params.speed)
    return True


def _is_sound_move(params: MoveParams, target: Vec, run_rate: float) -> bool:
    # Binary32 values cannot overflow a binary64 sum, so the sum is finite only if each is.
    distances = params.distance_to_object + params.min_distance + params.fail_distance
    return (
        is_finite(distances + params.walk_run_threshold + params.heading)
        and is_finite_vector(target)
        and _is_sound_factor(params.speed)
        and _is_sound_factor(run_rate)
    )


def _is_sound_state(state: InterpretedState | RawState) -> bool:
    for action in state.actions:
        if not _is_sound_factor(action.speed):
            return False
    return (
        _is_sound_factor(state.forward_speed)
        and _is_sound_factor(state.sidestep_speed)
        and _is_sound_factor(state.turn_speed)
    )
