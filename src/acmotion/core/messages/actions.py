"""What a client says about its own movement (docs/spec/messages.md §5)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import GameAction, UnknownAction
from acmotion.core.messages.states import RawState, read_raw_state
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec

MOVE_TO_STATE: Final = 0xF61C
AUTONOMOUS_POSITION: Final = 0xF753
JUMP: Final = 0xF61B
LOGIN_COMPLETE: Final = 0x00A1

_CONTACT: Final = 0x1
_STANDING_LONG_JUMP: Final = 0x2
_REPORT_FIELDS: Final = (
    "action_seq position instance_seq server_control_seq teleport_seq force_position_seq"
)


class PositionReport(GameAction):
    """An action that carries the player's position and its four counters."""

    def __init__(
        self,
        position: Position,
        instance_seq: int,
        server_control_seq: int,
        teleport_seq: int,
        force_position_seq: int,
        action_seq: int,
    ) -> None:
        self.position = position
        self.instance_seq = instance_seq
        self.server_control_seq = server_control_seq
        self.teleport_seq = teleport_seq
        self.force_position_seq = force_position_seq
        self.action_seq = action_seq

    def read_counters(self, source: Reader) -> None:
        self.instance_seq = source.u16()
        self.server_control_seq = source.u16()
        self.teleport_seq = source.u16()
        self.force_position_seq = source.u16()

    def write_report(self, out: Writer) -> None:
        out.position(self.position)
        out.u16(self.instance_seq)
        out.u16(self.server_control_seq)
        out.u16(self.teleport_seq)
        out.u16(self.force_position_seq)


@final
class MoveToState(PositionReport):
    type: ClassVar[Literal["move_to_state"]] = "move_to_state"
    FIELDS: ClassVar[str] = f"{_REPORT_FIELDS} raw_state contact standing_long_jump"

    def __init__(
        self,
        raw_state: RawState,
        position: Position,
        instance_seq: int = 0,
        server_control_seq: int = 0,
        teleport_seq: int = 0,
        force_position_seq: int = 0,
        contact: bool = True,
        standing_long_jump: bool = False,
        action_seq: int = 0,
    ) -> None:
        super().__init__(
            position, instance_seq, server_control_seq, teleport_seq, force_position_seq, action_seq
        )
        self.raw_state = raw_state
        self.contact = contact
        self.standing_long_jump = standing_long_jump

    def write(self, out: Writer) -> None:
        self.write_head(out, MOVE_TO_STATE)
        self.raw_state.write(out)
        self.write_report(out)
        contact = _CONTACT if self.contact else 0
        out.u8(contact | (_STANDING_LONG_JUMP if self.standing_long_jump else 0))
        out.align()


@final
class AutonomousPosition(PositionReport):
    type: ClassVar[Literal["autonomous_position"]] = "autonomous_position"
    FIELDS: ClassVar[str] = f"{_REPORT_FIELDS} contact"

    def __init__(
        self,
        position: Position,
        instance_seq: int = 0,
        server_control_seq: int = 0,
        teleport_seq: int = 0,
        force_position_seq: int = 0,
        contact: bool = True,
        action_seq: int = 0,
    ) -> None:
        super().__init__(
            position, instance_seq, server_control_seq, teleport_seq, force_position_seq, action_seq
        )
        self.contact = contact

    def write(self, out: Writer) -> None:
        self.write_head(out, AUTONOMOUS_POSITION)
        self.write_report(out)
        out.u8(_CONTACT if self.contact else 0)
        out.align()


@final
class Jump(PositionReport):
    type: ClassVar[Literal["jump"]] = "jump"
    FIELDS: ClassVar[str] = f"{_REPORT_FIELDS} extent velocity"

    def __init__(
        self,
        extent: float,
        velocity: Vec,
        position: Position,
        instance_seq: int = 0,
        server_control_seq: int = 0,
        teleport_seq: int = 0,
        force_position_seq: int = 0,
        action_seq: int = 0,
    ) -> None:
        super().__init__(
            position, instance_seq, server_control_seq, teleport_seq, force_position_seq, action_seq
        )
        self.extent = extent
        self.velocity = velocity  # in the body's frame

    def write(self, out: Writer) -> None:
        self.write_head(out, JUMP)
        out.f32(self.extent)
        out.vector(self.velocity)
        self.write_report(out)


@final
class LoginComplete(GameAction):
    type: ClassVar[Literal["login_complete"]] = "login_complete"
    FIELDS: ClassVar[str] = "action_seq"

    def __init__(self, action_seq: int = 0) -> None:
        self.action_seq = action_seq

    def write(self, out: Writer) -> None:
        self.write_head(out, LOGIN_COMPLETE)


def read_action(source: Reader) -> GameAction:
    action_seq = source.u32()
    action_type = source.u32()
    if action_type == MOVE_TO_STATE:
        state = MoveToState(read_raw_state(source), source.position(), action_seq=action_seq)
        state.read_counters(source)
        bits = source.u8()
        state.contact = bits & _CONTACT != 0
        state.standing_long_jump = bits & _STANDING_LONG_JUMP != 0
        return state
    if action_type == AUTONOMOUS_POSITION:
        report = AutonomousPosition(source.position(), action_seq=action_seq)
        report.read_counters(source)
        report.contact = source.u8() != 0
        return report
    if action_type == JUMP:
        jump = Jump(source.f32(), source.vector(), source.position(), action_seq=action_seq)
        jump.read_counters(source)
        return jump
    if action_type == LOGIN_COMPLETE:
        return LoginComplete(action_seq)
    return UnknownAction(action_seq, action_type, source.rest())
