"""The local player's keyboard and mouse: edges go in, interpreter calls and reports come out.

Holding a key calls nothing, and a press counts even if its release comes before the next tick. The
server starts in control, and takes it again with any motion of its own; a key press takes it back.
"""

from math import inf
from typing import Final, final

from acmotion.core.body import requests
from acmotion.core.content.commands import (
    ACTION_BIT,
    CYCLE_BIT,
    DEAD,
    DUAL_WIELD_COMBAT,
    NO_COMMAND,
    READY,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.content.motion_flags import AUTONOMOUS, DEFAULT_FLAGS, OWN_KEY_FLAGS
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.stamps import PlayerListener
from acmotion.core.messages.actions import PositionReport
from acmotion.core.motion import codes
from acmotion.core.motion.interpreter import ACTION_STAMP_MASK
from acmotion.core.motion.jumping import charge_jump, jump
from acmotion.core.motion.params import CURRENT_KEY, RUN_KEY, MotionParams
from acmotion.core.player.keys import FORWARD_AXIS, SIDESTEP_AXIS, TURN_AXIS, HeldKeys
from acmotion.core.player.reporter import Reporter
from acmotion.core.space.scalars import clamp

# `hold_only` presses the keys in this order.
MOVEMENT_KEYS: Final = [
    WALK_FORWARD,
    WALK_BACKWARDS,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
]
FULL_CHARGE_S: Final = 1.0
DUAL_WIELD_FULL_CHARGE_S: Final = 0.8
LEAST_JUMP_EXTENT: Final = 0.001
MOUSE_DEAD_ZONE: Final = 0.02
MOUSE_TURN_GAIN: Final = 2.0  # turn speed for each unit of a sample
MAX_MOUSE_TURN_SPEED: Final = 1.5
MOUSE_REPORT_INTERVAL_S: Final = 0.5


@final
class Controller(PlayerListener):
    """Drives one incarnation of the player. Make it the listener of the world's `Inbound`."""

    def __init__(self, player: ServerObject, run_by_default: bool = True) -> None:
        self.player: Final = player
        self.body: Final = player.body
        self.interpreter: Final = player.body.need_interpreter()
        self.reporter: Final = Reporter()
        self.keys: Final = HeldKeys()
        self.server_controlled = True
        self.auto_run = False
        self.posture = False
        self.run_key = False
        self.run_by_default = run_by_default
        self.charge_began: float | None = None
        self.action_stamp = 1
        self.last_mouse_report = -inf
        # A teleport has left it in the air. ACE would take a report now for flying, and undo it.
        self.is_dropping = False

    def take_messages(self) -> list[PositionReport]:
        taken = self.reporter.outbox
        self.reporter.outbox = []
        return taken

    def update(self) -> None:
        """Call once a frame, after physics and inbound messages."""
        if self.is_dropping and self.body.is_grounded():
            self.is_dropping = False
            self.reporter.send_position(self.player)
            self.report()
        elif self.reporter.is_position_due(self.player):
            self.reporter.send_position(self.player)
        wants_to_move = self.auto_run or len(self.keys.down) > 0
        if wants_to_move and not (self.interpreter.pending or self.body.is_moving_to()):
            self.take_control()

    def held_keys(self) -> list[int]:
        return list(self.keys.down)

    def press(self, key: int) -> int:
        """`key` is one of MOVEMENT_KEYS. Return 0, or why the motion was refused."""
        axis = self.keys.axis_of(key)
        if key in self.keys.down:
            return codes.SUCCESS
        self.take_control()
        self.keys.down.append(key)
        if axis == FORWARD_AXIS:
            self._set_auto_run(False)
        self.posture = False
        error = self._start(self.keys.command_of(key))
        self.report()
        return error

    def release(self, key: int) -> None:
        axis = self.keys.axis_of(key)
        if key not in self.keys.down:
            return
        before = self.keys.winner(axis)
        self.keys.down.remove(key)
        if self.server_controlled:
            return
        after = self.keys.winner(axis)
        is_overridden = axis == FORWARD_AXIS and (self.posture or self.auto_run)
        if after != before and not is_overridden:
            self._play_axis(axis, before)
        self.report()

    def hold_only(self, keys: list[int], run_key: bool = False, jump_key: bool = False) -> None:
        """Derive the edges for a caller that knows only which keys are down."""
        for key in MOVEMENT_KEYS:
            if key not in keys:
                self.release(key)
        self.set_run_key(run_key)
        for key in MOVEMENT_KEYS:
            if key in keys:
                self.press(key)
        if jump_key:
            self.press_jump()
        else:
            self.release_jump()

    def perform(self, command: int) -> int:
        """Play an emote once, or take up a posture, a held emote or Ready."""
        self.take_control()
        if command & ACTION_BIT:
            self.full_stop()
        else:
            self._set_auto_run(False)
        error = self._start(command)
        if not error and command & ACTION_BIT:
            self.action_stamp = (self.action_stamp + 1) & ACTION_STAMP_MASK
        elif not error:
            self.posture = command & CYCLE_BIT != 0 and command != READY
        self.report()
        return error

    def set_run_key(self, held: bool) -> None:
        if held != self.run_key:
            self.run_key = held
            self._apply_run_key()
            if not (self.server_controlled or self.interpreter.is_standing_still()):
                self.report()

    def toggle_auto_run(self) -> None:
        self._set_auto_run(not self.auto_run)
        self.report()

    def press_jump(self) -> int:
        if self.charge_began is not None:
            return codes.SUCCESS
        error = charge_jump(self.interpreter)
        if not error:
            self.charge_began = self.body.context.now
            self.report()
        return error

    def charge(self) -> float:
        """The extent of a jump released now, or 0 if none is charging."""
        if self.charge_began is None:
            return 0.0
        dual_wield = self.interpreter.state.style == DUAL_WIELD_COMBAT
        full = DUAL_WIELD_FULL_CHARGE_S if dual_wield else FULL_CHARGE_S
        return clamp((self.body.context.now - self.charge_began) / full, LEAST_JUMP_EXTENT, 1.0)

    def release_jump(self, most: float = 1.0) -> int:
        """`most` caps the extent, for a caller that cannot release at the exact moment."""
        if self.charge_began is None:
            return codes.SUCCESS
        extent = max(LEAST_JUMP_EXTENT, min(self.charge(), most))
        self._cancel_charge()
        error = jump(self.interpreter, extent)
        if not error:
            self.reporter.send_jump(self.player, extent)
        return error

    def set_mouse_look(self, on: bool) -> None:
        """During mouse-look the turn keys sidestep, even one that is already down."""
        if on == self.keys.mouse_look:
            return
        self.keys.mouse_look = on
        has_turn_key = TURN_LEFT in self.keys.down or TURN_RIGHT in self.keys.down
        is_turning = self.interpreter.raw.turn.command != NO_COMMAND
        if (has_turn_key or is_turning) and not self.server_controlled:
            self._resume_side_keys()
            self.report()

    def turn_by_mouse(self, amount: float) -> None:
        """One sample of mouse movement; positive is to the right. It never sets the heading."""
        is_turning = abs(amount) >= MOUSE_DEAD_ZONE
        if is_turning:
            self.take_control()
            speed = min(MOUSE_TURN_GAIN * abs(amount), MAX_MOUSE_TURN_SPEED)
            self._start(TURN_RIGHT if amount > 0.0 else TURN_LEFT, speed, RUN_KEY)
        elif self.server_controlled:
            return  # a mouse at rest does not interrupt the server's walk
        else:
            self._play_axis(TURN_AXIS, TURN_RIGHT)
        now = self.body.context.now
        if (is_turning or amount == 0.0) and now - self.last_mouse_report > MOUSE_REPORT_INTERVAL_S:
            self.last_mouse_report = now
            self.report()

    def lose_focus(self) -> None:
        self._let_go()
        if not self.server_controlled:
            self._resume_keys()
            self.report()

    def full_stop(self) -> None:
        self.keys.down.clear()
        self.auto_run = False
        if not self._is_dead():  # stopping would stand the body up
            self.interpreter.stop_completely()
        self.report()

    def take_control(self) -> None:
        if not self.server_controlled or self._is_dead():
            return
        self.server_controlled = False
        requests.take_control(self.body)
        self._apply_run_key()
        self._resume_keys()

    def report(self) -> None:
        if self.server_controlled:
            self._forget_released_keys()
        if self.body.in_cell and not self.is_dropping:
            self.reporter.send_state(self.player)

    def forced(self) -> None:
        self.reporter.send_position(self.player)

    def teleported(self) -> None:
        self.is_dropping = not self.body.is_grounded()
        self._set_auto_run(False)
        self.report()

    def lost_control(self) -> None:
        self.server_controlled = True
        self.auto_run = False
        self._cancel_charge()

    def _is_dead(self) -> bool:
        return self.interpreter.state.forward.command == DEAD

    def _start(self, command: int, speed: float = 1.0, hold_key: int = CURRENT_KEY) -> int:
        if self._refuses_as_dead():
            return codes.GENERAL_FAILURE
        flags = (DEFAULT_FLAGS if hold_key == CURRENT_KEY else OWN_KEY_FLAGS) | AUTONOMOUS
        params = MotionParams(flags, speed, hold_key, self.action_stamp)
        return requests.do_motion(self.body, command, params)

    def _end(self, command: int) -> None:
        if not self._refuses_as_dead():
            requests.stop_motion(self.body, command, MotionParams())
            # The stop fails if the table has dropped the motion already, as a crouch drops a turn.
            self.interpreter.raw.erase(command)
            self.interpreter.state.erase(self.interpreter.adjusted(command, 1.0, CURRENT_KEY)[0])

    def _refuses_as_dead(self) -> bool:
        if self._is_dead():
            self._let_go()
            self.auto_run = False
        return self._is_dead()

    def _play_axis(self, axis: int, otherwise_end: int) -> None:
        command = self.keys.winner(axis)
        if command == NO_COMMAND:
            self._end(otherwise_end)
        else:
            self._start(command)

    def _resume_keys(self) -> None:
        forward = self.keys.winner(FORWARD_AXIS)
        if self.auto_run:
            self._start(WALK_FORWARD, 1.0, RUN_KEY)
        elif forward != NO_COMMAND:
            self._start(forward)
        elif not self.posture:
            self._start(READY)
        self._resume_side_keys()

    def _resume_side_keys(self) -> None:
        # Left is right at a negative speed, so ending the one ends the other.
        if self.keys.winner(TURN_AXIS) == NO_COMMAND:
            self._end(SIDESTEP_RIGHT)
        self._play_axis(TURN_AXIS, TURN_RIGHT)
        self._play_axis(SIDESTEP_AXIS, SIDESTEP_RIGHT)

    def _forget_released_keys(self) -> None:
        """Erase from the raw state any key that was let go while the server had control."""
        raw = self.interpreter.raw
        wanted = [READY, NO_COMMAND] + [self.keys.command_of(key) for key in self.keys.down]
        for axis in (raw.forward, raw.sidestep, raw.turn):
            if axis.command not in wanted:
                raw.erase(axis.command)
                axis.hold_key = CURRENT_KEY

    def _set_auto_run(self, on: bool) -> None:
        if on != self.auto_run:
            self.auto_run = on
            self.posture = False
            if on:
                self.take_control()
            self._resume_keys()

    def _apply_run_key(self) -> None:
        self.interpreter.set_hold_run(self.run_key != self.run_by_default)

    def _let_go(self) -> None:
        self.keys.down.clear()
        self.run_key = False
        self._apply_run_key()
        self._cancel_charge()

    def _cancel_charge(self) -> None:
        self.charge_began = None
        self.interpreter.standing_long_jump = False
