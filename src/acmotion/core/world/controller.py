"""The local player's keyboard and mouse: edges go in, interpreter calls and reports come out.

Holding a key calls nothing. Each axis has a stack of held keys, so of two opposite keys the newer
wins, and releasing it goes straight back to the older. The server starts in control, and takes it
again with any motion of its own; a key press takes it back.
"""

from math import inf
from typing import Final, final

from acmotion.core.body import requests
from acmotion.core.content.commands import (
    ACTION_BIT,
    DEAD,
    DUAL_WIELD_COMBAT,
    READY,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.motion import codes
from acmotion.core.motion.jumping import charge_jump, jump
from acmotion.core.motion.params import (
    AUTONOMOUS,
    CURRENT_KEY,
    DEFAULT_FLAGS,
    RUN_KEY,
    SET_HOLD_KEY,
    WALK_KEY,
    MotionParams,
)
from acmotion.core.space.scalars import clamp
from acmotion.core.wire.actions import PositionReport
from acmotion.core.world.creation import Known
from acmotion.core.world.reporter import Reporter
from acmotion.core.world.stamped import PlayerListener

# In the order that `hold_only` presses them.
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
MAX_MOUSE_TURN_SPEED: Final = 1.5
MOUSE_REPORT_INTERVAL_S: Final = 0.5
OWN_KEY_FLAGS: Final = DEFAULT_FLAGS & ~SET_HOLD_KEY  # the motion brings its own hold key


@final
class Controller(PlayerListener):
    """Drives one incarnation of the player. Make it the listener of the world's `Inbound`."""

    def __init__(self, player: Known, run_by_default: bool = True) -> None:
        self.player: Final = player
        self.body: Final = player.body
        self.interpreter: Final = player.body.need_interpreter()
        self.reporter: Final = Reporter()
        self.forward_keys: Final[list[int]] = []  # newest last
        self.turn_keys: Final[list[int]] = []
        self.sidestep_keys: Final[list[int]] = []
        self.server_controlled = True
        self.auto_run = False
        self.posture = False
        self.run_key = False
        self.run_by_default = run_by_default
        self.charge_began: float | None = None
        self.action_stamp = 1
        self.mouse_look = False
        self.last_mouse_report = -inf

    def take_messages(self) -> list[PositionReport]:
        taken = self.reporter.outbox
        self.reporter.outbox = []
        return taken

    def update(self) -> None:
        """Call once a frame, after physics and inbound messages."""
        if self.reporter.is_position_due(self.player):
            self.reporter.send_position(self.player)
        wants_to_move = self.auto_run or len(self.held_keys()) > 0
        if wants_to_move and not (self.interpreter.pending or self.body.is_moving_to()):
            self.take_control()

    def held_keys(self) -> list[int]:
        return self.forward_keys + self.sidestep_keys + self.turn_keys

    def press(self, key: int) -> int:
        """`key` is one of MOVEMENT_KEYS. Return 0, or why the motion was refused."""
        stack = self._stack_of(key)
        if key in stack:
            return codes.SUCCESS
        self.take_control()
        stack.append(key)
        if stack is self.forward_keys:
            self._set_auto_run(False)
        self.posture = False
        error = self._start(self._as_played(key))
        self.report()
        return error

    def release(self, key: int) -> None:
        stack = self._stack_of(key)
        if key not in stack:
            return
        was_on_top = stack[-1] == key
        stack.remove(key)
        if self.server_controlled:
            return
        if was_on_top and not self.posture and not (self.auto_run and stack is self.forward_keys):
            if stack:
                self._start(self._as_played(stack[-1]))
            else:
                self._end(self._as_played(key))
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
            self.posture = command != READY
        error = self._start(command)
        if command & ACTION_BIT and not error:
            self.action_stamp = (self.action_stamp + 1) & 0x7FFF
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
            self.charge_began = self.body.stage.now
            self.report()
        return error

    def charge(self) -> float:
        """The extent of a jump released now, or 0 if none is charging."""
        if self.charge_began is None:
            return 0.0
        dual_wield = self.interpreter.state.style == DUAL_WIELD_COMBAT
        full = DUAL_WIELD_FULL_CHARGE_S if dual_wield else FULL_CHARGE_S
        return clamp((self.body.stage.now - self.charge_began) / full, LEAST_JUMP_EXTENT, 1.0)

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
        """During mouse-look the turn keys sidestep, the one that is down included."""
        if on == self.mouse_look:
            return
        self.mouse_look = on
        if not self.server_controlled:
            self._end(TURN_RIGHT)
            self._end(TURN_LEFT)
            self._resume_keys()
            self.report()

    def turn_by_mouse(self, amount: float) -> None:
        """One sample of mouse movement; positive is to the right. It never sets the heading."""
        is_turning = abs(amount) >= MOUSE_DEAD_ZONE
        if is_turning:
            self.take_control()
            speed = min(2.0 * abs(amount), MAX_MOUSE_TURN_SPEED)
            self._start(TURN_RIGHT if amount > 0.0 else TURN_LEFT, speed, RUN_KEY)
        else:
            self._end(TURN_RIGHT, WALK_KEY)
            self._end(TURN_LEFT, WALK_KEY)
        now = self.body.stage.now
        if (is_turning or amount == 0.0) and now - self.last_mouse_report > MOUSE_REPORT_INTERVAL_S:
            self.last_mouse_report = now
            self.report()

    def lose_focus(self) -> None:
        self._let_go()
        if not self.server_controlled:
            self._resume_keys()
            self.report()

    def full_stop(self) -> None:
        self._empty_stacks()
        self.auto_run = False
        self.interpreter.stop_completely()
        self.report()

    def take_control(self) -> None:
        if not self.server_controlled or self._is_dead():
            return
        self.server_controlled = False
        self.body.last_move_autonomous = True
        self.interpreter.stop_completely()
        self.body.stop_interpolating()
        self._apply_run_key()
        self._resume_keys()

    def report(self) -> None:
        if self.body.in_cell:
            self.reporter.send_state(self.player)

    def forced(self) -> None:
        self.reporter.send_position(self.player)

    def teleported(self) -> None:
        self._set_auto_run(False)
        self.report()

    def lost_control(self) -> None:
        self.server_controlled = True
        self.auto_run = False
        self._cancel_charge()

    def _stack_of(self, key: int) -> list[int]:
        if key == WALK_FORWARD or key == WALK_BACKWARDS:
            return self.forward_keys
        if key == TURN_LEFT or key == TURN_RIGHT:
            return self.turn_keys
        if key == SIDESTEP_LEFT or key == SIDESTEP_RIGHT:
            return self.sidestep_keys
        raise ValueError(f"{key:#010x} is not a movement key")

    def _as_played(self, key: int) -> int:
        if self.mouse_look and (key == TURN_LEFT or key == TURN_RIGHT):
            return SIDESTEP_LEFT if key == TURN_LEFT else SIDESTEP_RIGHT
        return key

    def _is_dead(self) -> bool:
        return self.interpreter.state.forward.command == DEAD

    def _start(self, command: int, speed: float = 1.0, hold_key: int = CURRENT_KEY) -> int:
        if self._refuses_as_dead():
            return codes.GENERAL_FAILURE
        flags = (DEFAULT_FLAGS if hold_key == CURRENT_KEY else OWN_KEY_FLAGS) | AUTONOMOUS
        params = MotionParams(flags, speed, hold_key, self.action_stamp)
        return requests.do_motion(self.body, command, params)

    def _end(self, command: int, hold_key: int = CURRENT_KEY) -> None:
        if not self._refuses_as_dead():
            flags = DEFAULT_FLAGS if hold_key == CURRENT_KEY else OWN_KEY_FLAGS
            requests.stop_motion(self.body, command, MotionParams(flags, 1.0, hold_key))

    def _refuses_as_dead(self) -> bool:
        if self._is_dead():
            self._let_go()
            self.auto_run = False
        return self._is_dead()

    def _resume_keys(self) -> None:
        if self.auto_run:
            self._start(WALK_FORWARD, 1.0, RUN_KEY)
        elif self.forward_keys:
            self._start(self.forward_keys[-1])
        elif not self.posture:
            self._start(READY)
        if self.turn_keys:
            self._start(self._as_played(self.turn_keys[-1]))
        else:
            self._end(SIDESTEP_RIGHT)
            self._end(TURN_RIGHT)
        if self.sidestep_keys:
            self._start(self.sidestep_keys[-1])
        elif not (self.mouse_look and self.turn_keys):
            self._end(SIDESTEP_RIGHT)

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
        self._empty_stacks()
        self.run_key = False
        self._apply_run_key()
        self._cancel_charge()

    def _empty_stacks(self) -> None:
        self.forward_keys.clear()
        self.turn_keys.clear()
        self.sidestep_keys.clear()

    def _cancel_charge(self) -> None:
        self.charge_began = None
        self.interpreter.standing_long_jump = False
