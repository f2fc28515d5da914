"""Keeps what an object has been told to do, and passes it to the table manager.

A command that cannot be played now, in the air or while a long jump charges, is only recorded;
`reapply` plays the whole record when that changes. Calls return 0 or an error code. None of them
gives the body a velocity: on the ground, all travel is root motion.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.animation.sequence import Sequence
from acmotion.core.animation.table_manager import CANNOT_PLAY, MotionListener, TableManager
from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content.commands import (
    ACTION_BIT,
    DEAD,
    FALLING,
    NO_COMMAND,
    NON_COMBAT,
    READY,
    RUN_FORWARD,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_FORWARD,
)
from acmotion.core.content.flags import GRAVITY
from acmotion.core.content.motion_flags import (
    AUTONOMOUS,
    CANCEL_MOVE_TO,
    DEFAULT_FLAGS,
    MODIFY_INTERPRETED_STATE,
    MODIFY_RAW_STATE,
    NO_JUMP_DURING_LINK,
    SET_HOLD_KEY,
)
from acmotion.core.motion import codes, events
from acmotion.core.motion.actor import Actor
from acmotion.core.motion.params import CURRENT_KEY, RUN_KEY, WALK_KEY, MotionParams
from acmotion.core.motion.postures import blocks_jumping, combat_refusal
from acmotion.core.motion.rates import RUN_SPEED_MPS, Abilities, adjust
from acmotion.core.motion.state import Action, Axis, MotionState

MAX_QUEUED_ACTIONS: Final = 6
MAX_PENDING_MOTIONS: Final = 1024  # a frozen or hidden body finishes none, however many it is sent
ACTION_STAMP_MASK: Final = 0x7FFF
DISPATCH_FLAGS: Final = DEFAULT_FLAGS & ~(SET_HOLD_KEY | MODIFY_INTERPRETED_STATE)


@final
@mypyc_attr(acyclic=True)
class PendingMotion:
    def __init__(self, command: int, blocks_jump: bool) -> None:
        self.command: Final = command
        self.blocks_jump: Final = blocks_jump


@final
class Interpreter(MotionListener):
    def __init__(self, actor: Actor, sequence: Sequence, player: TablePlayer | None) -> None:
        self.actor: Final = actor
        self._raw: MotionState | None = None  # most bodies never have input of their own
        self._adopted_style = NON_COMBAT  # the raw state's style, until there is one
        self.state: Final = MotionState(False)
        self.pending: Final[list[PendingMotion]] = []
        self.abilities: Abilities | None = None
        self.learned_run_rate = 1.0
        self.standing_long_jump = False
        self.jump_extent = 0.0
        self.server_action_stamp = 0
        self.manager: Final = TableManager(sequence, player, self)
        self.manager.initialise()
        self._enqueue(READY, False)

    @property
    def raw(self) -> MotionState:
        raw = self._raw
        if raw is None:
            raw = self._raw = MotionState(True)
            raw.style = self._adopted_style
        return raw

    def has_abilities(self) -> bool:
        """Whether it is driven as a client drives its own player: from raw input and skills.

        The local player is. So is every creature of the public `World`, where none is local.
        """
        return self.abilities is not None

    def run_rate(self) -> float:
        return self.learned_run_rate if self.abilities is None else self.abilities.run_rate

    def max_speed(self) -> float:
        return RUN_SPEED_MPS * self.run_rate()

    def adjusted_max_speed(self) -> float:
        forward = self.state.forward
        return RUN_SPEED_MPS * forward.speed if forward.command == RUN_FORWARD else self.max_speed()

    def is_standing_still(self) -> bool:
        return self.actor.is_grounded() and self.state.is_at_rest()

    def needs_footing(self) -> bool:
        return self.actor.traits & CREATURE != 0 and self.actor.state & GRAVITY != 0

    def adjusted(self, command: int, speed: float, hold_key: int) -> tuple[int, float]:
        if not self.actor.traits & CREATURE:
            return command, speed
        if hold_key == CURRENT_KEY and self._raw is not None:
            hold_key = self._raw.hold_key
        return adjust(command, speed, hold_key == RUN_KEY, self.run_rate())

    def do_motion(self, command: int, params: MotionParams) -> int:
        if params.flags & CANCEL_MOVE_TO:
            self.actor.cancel_move_to(codes.CANCELLED)
        if params.flags & SET_HOLD_KEY:
            self.set_hold_key(params.hold_key)
        if self.state.style != NON_COMBAT and combat_refusal(command):
            return combat_refusal(command)
        if command & ACTION_BIT and len(self.state.actions) >= MAX_QUEUED_ACTIONS:
            return codes.TOO_MANY_ACTIONS
        played, speed = self.adjusted(command, params.speed, params.hold_key)
        error = self.do_interpreted(played, params.at_speed(speed))
        if not error and params.flags & MODIFY_RAW_STATE:
            self.raw.record(command, params)
        return error

    def stop_motion(self, command: int, params: MotionParams) -> int:
        if params.flags & CANCEL_MOVE_TO:
            self.actor.cancel_move_to(codes.CANCELLED)
        played, _speed = self.adjusted(command, params.speed, params.hold_key)
        error = self.stop_interpreted(played, params)
        if not error and params.flags & MODIFY_RAW_STATE:
            self.raw.erase(command)
        return error

    def do_interpreted(self, command: int, params: MotionParams) -> int:
        self.actor.stir()
        if self._can_play_now(command):
            error = self._play(command, params)
        else:
            error = codes.IN_THE_AIR if command & ACTION_BIT else codes.SUCCESS
        if not error and params.flags & MODIFY_INTERPRETED_STATE:
            self.state.record(command, params)
        self._flush_if_stuck()
        return error

    def stop_interpreted(self, command: int, params: MotionParams) -> int:
        self.actor.stir()
        error = codes.SUCCESS
        if self._can_play_now(command):
            error = self.manager.stop(command)
            if not error:
                self._enqueue(READY, False)
        if not error and params.flags & MODIFY_INTERPRETED_STATE:
            self.state.erase(command)
        self._flush_if_stuck()
        return error

    def stop_completely(self) -> None:
        """Stop every motion. This also wakes the body, and completes the requests that are done."""
        self.actor.activate()
        self.actor.cancel_move_to(codes.CANCELLED)
        blocks_jump = blocks_jumping(self.state.forward.command)
        if self._raw is not None:
            self._raw.stop()
        self.state.stop()
        if not self.manager.stop_everything():
            self._enqueue(READY, blocks_jump)
        self._flush_if_stuck()
        self.manager.complete_finished()

    def set_hold_key(self, key: int) -> None:
        if (key == WALK_KEY or key == RUN_KEY) and key != self.raw.hold_key:
            self.raw.hold_key = key
            self.reapply()

    def set_hold_run(self, on: bool) -> None:
        self.set_hold_key(RUN_KEY if on else WALK_KEY)

    def reapply(self, flags: int = DISPATCH_FLAGS) -> None:
        """Play the whole recorded state: style, forward, sidestep, turn."""
        state = self.state
        if self.has_abilities() and self.actor.last_move_autonomous:
            self._interpret_raw_state()
        if state.forward.command == RUN_FORWARD:
            self.learned_run_rate = state.forward.speed
        params = MotionParams(flags)
        self.do_interpreted(state.style, params)
        if not self._has_footing_for(state.forward.command):
            self.do_interpreted(FALLING, params)
        elif self.standing_long_jump:
            self.do_interpreted(READY, params)
            self.stop_interpreted(SIDESTEP_RIGHT, params)
        else:
            self.do_interpreted(state.forward.command, params.at_speed(state.forward.speed))
            self._dispatch(state.sidestep, SIDESTEP_RIGHT, params)
        self._dispatch(state.turn, TURN_RIGHT, params)

    def adopt(self, state: MotionState) -> None:
        """Take over a state from the server, as it is, and play the actions that are new."""
        self._adopted_style = state.style
        if self._raw is not None:
            self._raw.style = state.style
        self.actor.cancel_move_to(codes.CANCELLED)
        blocks_jump = blocks_jumping(self.state.forward.command)
        self.state.copy_movement(state)
        self.reapply(DISPATCH_FLAGS | NO_JUMP_DURING_LINK if blocks_jump else DISPATCH_FLAGS)
        for action in state.actions:
            if self._is_news(action):
                self.server_action_stamp = action.stamp
                flags = DEFAULT_FLAGS | AUTONOMOUS if action.autonomous else DEFAULT_FLAGS
                self.do_interpreted(action.command, MotionParams(flags, action.speed))

    def motion_done(self, command: int, success: bool) -> None:
        self.actor.stir()
        self.actor.emit(events.MOTION_DONE if success else events.MOTION_FLUSHED, command)
        if self.pending:
            self._finish_oldest()

    def exit_world(self) -> None:
        self.manager.fail_pending()
        while self.pending:
            self._finish_oldest()

    def _enqueue(self, command: int, blocks_jump: bool) -> None:
        self.pending.append(PendingMotion(command, blocks_jump))
        self.actor.has_new_requests = True

    def _finish_oldest(self) -> None:
        if self.pending.pop(0).command & ACTION_BIT:
            self.actor.unstick()
            self.state.finish_action()
            if self._raw is not None:
                self._raw.finish_action()

    def _play(self, command: int, params: MotionParams) -> int:
        if command == DEAD:
            self.manager.flush()
        error = self.manager.play(command, params.speed)
        if error == CANNOT_PLAY and self.actor.in_cell:
            self.actor.emit(events.UNPLAYABLE, command)
        if not error:
            blocks_jump = (
                params.flags & NO_JUMP_DURING_LINK != 0
                or blocks_jumping(command)
                or (not command & ACTION_BIT and blocks_jumping(self.state.forward.command))
            )
            self._enqueue(command, blocks_jump)
        return error

    def _dispatch(self, axis: Axis, usual_command: int, params: MotionParams) -> None:
        if axis.command == NO_COMMAND:
            self.stop_interpreted(usual_command, params)
        else:
            self.do_interpreted(axis.command, params.at_speed(axis.speed))

    def _interpret_raw_state(self) -> None:
        state = self.state
        state.copy_movement(self.raw)
        for axis in (state.forward, state.sidestep, state.turn):
            axis.command, axis.speed = self.adjusted(axis.command, axis.speed, axis.hold_key)

    def _has_footing_for(self, command: int) -> bool:
        return (
            self.actor.is_grounded()
            or not self.needs_footing()
            or command in (TURN_RIGHT, TURN_LEFT, FALLING, DEAD)
        )

    def _can_play_now(self, command: int) -> bool:
        if self.standing_long_jump and command in (WALK_FORWARD, RUN_FORWARD, SIDESTEP_RIGHT):
            return False
        return self._has_footing_for(command)

    def _is_news(self, action: Action) -> bool:
        if action.autonomous and self.has_abilities():
            return False
        stamp = action.stamp & ACTION_STAMP_MASK
        seen = self.server_action_stamp & ACTION_STAMP_MASK
        return stamp > seen if abs(stamp - seen) <= ACTION_STAMP_MASK >> 1 else stamp < seen

    def _flush_if_stuck(self) -> None:
        if not self.actor.in_cell or len(self.pending) > MAX_PENDING_MOTIONS:
            self.manager.flush()
