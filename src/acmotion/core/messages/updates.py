"""Where objects are and how they move, from the server (docs/spec/messages.md §3)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer, flag_if
from acmotion.core.messages.message import ObjectMessage
from acmotion.core.messages.movements import Movement, read_movement
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec, zero

UPDATE_POSITION: Final = 0xF748
UPDATE_MOTION: Final = 0xF74C
POSITION_AND_MOVEMENT: Final = 0xF619
VECTOR_UPDATE: Final = 0xF74E

_HAS_VELOCITY: Final = 0x01
_HAS_PLACEMENT: Final = 0x02
_CONTACT: Final = 0x04
_NO_W: Final = 0x08
_NO_X: Final = 0x10
_NO_Y: Final = 0x20
_NO_Z: Final = 0x40


class PositionPack(ObjectMessage):
    """The fields that update_position and position_and_movement share."""

    def __init__(
        self,
        object_id: int,
        position: Position,
        contact: bool = True,
        velocity: Vec | None = None,
        placement: int | None = None,
        instance_seq: int = 0,
        position_seq: int = 0,
        teleport_seq: int = 0,
        force_position_seq: int = 0,
    ) -> None:
        self.object_id = object_id
        self.position = position
        self.contact = contact
        self.velocity = velocity
        self.placement = placement
        self.instance_seq = instance_seq
        self.position_seq = position_seq
        self.teleport_seq = teleport_seq
        self.force_position_seq = force_position_seq
        # These parts are left out when zero, though a sender may also write a zero.
        self.omissible = _NO_W | _NO_X | _NO_Y | _NO_Z

    def write_pack(self, out: Writer) -> None:
        parts = list(self.position.rotation)
        omitted = 0
        for index, part in enumerate(parts):
            if part == 0.0:
                omitted |= self.omissible & _NO_W << index
        out.u32(
            flag_if(self.velocity, _HAS_VELOCITY)
            | flag_if(self.placement, _HAS_PLACEMENT)
            | (_CONTACT if self.contact else 0)
            | omitted
        )
        out.origin(self.position)
        for index, part in enumerate(parts):
            if not omitted & _NO_W << index:
                out.f32(part)
        out.maybe_vector(self.velocity)
        out.maybe_u32(self.placement)
        out.u16(self.instance_seq)
        out.u16(self.position_seq)
        out.u16(self.teleport_seq)
        out.u16(self.force_position_seq)


@final
class UpdatePosition(PositionPack):
    type: ClassVar[Literal["update_position"]] = "update_position"
    FIELDS: ClassVar[str] = (
        "object_id position contact velocity placement instance_seq position_seq teleport_seq "
        "force_position_seq"
    )

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_POSITION)
        self.write_pack(out)


@final
class UpdateMotion(ObjectMessage):
    type: ClassVar[Literal["update_motion"]] = "update_motion"
    FIELDS: ClassVar[str] = (
        "object_id instance_seq movement_seq server_control_seq autonomous movement"
    )

    def __init__(
        self,
        object_id: int,
        movement: Movement,
        instance_seq: int = 0,
        movement_seq: int = 0,
        server_control_seq: int = 0,
        autonomous: bool = False,
    ) -> None:
        self.object_id = object_id
        self.movement = movement
        self.instance_seq = instance_seq
        self.movement_seq = movement_seq
        self.server_control_seq = server_control_seq
        self.autonomous = autonomous

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_MOTION)
        out.u16(self.instance_seq)
        self.write_movement(out)

    def write_movement(self, out: Writer) -> None:
        out.u16(self.movement_seq)
        out.u16(self.server_control_seq)
        out.u8(1 if self.autonomous else 0)
        out.align()
        self.movement.write(out)


@final
class PositionAndMovement(PositionPack):
    type: ClassVar[Literal["position_and_movement"]] = "position_and_movement"
    FIELDS: ClassVar[str] = (
        f"{UpdatePosition.FIELDS} movement_seq server_control_seq autonomous movement"
    )

    def __init__(self, place: UpdatePosition, motion: UpdateMotion) -> None:
        super().__init__(
            place.object_id,
            place.position,
            place.contact,
            place.velocity,
            place.placement,
            place.instance_seq,
            place.position_seq,
            place.teleport_seq,
            place.force_position_seq,
        )
        self.omissible = place.omissible
        self.movement = motion.movement
        self.movement_seq = motion.movement_seq
        self.server_control_seq = motion.server_control_seq
        self.autonomous = motion.autonomous

    def motion(self) -> UpdateMotion:
        """Return the movement in this message as an update_motion of its own."""
        return UpdateMotion(
            self.object_id,
            self.movement,
            self.instance_seq,
            self.movement_seq,
            self.server_control_seq,
            self.autonomous,
        )

    def write(self, out: Writer) -> None:
        self.write_head(out, POSITION_AND_MOVEMENT)
        self.write_pack(out)
        self.motion().write_movement(out)


@final
class VectorUpdate(ObjectMessage):
    type: ClassVar[Literal["vector_update"]] = "vector_update"
    FIELDS: ClassVar[str] = "object_id velocity omega instance_seq vector_seq"

    def __init__(
        self,
        object_id: int,
        velocity: Vec,
        omega: Vec | None = None,
        instance_seq: int = 0,
        vector_seq: int = 0,
    ) -> None:
        self.object_id = object_id
        self.velocity = velocity
        self.omega: Vec = zero() if omega is None else omega
        self.instance_seq = instance_seq
        self.vector_seq = vector_seq

    def write(self, out: Writer) -> None:
        self.write_head(out, VECTOR_UPDATE)
        out.vector(self.velocity)
        out.vector(self.omega)
        out.u16(self.instance_seq)
        out.u16(self.vector_seq)


def read_update_position(source: Reader) -> UpdatePosition:
    object_id = source.u32()
    flags = source.u32()
    cell = source.u32()
    origin = source.vector()
    rotation = (
        0.0 if flags & _NO_W else source.f32(),
        0.0 if flags & _NO_X else source.f32(),
        0.0 if flags & _NO_Y else source.f32(),
        0.0 if flags & _NO_Z else source.f32(),
    )
    message = UpdatePosition(
        object_id,
        Position(cell, origin, rotation),
        flags & _CONTACT != 0,
        source.vector() if flags & _HAS_VELOCITY else None,
        source.u32() if flags & _HAS_PLACEMENT else None,
        source.u16(),
        source.u16(),
        source.u16(),
        source.u16(),
    )
    message.omissible = flags
    return message


def read_update_motion(source: Reader) -> UpdateMotion:
    return _read_motion(source, source.u32(), source.u16())


def read_position_and_movement(source: Reader) -> PositionAndMovement:
    place = read_update_position(source)
    return PositionAndMovement(place, _read_motion(source, place.object_id, place.instance_seq))


def read_vector_update(source: Reader) -> VectorUpdate:
    return VectorUpdate(source.u32(), source.vector(), source.vector(), source.u16(), source.u16())


def _read_motion(source: Reader, object_id: int, instance_seq: int) -> UpdateMotion:
    movement_seq = source.u16()
    server_control_seq = source.u16()
    autonomous = source.u8() != 0
    source.align()
    return UpdateMotion(
        object_id, read_movement(source), instance_seq, movement_seq, server_control_seq, autonomous
    )
