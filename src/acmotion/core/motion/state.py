"""A stance, three axes of movement and a queue of actions.

Each interpreter has two. The raw state is what was asked for and is sent to the server; the
interpreted state is what is played, and what a server sends.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.content.commands import (
    ACTION_BIT,
    CYCLE_BIT,
    NO_COMMAND,
    NON_COMBAT,
    READY,
    RUN_FORWARD,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    STYLE_BIT,
    TURN_LEFT,
    TURN_RIGHT,
)
from acmotion.core.content.motion_flags import AUTONOMOUS, SET_HOLD_KEY
from acmotion.core.motion.params import CURRENT_KEY, WALK_KEY, MotionParams
from acmotion.core.space.scalars import f32


@final
@mypyc_attr(acyclic=True)
class Axis:
    def __init__(self, command: int) -> None:
        self.command = command
        self.speed = 1.0
        self.hold_key = CURRENT_KEY

    def set(self, command: int, speed: float, hold_key: int = CURRENT_KEY) -> None:
        self.command = command
        self.speed = f32(speed)
        self.hold_key = hold_key

    def copy(self, other: "Axis") -> None:
        self.set(other.command, other.speed, other.hold_key)


@final
@mypyc_attr(acyclic=True)
class Action:
    def __init__(self, command: int, speed: float, stamp: int, autonomous: bool) -> None:
        self.command: Final = command
        self.speed: Final = speed
        self.stamp: Final = stamp
        self.autonomous: Final = autonomous


@final
@mypyc_attr(acyclic=True)
class MotionState:
    def __init__(self, is_raw: bool = False) -> None:
        self.is_raw: Final = is_raw
        self.style = NON_COMBAT
        self.hold_key = WALK_KEY
        self.forward: Final = Axis(READY)
        self.sidestep: Final = Axis(NO_COMMAND)
        self.turn: Final = Axis(NO_COMMAND)
        self.actions: Final[list[Action]] = []

    def is_at_rest(self) -> bool:
        return (
            self.forward.command == READY
            and self.sidestep.command == NO_COMMAND
            and self.turn.command == NO_COMMAND
        )

    def record(self, command: int, params: MotionParams) -> None:
        hold_key = CURRENT_KEY if params.flags & SET_HOLD_KEY else params.hold_key
        axis = self._side_axis(command)
        if axis is not None:
            axis.set(command, params.speed, hold_key)
        elif command & CYCLE_BIT:
            if not (self.is_raw and command == RUN_FORWARD):
                self.forward.set(command, params.speed, hold_key)
        elif command & STYLE_BIT:
            if not (self.is_raw and command == self.style):
                self.style = command
                self.forward.command = READY
        elif command & ACTION_BIT:
            autonomous = params.flags & AUTONOMOUS != 0
            self.actions.append(Action(command, params.speed, params.action_stamp, autonomous))

    def erase(self, command: int) -> None:
        axis = self._side_axis(command)
        if axis is not None:
            axis.command = NO_COMMAND
        elif command & CYCLE_BIT:
            if command == self.forward.command:
                self._stop_forward()
        elif command == self.style:
            self.style = NON_COMBAT

    def stop(self) -> None:
        self._stop_forward()
        self.sidestep.command = NO_COMMAND
        self.turn.command = NO_COMMAND

    def copy_movement(self, other: "MotionState") -> None:
        self.style = other.style
        self.forward.copy(other.forward)
        self.sidestep.copy(other.sidestep)
        self.turn.copy(other.turn)

    def finish_action(self) -> None:
        if self.actions:
            self.actions.pop(0)

    def _stop_forward(self) -> None:
        self.forward.command = READY
        self.forward.speed = 1.0

    def _side_axis(self, command: int) -> Axis | None:
        if command == TURN_RIGHT or (self.is_raw and command == TURN_LEFT):
            return self.turn
        if command == SIDESTEP_RIGHT or (self.is_raw and command == SIDESTEP_LEFT):
            return self.sidestep
        return None
