"""What ACE makes of a client's raw state and position (docs/spec/messages.md §5.4)."""

from collections.abc import Callable

from acmotion.core.content.commands import (
    NO_COMMAND,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.states import Action, InterpretedState, RawState
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.motion.rates import RUNNING_TURN_FACTOR, adjust
from acmotion.core.space.cells import are_neighbours, is_indoors, landblock_of
from acmotion.core.space.position import Position
from acmotion.live.rules import is_relayed


def relayed(
    report: MoveToState, run_rate: float, next_stamp: Callable[[], int]
) -> InterpretedMovement | None:
    """Return None where ACE relays nothing: when there are actions, and none is on its list."""
    raw = report.raw_state
    emotes = [each for each in raw.actions if is_relayed(each.command) and each.speed == 1.0]
    if raw.actions and not emotes:
        return None
    actions = [Action(emote.command, next_stamp(), True) for emote in emotes]
    state = InterpretedState(raw.style, actions=actions)
    if not report.standing_long_jump:
        _add_travel(state, raw, run_rate)
    if raw.turn_command:
        state.turn_command, state.turn_speed = TURN_RIGHT, _unless_one(_turn_speed(raw))
    return InterpretedMovement(state, None, report.standing_long_jump, raw.style or NO_COMMAND)


def is_reachable(last: Position, reported: Position) -> bool:
    """Whether ACE heeds a position that follows another (docs/spec/transport.md §7)."""
    if landblock_of(last.cell) == landblock_of(reported.cell):
        return True
    is_room_to_room = is_indoors(last.cell) and is_indoors(reported.cell)
    return are_neighbours(last.cell, reported.cell) and not is_room_to_room


def _add_travel(state: InterpretedState, raw: RawState, run_rate: float) -> None:
    running = raw.hold_key == RUN_KEY
    state.forward_command = raw.forward_command
    if raw.forward_command in (WALK_FORWARD, WALK_BACKWARDS):
        state.forward_command, speed = adjust(raw.forward_command, 1.0, running, run_rate)
        state.forward_speed = _unless_one(speed)
    if raw.sidestep_command:
        side = SIDESTEP_LEFT if raw.sidestep_command == SIDESTEP_LEFT else SIDESTEP_RIGHT
        state.sidestep_command, speed = adjust(side, 1.0, running, run_rate)
        state.sidestep_speed = _unless_one(speed)


def _turn_speed(raw: RawState) -> float:
    speed = RUNNING_TURN_FACTOR if raw.hold_key == RUN_KEY else 1.0
    if raw.turn_speed and raw.turn_speed <= RUNNING_TURN_FACTOR:
        speed = raw.turn_speed
    return -speed if raw.turn_command == TURN_LEFT else speed


def _unless_one(speed: float) -> float | None:
    return None if speed == 1.0 else speed
