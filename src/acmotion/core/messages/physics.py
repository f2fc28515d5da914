"""The physics description inside create_object (docs/spec/messages.md §4.1)."""

from typing import ClassVar, Final, final

from acmotion.core.messages.fields import Reader, Writer, flag_if
from acmotion.core.messages.message import Structure
from acmotion.core.messages.movements import Movement, read_movement
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec

# Which optional fields follow. They are not on the wire in this order.
_SETUP: Final = 0x1
_MOTION_TABLE: Final = 0x2
_VELOCITY: Final = 0x4
_ACCELERATION: Final = 0x8
_OMEGA: Final = 0x10
_PARENT: Final = 0x20
_CHILDREN: Final = 0x40
_SCALE: Final = 0x80
_FRICTION: Final = 0x100
_ELASTICITY: Final = 0x200
_SOUND_TABLE: Final = 0x800
_EFFECT_TABLE: Final = 0x1000
_DEFAULT_SCRIPT: Final = 0x2000
_SCRIPT_INTENSITY: Final = 0x4000
_POSITION: Final = 0x8000
_MOVEMENT: Final = 0x10000
_PLACEMENT: Final = 0x20000
_TRANSLUCENCY: Final = 0x40000


@final
class Attachment(Structure):
    """The other end of a parent link, and where on the holder it is."""

    FIELDS: ClassVar[str] = "object_id location"

    def __init__(self, object_id: int, location: int = 0) -> None:
        self.object_id = object_id
        self.location = location

    def write(self, out: Writer) -> None:
        out.u32(self.object_id)
        out.u32(self.location)


@final
class Physics(Structure):
    FIELDS: ClassVar[str] = (
        "physics_state movement autonomous placement position motion_table sound_table "
        "effect_table setup parent children scale friction elasticity translucency velocity "
        "acceleration omega default_script default_script_intensity position_seq movement_seq "
        "state_seq vector_seq teleport_seq server_control_seq force_position_seq appearance_seq "
        "instance_seq"
    )

    def __init__(
        self,
        physics_state: int = 0,
        movement: Movement | None = None,
        autonomous: bool | None = None,
        placement: int | None = None,
        position: Position | None = None,
        motion_table: int | None = None,
        sound_table: int | None = None,
        effect_table: int | None = None,
        setup: int | None = None,
        parent: Attachment | None = None,
        children: list[Attachment] | None = None,
        scale: float | None = None,
        friction: float | None = None,
        elasticity: float | None = None,
        translucency: float | None = None,
        velocity: Vec | None = None,
        acceleration: Vec | None = None,
        omega: Vec | None = None,
        default_script: int | None = None,
        default_script_intensity: float | None = None,
        position_seq: int = 0,
        movement_seq: int = 0,
        state_seq: int = 0,
        vector_seq: int = 0,
        teleport_seq: int = 0,
        server_control_seq: int = 0,
        force_position_seq: int = 0,
        appearance_seq: int = 0,
        instance_seq: int = 0,
    ) -> None:
        self.physics_state = physics_state
        self.movement = movement
        self.autonomous = None if movement is None else bool(autonomous)
        self.placement = placement
        self.position = position
        self.motion_table = motion_table
        self.sound_table = sound_table
        self.effect_table = effect_table
        self.setup = setup
        self.parent = parent
        self.children = children
        self.scale = scale
        self.friction = friction
        self.elasticity = elasticity
        self.translucency = translucency
        self.velocity = velocity
        self.acceleration = acceleration
        self.omega = omega
        self.default_script = default_script
        self.default_script_intensity = default_script_intensity
        self.position_seq = position_seq
        self.movement_seq = movement_seq
        self.state_seq = state_seq
        self.vector_seq = vector_seq
        self.teleport_seq = teleport_seq
        self.server_control_seq = server_control_seq
        self.force_position_seq = force_position_seq
        self.appearance_seq = appearance_seq
        self.instance_seq = instance_seq

    def write(self, out: Writer) -> None:
        out.u32(self._flags())
        out.u32(self.physics_state)
        self._write_pose(out)
        out.maybe_u32(self.motion_table)
        out.maybe_u32(self.sound_table)
        out.maybe_u32(self.effect_table)
        out.maybe_u32(self.setup)
        self._write_links(out)
        out.maybe_f32(self.scale)
        out.maybe_f32(self.friction)
        out.maybe_f32(self.elasticity)
        out.maybe_f32(self.translucency)
        out.maybe_vector(self.velocity)
        out.maybe_vector(self.acceleration)
        out.maybe_vector(self.omega)
        out.maybe_u32(self.default_script)
        out.maybe_f32(self.default_script_intensity)
        out.u16(self.position_seq)
        out.u16(self.movement_seq)
        out.u16(self.state_seq)
        out.u16(self.vector_seq)
        out.u16(self.teleport_seq)
        out.u16(self.server_control_seq)
        out.u16(self.force_position_seq)
        out.u16(self.appearance_seq)
        out.u16(self.instance_seq)
        out.align()

    def _flags(self) -> int:
        return (
            (flag_if(self.movement, _MOVEMENT) or flag_if(self.placement, _PLACEMENT))
            | flag_if(self.position, _POSITION)
            | flag_if(self.motion_table, _MOTION_TABLE)
            | flag_if(self.sound_table, _SOUND_TABLE)
            | flag_if(self.effect_table, _EFFECT_TABLE)
            | flag_if(self.setup, _SETUP)
            | flag_if(self.parent, _PARENT)
            | flag_if(self.children, _CHILDREN)
            | flag_if(self.scale, _SCALE)
            | flag_if(self.friction, _FRICTION)
            | flag_if(self.elasticity, _ELASTICITY)
            | flag_if(self.translucency, _TRANSLUCENCY)
            | flag_if(self.velocity, _VELOCITY)
            | flag_if(self.acceleration, _ACCELERATION)
            | flag_if(self.omega, _OMEGA)
            | flag_if(self.default_script, _DEFAULT_SCRIPT)
            | flag_if(self.default_script_intensity, _SCRIPT_INTENSITY)
        )

    def _write_pose(self, out: Writer) -> None:
        if self.movement is None:
            out.maybe_u32(self.placement)
        else:
            inner = Writer()
            self.movement.write(inner)
            movement = inner.finish()
            out.u32(len(movement))
            out.raw(movement)
            out.u32(1 if self.autonomous else 0)
        if self.position is not None:
            out.position(self.position)

    def _write_links(self, out: Writer) -> None:
        if self.parent is not None:
            self.parent.write(out)
        if self.children is not None:
            out.u32(len(self.children))
            for child in self.children:
                child.write(out)


def read_physics(source: Reader) -> Physics:
    flags = source.u32()
    physics_state = source.u32()
    movement_size = source.u32() if flags & _MOVEMENT else 0
    physics = Physics(
        physics_state,
        read_movement(Reader(source.take(movement_size))) if movement_size else None,
        source.u32() != 0 if movement_size else None,
        source.u32() if flags & (_MOVEMENT | _PLACEMENT) == _PLACEMENT else None,
        source.position() if flags & _POSITION else None,
        source.u32() if flags & _MOTION_TABLE else None,
        source.u32() if flags & _SOUND_TABLE else None,
        source.u32() if flags & _EFFECT_TABLE else None,
        source.u32() if flags & _SETUP else None,
        _read_attachment(source) if flags & _PARENT else None,
        [_read_attachment(source) for _ in range(source.count(8))] if flags & _CHILDREN else None,
        source.f32() if flags & _SCALE else None,
        source.f32() if flags & _FRICTION else None,
        source.f32() if flags & _ELASTICITY else None,
        source.f32() if flags & _TRANSLUCENCY else None,
        source.vector() if flags & _VELOCITY else None,
        source.vector() if flags & _ACCELERATION else None,
        source.vector() if flags & _OMEGA else None,
        source.u32() if flags & _DEFAULT_SCRIPT else None,
        source.f32() if flags & _SCRIPT_INTENSITY else None,
        position_seq=source.u16(),
        movement_seq=source.u16(),
        state_seq=source.u16(),
        vector_seq=source.u16(),
        teleport_seq=source.u16(),
        server_control_seq=source.u16(),
        force_position_seq=source.u16(),
        appearance_seq=source.u16(),
        instance_seq=source.u16(),
    )
    source.align()
    return physics


def _read_attachment(source: Reader) -> Attachment:
    return Attachment(source.u32(), source.u32())
