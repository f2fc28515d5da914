"""The five kinds of movement that a server can order (docs/spec/messages.md §3.4)."""

from typing import ClassVar, Final, final

from acmotion.core.content.commands import NON_COMBAT
from acmotion.core.content.motion_flags import (
    DEFAULT_ARRIVAL_M,
    DEFAULT_FLAGS,
    DEFAULT_WALK_RUN_THRESHOLD_M,
)
from acmotion.core.messages.fields import Reader, Writer, flag_if
from acmotion.core.messages.message import MalformedMessageError, Structure
from acmotion.core.messages.states import InterpretedState, read_command, read_interpreted_state
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from acmotion.core.space.scalars import LARGEST_F32

_INTERPRETED: Final = 0
_MOVE_TO_OBJECT: Final = 6
_MOVE_TO_POSITION: Final = 7
_TURN_TO_OBJECT: Final = 8
_TURN_TO_HEADING: Final = 9
_STICKY: Final = 0x01
_STANDING_LONG_JUMP: Final = 0x02


@final
class MoveParams(Structure):
    FIELDS: ClassVar[str] = (
        "flags distance_to_object min_distance fail_distance speed walk_run_threshold heading"
    )

    def __init__(
        self,
        flags: int = DEFAULT_FLAGS,
        distance_to_object: float = DEFAULT_ARRIVAL_M,
        min_distance: float = 0.0,
        fail_distance: float = LARGEST_F32,
        speed: float = 1.0,
        walk_run_threshold: float = DEFAULT_WALK_RUN_THRESHOLD_M,
        heading: float = 0.0,
    ) -> None:
        self.flags = flags
        self.distance_to_object = distance_to_object
        self.min_distance = min_distance
        self.fail_distance = fail_distance
        self.speed = speed
        self.walk_run_threshold = walk_run_threshold
        self.heading = heading

    def write(self, out: Writer) -> None:
        out.u32(self.flags)
        out.f32(self.distance_to_object)
        out.f32(self.min_distance)
        out.f32(self.fail_distance)
        out.f32(self.speed)
        out.f32(self.walk_run_threshold)
        out.f32(self.heading)


@final
class TurnParams(Structure):
    FIELDS: ClassVar[str] = "flags speed heading"

    def __init__(
        self, flags: int = DEFAULT_FLAGS, speed: float = 1.0, heading: float = 0.0
    ) -> None:
        self.flags = flags
        self.speed = speed
        self.heading = heading

    def write(self, out: Writer) -> None:
        out.u32(self.flags)
        out.f32(self.speed)
        out.f32(self.heading)


class Movement(Structure):
    kind: ClassVar[str] = ""
    style: int
    style_index: int | None = None  # This keeps an index that is past the list of motions.

    def write(self, out: Writer) -> None:
        raise NotImplementedError

    def write_head(self, out: Writer, code: int, options: int = 0) -> None:
        out.u8(code)
        out.u8(options)
        out.command(self.style, self.style_index)


@final
class InterpretedMovement(Movement):
    kind: ClassVar[str] = "interpreted"
    FIELDS: ClassVar[str] = "kind style state standing_long_jump sticky_id style_index"

    def __init__(
        self,
        state: InterpretedState | None = None,
        sticky_id: int | None = None,
        standing_long_jump: bool = False,
        style: int = NON_COMBAT,
    ) -> None:
        self.state: InterpretedState = InterpretedState() if state is None else state
        self.sticky_id = sticky_id
        self.standing_long_jump = standing_long_jump
        self.style = style

    def write(self, out: Writer) -> None:
        options = _STANDING_LONG_JUMP if self.standing_long_jump else 0
        self.write_head(out, _INTERPRETED, options | flag_if(self.sticky_id, _STICKY))
        self.state.write(out)
        out.maybe_u32(self.sticky_id)


@final
class MoveToObject(Movement):
    kind: ClassVar[str] = "move_to_object"
    FIELDS: ClassVar[str] = "kind style target_id target params run_rate style_index"

    def __init__(
        self,
        target_id: int,
        target: Position,
        params: MoveParams,
        run_rate: float = 1.0,
        style: int = NON_COMBAT,
    ) -> None:
        self.target_id = target_id
        self.target = target
        self.params = params
        self.run_rate = run_rate
        self.style = style

    def write(self, out: Writer) -> None:
        self.write_head(out, _MOVE_TO_OBJECT)
        out.u32(self.target_id)
        out.origin(self.target)
        self.params.write(out)
        out.f32(self.run_rate)


@final
class MoveToPosition(Movement):
    kind: ClassVar[str] = "move_to_position"
    FIELDS: ClassVar[str] = "kind style target params run_rate style_index"

    def __init__(
        self, target: Position, params: MoveParams, run_rate: float = 1.0, style: int = NON_COMBAT
    ) -> None:
        self.target = target
        self.params = params
        self.run_rate = run_rate
        self.style = style

    def write(self, out: Writer) -> None:
        self.write_head(out, _MOVE_TO_POSITION)
        out.origin(self.target)
        self.params.write(out)
        out.f32(self.run_rate)


@final
class TurnToObject(Movement):
    kind: ClassVar[str] = "turn_to_object"
    FIELDS: ClassVar[str] = "kind style target_id target_heading params style_index"

    def __init__(
        self, target_id: int, target_heading: float, params: TurnParams, style: int = NON_COMBAT
    ) -> None:
        self.target_id = target_id
        self.target_heading = target_heading
        self.params = params
        self.style = style

    def write(self, out: Writer) -> None:
        self.write_head(out, _TURN_TO_OBJECT)
        out.u32(self.target_id)
        out.f32(self.target_heading)
        self.params.write(out)


@final
class TurnToHeading(Movement):
    kind: ClassVar[str] = "turn_to_heading"
    FIELDS: ClassVar[str] = "kind style params style_index"

    def __init__(self, params: TurnParams, style: int = NON_COMBAT) -> None:
        self.params = params
        self.style = style

    def write(self, out: Writer) -> None:
        self.write_head(out, _TURN_TO_HEADING)
        self.params.write(out)


def read_movement(source: Reader) -> Movement:
    code = source.u8()
    options = source.u8()
    style, style_index = read_command(source)
    movement = _read_kind(source, code, options, style)
    movement.style_index = style_index
    return movement


def _read_kind(source: Reader, code: int, options: int, style: int) -> Movement:
    if code == _INTERPRETED:
        state = read_interpreted_state(source)
        sticky_id = source.u32() if options & _STICKY else None
        return InterpretedMovement(state, sticky_id, options & _STANDING_LONG_JUMP != 0, style)
    if code == _MOVE_TO_OBJECT:
        return MoveToObject(source.u32(), _target(source), _move(source), source.f32(), style)
    if code == _MOVE_TO_POSITION:
        return MoveToPosition(_target(source), _move(source), source.f32(), style)
    if code == _TURN_TO_OBJECT:
        return TurnToObject(source.u32(), source.f32(), _turn(source), style)
    if code == _TURN_TO_HEADING:
        return TurnToHeading(_turn(source), style)
    raise MalformedMessageError(f"has the unknown movement type {code}")


def _target(source: Reader) -> Position:
    return Position(source.u32(), source.vector(), identity())


def _move(source: Reader) -> MoveParams:
    flags = source.u32()
    return MoveParams(
        flags, source.f32(), source.f32(), source.f32(), source.f32(), source.f32(), source.f32()
    )


def _turn(source: Reader) -> TurnParams:
    return TurnParams(source.u32(), source.f32(), source.f32())
