"""Which movement keys are down, and in what order.

A key is named by the command it starts. Of the keys on one axis the newest wins, so releasing it
goes straight back to the one before.
"""

from typing import Final, final

from acmotion.core.content.commands import (
    NO_COMMAND,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)

FORWARD_AXIS: Final = 0
SIDESTEP_AXIS: Final = 1
TURN_AXIS: Final = 2


@final
class HeldKeys:
    def __init__(self) -> None:
        self.down: Final[list[int]] = []  # newest last
        self.mouse_look = False

    def command_of(self, key: int) -> int:
        """During mouse-look the turn keys sidestep."""
        if self.mouse_look and (key == TURN_LEFT or key == TURN_RIGHT):
            return SIDESTEP_LEFT if key == TURN_LEFT else SIDESTEP_RIGHT
        return key

    def axis_of(self, key: int) -> int:
        command = self.command_of(key)
        if command == WALK_FORWARD or command == WALK_BACKWARDS:
            return FORWARD_AXIS
        if command == SIDESTEP_LEFT or command == SIDESTEP_RIGHT:
            return SIDESTEP_AXIS
        if command == TURN_LEFT or command == TURN_RIGHT:
            return TURN_AXIS
        raise ValueError(f"{key:#010x} is not a movement key")

    def winner(self, axis: int) -> int:
        """The command of the newest key on an axis, or NO_COMMAND."""
        for key in reversed(self.down):
            if self.axis_of(key) == axis:
                return self.command_of(key)
        return NO_COMMAND
