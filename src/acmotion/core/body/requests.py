"""How players, scripts and servers ask a body to move.

Each request wakes the body. Those that return a number return 0 or an error code.
"""

from acmotion.core.body.body import Body
from acmotion.core.content.commands import INVALID
from acmotion.core.motion import codes
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.move_to import MoveTo
from acmotion.core.motion.params import MotionParams, MoveToParams
from acmotion.core.motion.payload import MovePayload, Payload, StatePayload, TurnPayload
from acmotion.core.space.position import Position
from acmotion.core.space.scalars import f32


def do_motion(body: Body, command: int, params: MotionParams) -> int:
    interpreter = _take_input(body)
    error = interpreter.do_motion(command, params)
    interpreter.manager.complete_finished()
    return error


def stop_motion(body: Body, command: int, params: MotionParams) -> int:
    interpreter = _take_input(body)
    error = interpreter.stop_motion(command, params)
    interpreter.manager.complete_finished()
    return error


def take_control(body: Body) -> None:
    """The player's own input ends whatever the server had it doing."""
    body.last_move_autonomous = True
    body.need_interpreter().stop_completely()
    body.stop_interpolating()


def move_to_position(body: Body, position: Position, params: MoveToParams) -> None:
    _new_move(body, params).to_position(position)


def move_to_object(body: Body, target: Body, params: MoveToParams) -> None:
    tracked = _holder(target).need_tracker()
    _new_move(body, params).to_object(tracked, target.radius(), target.height())


def turn_to_object(body: Body, target: Body, params: MoveToParams) -> None:
    _new_move(body, params).turn_to_object(_holder(target).need_tracker())


def turn_to_heading(body: Body, heading: float, params: MoveToParams) -> None:
    _new_move(body, params).turn_to_heading(heading)


def apply_payload(body: Body, payload: Payload, autonomous: bool = False) -> None:
    """Do what an UpdateMotion or a CreateObject says. It touches no position or velocity."""
    body.last_move_autonomous = autonomous
    interpreter = body.interpreter
    if interpreter is None:
        return
    _interrupt(body)
    # No table can play INVALID, which ACE sends for a player in the default stance.
    if payload.style != interpreter.state.style and payload.style != INVALID:
        interpreter.do_motion(payload.style, MotionParams())
    if isinstance(payload, StatePayload):
        interpreter.adopt(payload.state)
        target = body.others.get(payload.sticky_id) if payload.sticky_id else None
        if target is not None:
            body.stick_to(_holder(target).id, _holder(target).radius())
        interpreter.standing_long_jump = payload.standing_long_jump
    elif isinstance(payload, MovePayload):
        interpreter.learned_run_rate = f32(payload.run_rate)
        target = body.others.get(payload.target_id)
        if target is None:
            move_to_position(body, payload.position, payload.params)
        else:
            move_to_object(body, target, payload.params)
    elif isinstance(payload, TurnPayload):
        target = body.others.get(payload.target_id)
        if target is None:
            turn_to_heading(body, payload.heading, payload.params)
        else:
            turn_to_object(body, target, payload.params)


def _take_input(body: Body) -> Interpreter:
    body.last_move_autonomous = True
    body.activate()
    return body.need_interpreter()


def _interrupt(body: Body) -> None:
    body.activate()
    body.cancel_move_to(codes.CANCELLED)
    body.unstick()


def _new_move(body: Body, params: MoveToParams) -> MoveTo:
    _interrupt(body)
    move = body.move_to = MoveTo(body.need_interpreter(), body.need_tracker(), params)
    return move


def _holder(body: Body) -> Body:
    return body if body.parent is None else body.parent
