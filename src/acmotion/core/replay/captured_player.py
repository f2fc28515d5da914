"""Driving the capturing player from what its client sent (docs/spec/nominal.md §3)."""

from acmotion.core.body.body import Body
from acmotion.core.body.commit import place
from acmotion.core.body.requests import take_control
from acmotion.core.content.commands import NO_COMMAND, READY
from acmotion.core.content.motion_flags import AUTONOMOUS, DEFAULT_FLAGS, OWN_KEY_FLAGS
from acmotion.core.inbound.server_object import Stamps
from acmotion.core.inbound.translate import raw_state_of
from acmotion.core.messages.actions import AutonomousPosition, Jump, MoveToState, PositionReport
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.message import Message
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.params import RUN_KEY, MotionParams
from acmotion.core.motion.state import Axis, MotionState
from acmotion.core.replay.run_rates import is_same_rate, least_run_rate_in, run_rate_in
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import rotate
from acmotion.core.space.scalars import f32


def is_behind(report: PositionReport, stamps: Stamps) -> bool:
    """Whether the client sent it before hearing that the server had moved the player."""
    return is_newer(stamps.teleport, report.teleport_seq) or is_newer(
        stamps.force_position, report.force_position_seq
    )


def has_contact(report: PositionReport) -> bool:
    if isinstance(report, MoveToState):
        return report.contact
    if isinstance(report, AutonomousPosition):
        return report.contact
    return True  # a jump starts on the ground


def snap(body: Body, position: Position, contact: bool) -> None:
    """Put the player where its client had it, in whatever phase of its animation."""
    was_flying = body.in_cell and not body.on_walkable
    velocity = body.velocity
    if contact:
        body.velocity = (velocity[0], velocity[1], 0.0)
    body.context.collider.note_report(body, position, contact)
    _place_exactly(body, position)
    if was_flying and not contact and body.on_walkable:  # it has only just left the ground
        body.set_on_walkable(False)
        body.set_velocity(velocity)


def hold_keys(body: Body, keys: MotionState, standing_long_jump: bool = False) -> None:
    interpreter = body.need_interpreter()
    if not body.last_move_autonomous:
        take_control(body)
    elif standing_long_jump == interpreter.standing_long_jump and _play_edge(interpreter, keys):
        return
    interpreter.raw.copy_movement(keys)
    interpreter.raw.hold_key = keys.hold_key
    interpreter.standing_long_jump = standing_long_jump
    interpreter.reapply()


def take_keys(body: Body, report: MoveToState) -> None:
    keys = raw_state_of(report.raw_state)
    hold_keys(body, keys, report.standing_long_jump)
    interpreter = body.need_interpreter()
    for action in keys.actions:
        if action.autonomous and not any(a.stamp == action.stamp for a in interpreter.raw.actions):
            params = MotionParams(
                DEFAULT_FLAGS | AUTONOMOUS, action.speed, action_stamp=action.stamp
            )
            interpreter.do_motion(action.command, params)
    interpreter.manager.complete_finished()


def launch(body: Body, report: Jump) -> None:
    body.need_interpreter().standing_long_jump = False
    body.set_on_walkable(False)
    body.set_velocity(rotate(body.rotation, report.velocity))


def learn_run_rate(body: Body, message: Message) -> None:
    """Take the run rate from the server's echo: a capture may lack the skills behind it."""
    interpreter = body.need_interpreter()
    abilities = interpreter.abilities
    if abilities is None:
        return
    rate = run_rate_in(message, interpreter.raw.hold_key == RUN_KEY)
    if rate is None:
        rate = max(abilities.run_rate, least_run_rate_in(message))
    if not is_same_rate(rate, abilities.run_rate):
        abilities.run_rate = f32(rate)
        if body.last_move_autonomous:
            interpreter.reapply()


def _play_edge(interpreter: Interpreter, keys: MotionState) -> bool:
    """Press or release the one key that explains a new state. Return whether there is such a key.

    Playing the whole state afresh can end differently, as modifiers depend on the order of events.
    """
    raw = interpreter.raw
    axes = [(raw.forward, keys.forward), (raw.sidestep, keys.sidestep), (raw.turn, keys.turn)]
    changed = [(old, new) for old, new in axes if _differ(old, new)]
    if raw.style != keys.style or raw.hold_key != keys.hold_key or len(changed) > 1:
        return False
    if not changed:
        return True
    old, new = changed[0]
    params = MotionParams(OWN_KEY_FLAGS | AUTONOMOUS, new.speed, new.hold_key)
    if _is_held(new):
        return not interpreter.do_motion(new.command, params)
    return not interpreter.stop_motion(old.command, params)


def _is_held(axis: Axis) -> bool:
    return axis.command != NO_COMMAND and axis.command != READY


def _differ(old: Axis, new: Axis) -> bool:
    if old.command != new.command:
        return True
    return _is_held(new) and (old.speed != new.speed or old.hold_key != new.hold_key)


def _place_exactly(body: Body, position: Position) -> None:
    """The client stood there, so any creature in the way is one that we have wrong."""
    if not place(body, position, slide=False, as_ethereal=True):
        place(body, position, slide=True, as_ethereal=True)
