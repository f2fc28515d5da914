"""Motion commands: 32 bits, with class bits on top and the wire's index in the low 16."""

from typing import Final

from acmotion.core.content.command_list import COMMAND_LIST

STYLE_BIT: Final = 0x80000000
CYCLE_BIT: Final = 0x40000000
MODIFIER_BIT: Final = 0x20000000
ACTION_BIT: Final = 0x10000000
WHILE_HELD_BIT: Final = 0x04000000
CHAT_EMOTE_BIT: Final = 0x02000000

NO_COMMAND: Final = 0
INVALID: Final = 0x80000000
READY: Final = 0x41000003
WALK_FORWARD: Final = 0x45000005
WALK_BACKWARDS: Final = 0x45000006
RUN_FORWARD: Final = 0x44000007
FALLEN: Final = 0x40000008
ON: Final = 0x4000000B  # A door that is on is open.
OFF: Final = 0x4000000C
TURN_RIGHT: Final = 0x6500000D
TURN_LEFT: Final = 0x6500000E
SIDESTEP_RIGHT: Final = 0x6500000F
SIDESTEP_LEFT: Final = 0x65000010
DEAD: Final = 0x40000011
CROUCH: Final = 0x41000012
SITTING: Final = 0x41000013
SLEEPING: Final = 0x41000014
FALLING: Final = 0x40000015
HAND_COMBAT: Final = 0x8000003C
NON_COMBAT: Final = 0x8000003D
DUAL_WIELD_COMBAT: Final = 0x80000046
MAGIC: Final = 0x80000049

_NAMES: Final = [entry.split(":")[0] for entry in COMMAND_LIST.split()]
_COMMANDS: Final = [
    int(entry.split(":")[1], 16) << 24 | index for index, entry in enumerate(COMMAND_LIST.split())
]
_BY_NAME: Final = {name.lower(): command for name, command in zip(_NAMES, _COMMANDS)}


def command_at(index: int) -> int:
    """The command that a wire index stands for. An index outside the list gives INVALID."""
    return _COMMANDS[index] if 0 <= index < len(_COMMANDS) else INVALID


def unknown_index(index: int) -> int | None:
    """A wire index that is past the list, so that it can be kept. Any other gives None."""
    return index if index >= len(_COMMANDS) else None


def command_named(name: str) -> int:
    """The command with this name in any letter case, or NO_COMMAND."""
    return _BY_NAME.get(name.lower(), NO_COMMAND)


def command_name(command: int) -> str:
    """A command's name, or its id in hexadecimal if it has none."""
    index = command & 0xFFFF
    if index < len(_COMMANDS) and _COMMANDS[index] == command:
        return _NAMES[index]
    return f"0x{command:08X}"


def command_names() -> list[str]:
    return list(_NAMES)
