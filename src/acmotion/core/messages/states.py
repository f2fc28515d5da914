"""Motion states: raw as the keys make them, interpreted as the server relays them.

Layouts: docs/spec/messages.md §3.5 and §5.1. A command whose index is past the list of motions is
INVALID, and the field of the same name with `_index` keeps the number.
"""

from typing import ClassVar, Final, final

from acmotion.core.content.commands import command_at, unknown_index
from acmotion.core.messages.fields import Reader, Writer, flag_if
from acmotion.core.messages.message import Structure

MAX_ACTIONS: Final = 31  # the count has five bits


@final
class Action(Structure):
    FIELDS: ClassVar[str] = "command stamp autonomous speed command_index"

    def __init__(
        self, command: int, stamp: int = 0, autonomous: bool = False, speed: float = 1.0
    ) -> None:
        self.command = command
        self.stamp = stamp
        self.autonomous = autonomous
        self.speed = speed
        self.command_index: int | None = None


@final
class InterpretedState(Structure):
    FIELDS: ClassVar[str] = (
        "style forward_command forward_speed sidestep_command sidestep_speed turn_command "
        "turn_speed actions style_index forward_command_index sidestep_command_index "
        "turn_command_index"
    )

    def __init__(
        self,
        style: int | None = None,
        forward_command: int | None = None,
        sidestep_command: int | None = None,
        turn_command: int | None = None,
        forward_speed: float | None = None,
        sidestep_speed: float | None = None,
        turn_speed: float | None = None,
        actions: list[Action] | None = None,
    ) -> None:
        self.style = style
        self.forward_command = forward_command
        self.sidestep_command = sidestep_command
        self.turn_command = turn_command
        self.forward_speed = forward_speed
        self.sidestep_speed = sidestep_speed
        self.turn_speed = turn_speed
        self.actions: list[Action] = [] if actions is None else actions
        self.style_index: int | None = None
        self.forward_command_index: int | None = None
        self.sidestep_command_index: int | None = None
        self.turn_command_index: int | None = None

    def unknown_indexes(self) -> list[int | None]:
        axes = [self.forward_command_index, self.sidestep_command_index, self.turn_command_index]
        return [self.style_index, *axes, *[action.command_index for action in self.actions]]

    def write(self, out: Writer) -> None:
        out.u32(
            flag_if(self.style, 0x01)
            | flag_if(self.forward_command, 0x02)
            | flag_if(self.forward_speed, 0x04)
            | flag_if(self.sidestep_command, 0x08)
            | flag_if(self.sidestep_speed, 0x10)
            | flag_if(self.turn_command, 0x20)
            | flag_if(self.turn_speed, 0x40)
            | len(self.actions) << 7
        )
        out.maybe_command(self.style, self.style_index)
        out.maybe_command(self.forward_command, self.forward_command_index)
        out.maybe_command(self.sidestep_command, self.sidestep_command_index)
        out.maybe_command(self.turn_command, self.turn_command_index)
        out.maybe_f32(self.forward_speed)
        out.maybe_f32(self.sidestep_speed)
        out.maybe_f32(self.turn_speed)
        _write_actions(out, self.actions)
        out.align()


def read_interpreted_state(source: Reader) -> InterpretedState:
    flags = source.u32()
    state = InterpretedState()
    if flags & 0x01:
        state.style, state.style_index = read_command(source)
    if flags & 0x02:
        state.forward_command, state.forward_command_index = read_command(source)
    if flags & 0x08:
        state.sidestep_command, state.sidestep_command_index = read_command(source)
    if flags & 0x20:
        state.turn_command, state.turn_command_index = read_command(source)
    state.forward_speed = source.f32() if flags & 0x04 else None
    state.sidestep_speed = source.f32() if flags & 0x10 else None
    state.turn_speed = source.f32() if flags & 0x40 else None
    state.actions = _read_actions(source, flags >> 7 & MAX_ACTIONS)
    source.align()
    return state


@final
class RawState(Structure):
    FIELDS: ClassVar[str] = (
        "hold_key style forward_command forward_hold_key forward_speed sidestep_command "
        "sidestep_hold_key sidestep_speed turn_command turn_hold_key turn_speed actions"
    )

    def __init__(
        self,
        hold_key: int | None = None,
        style: int | None = None,
        forward_command: int | None = None,
        forward_hold_key: int | None = None,
        forward_speed: float | None = None,
        sidestep_command: int | None = None,
        sidestep_hold_key: int | None = None,
        sidestep_speed: float | None = None,
        turn_command: int | None = None,
        turn_hold_key: int | None = None,
        turn_speed: float | None = None,
        actions: list[Action] | None = None,
    ) -> None:
        self.hold_key = hold_key
        self.style = style
        self.forward_command = forward_command
        self.forward_hold_key = forward_hold_key
        self.forward_speed = forward_speed
        self.sidestep_command = sidestep_command
        self.sidestep_hold_key = sidestep_hold_key
        self.sidestep_speed = sidestep_speed
        self.turn_command = turn_command
        self.turn_hold_key = turn_hold_key
        self.turn_speed = turn_speed
        self.actions: list[Action] = [] if actions is None else actions

    def write(self, out: Writer) -> None:
        out.u32(
            flag_if(self.hold_key, 0x001)
            | flag_if(self.style, 0x002)
            | flag_if(self.forward_command, 0x004)
            | flag_if(self.forward_hold_key, 0x008)
            | flag_if(self.forward_speed, 0x010)
            | flag_if(self.sidestep_command, 0x020)
            | flag_if(self.sidestep_hold_key, 0x040)
            | flag_if(self.sidestep_speed, 0x080)
            | flag_if(self.turn_command, 0x100)
            | flag_if(self.turn_hold_key, 0x200)
            | flag_if(self.turn_speed, 0x400)
            | len(self.actions) << 11
        )
        out.maybe_u32(self.hold_key)
        out.maybe_u32(self.style)
        out.maybe_u32(self.forward_command)
        out.maybe_u32(self.forward_hold_key)
        out.maybe_f32(self.forward_speed)
        out.maybe_u32(self.sidestep_command)
        out.maybe_u32(self.sidestep_hold_key)
        out.maybe_f32(self.sidestep_speed)
        out.maybe_u32(self.turn_command)
        out.maybe_u32(self.turn_hold_key)
        out.maybe_f32(self.turn_speed)
        _write_actions(out, self.actions)


def read_raw_state(source: Reader) -> RawState:
    flags = source.u32()
    return RawState(
        source.u32() if flags & 0x001 else None,
        source.u32() if flags & 0x002 else None,
        source.u32() if flags & 0x004 else None,
        source.u32() if flags & 0x008 else None,
        source.f32() if flags & 0x010 else None,
        source.u32() if flags & 0x020 else None,
        source.u32() if flags & 0x040 else None,
        source.f32() if flags & 0x080 else None,
        source.u32() if flags & 0x100 else None,
        source.u32() if flags & 0x200 else None,
        source.f32() if flags & 0x400 else None,
        _read_actions(source, flags >> 11 & MAX_ACTIONS),
    )


def read_command(source: Reader) -> tuple[int, int | None]:
    """A command, and its index if that is unknown."""
    index = source.u16()
    return command_at(index), unknown_index(index)


def _read_actions(source: Reader, count: int) -> list[Action]:
    actions: list[Action] = []
    for _ in range(count):
        command, index = read_command(source)
        stamp = source.u16()
        action = Action(command, stamp & 0x7FFF, stamp > 0x7FFF, source.f32())
        action.command_index = index
        actions.append(action)
    return actions


def _write_actions(out: Writer, actions: list[Action]) -> None:
    if len(actions) > MAX_ACTIONS:
        raise ValueError(f"a state holds at most {MAX_ACTIONS} actions")
    for action in actions:
        out.command(action.command, action.command_index)
        out.u16(action.stamp & 0x7FFF | (0x8000 if action.autonomous else 0))
        out.f32(action.speed)
