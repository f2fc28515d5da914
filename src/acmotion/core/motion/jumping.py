"""Jumping, and what an interpreter does on leaving the ground and on landing."""

from typing import Final

from acmotion.core.content.commands import RUN_FORWARD, SIDESTEP_RIGHT, WALK_FORWARD
from acmotion.core.motion import codes
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.postures import blocks_jumping, is_down
from acmotion.core.motion.rates import (
    RUN_SPEED_MPS,
    SIDESTEP_SPEED_MPS,
    WALK_SPEED_MPS,
    jump_speed,
)
from acmotion.core.space.rotation import rotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, shortened

TOO_HEAVY_LOAD: Final = 2.0


def charge_jump(interpreter: Interpreter) -> int:
    """A charge that begins while standing still holds back the movement keys, for a long jump."""
    error = _charge_error(interpreter)
    if not error and interpreter.is_standing_still():
        interpreter.standing_long_jump = True
    return error


def jump(interpreter: Interpreter, extent: float) -> int:
    interpreter.actor.cancel_move_to(codes.CANCELLED)
    error = _jump_error(interpreter)
    if error:
        interpreter.standing_long_jump = False
    else:
        interpreter.jump_extent = extent
        interpreter.actor.set_on_walkable(False)
    return error


def leave_ground(interpreter: Interpreter) -> None:
    """The only place where commands become a velocity, whether from a jump or off a ledge."""
    if not interpreter.needs_footing():
        return
    actor = interpreter.actor
    x, y, _ = state_velocity(interpreter)
    abilities = interpreter.abilities
    z = 0.0
    if abilities is not None and interpreter.jump_extent >= EPSILON:
        z = jump_speed(abilities.load, abilities.jump_skill, interpreter.jump_extent)
    keeps_velocity = max(abs(x), abs(y), abs(z)) < EPSILON
    actor.set_velocity(actor.velocity if keeps_velocity else rotate(actor.rotation, (x, y, z)))
    interpreter.standing_long_jump = False
    interpreter.jump_extent = 0.0
    interpreter.manager.flush()
    interpreter.reapply()


def hit_ground(interpreter: Interpreter) -> None:
    if interpreter.needs_footing():
        interpreter.manager.flush()
        interpreter.reapply()


def state_velocity(interpreter: Interpreter) -> Vec:
    """The level velocity that the interpreted state stands for, in body axes."""
    forward = interpreter.state.forward
    sidestep = interpreter.state.sidestep
    x = SIDESTEP_SPEED_MPS * sidestep.speed if sidestep.command == SIDESTEP_RIGHT else 0.0
    y = 0.0
    if forward.command == WALK_FORWARD:
        y = WALK_SPEED_MPS * forward.speed
    elif forward.command == RUN_FORWARD:
        y = RUN_SPEED_MPS * forward.speed
    return shortened((x, y, 0.0), interpreter.max_speed())


def _charge_error(interpreter: Interpreter) -> int:
    if interpreter.abilities is not None and interpreter.abilities.load >= TOO_HEAVY_LOAD:
        return codes.TOO_LOADED_TO_JUMP
    if is_down(interpreter.state.forward.command):
        return codes.CANNOT_JUMP_FROM_POSTURE
    return codes.SUCCESS


def _jump_error(interpreter: Interpreter) -> int:
    if interpreter.needs_footing() and not interpreter.actor.is_grounded():
        return codes.IN_THE_AIR
    if interpreter.actor.is_fully_constrained():
        return codes.GENERAL_FAILURE
    if interpreter.pending and interpreter.pending[0].blocks_jump:
        return codes.CANNOT_JUMP_FROM_POSTURE
    error = _charge_error(interpreter)
    if error:
        return error
    if blocks_jumping(interpreter.state.forward.command):
        return codes.CANNOT_JUMP_FROM_POSTURE
    abilities = interpreter.abilities
    return codes.SUCCESS if abilities is not None and abilities.known else codes.GENERAL_FAILURE
