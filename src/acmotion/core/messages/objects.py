"""Objects coming, changing and going (docs/spec/messages.md §4)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.physics import Physics, read_physics

CREATE_OBJECT: Final = 0xF745
UPDATE_OBJECT: Final = 0xF7DB
PLAYER_CREATE: Final = 0xF746
DELETE_OBJECT: Final = 0xF747
PARENT_EVENT: Final = 0xF749
PICKUP_EVENT: Final = 0xF74A
SET_STATE: Final = 0xF74B
PLAYER_TELEPORT: Final = 0xF751
NEW_APPEARANCE: Final = 0xF625  # It has nothing to do with motion, so it has no class.


class ObjectDescription(ObjectMessage):
    """The one layout of create_object and update_object."""

    FIELDS: ClassVar[str] = "object_id name class_id item_type object_flags physics"

    def __init__(
        self,
        object_id: int,
        physics: Physics,
        name: str = "",
        class_id: int = 1,
        item_type: int = 0,
        object_flags: int = 0,
    ) -> None:
        self.object_id = object_id
        self.physics = physics
        self.name = name
        self.class_id = class_id
        self.item_type = item_type
        self.object_flags = object_flags
        self.appearance = b"\x11\0\0\0"
        # This stays packed, since retail sometimes uses the long form where the short would do.
        self.icon = b"\0\0"
        self.extra_flags = 0  # which optional game data follows, in `extras`
        self.extras = b""

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_OBJECT if isinstance(self, UpdateObject) else CREATE_OBJECT)
        out.raw(self.appearance)
        self.physics.write(out)
        out.u32(self.extra_flags)
        out.string(self.name)
        out.packed(self.class_id)
        out.raw(self.icon)
        out.u32(self.item_type)
        out.u32(self.object_flags)
        out.raw(self.extras)
        out.align()


@final
class CreateObject(ObjectDescription):
    type: ClassVar[Literal["create_object"]] = "create_object"


@final
class UpdateObject(ObjectDescription):
    type: ClassVar[Literal["update_object"]] = "update_object"


@final
class PlayerCreate(ObjectMessage):
    type: ClassVar[Literal["player_create"]] = "player_create"
    FIELDS: ClassVar[str] = "object_id"

    def __init__(self, object_id: int) -> None:
        self.object_id = object_id

    def write(self, out: Writer) -> None:
        self.write_head(out, PLAYER_CREATE)


@final
class DeleteObject(ObjectMessage):
    type: ClassVar[Literal["delete_object"]] = "delete_object"
    FIELDS: ClassVar[str] = "object_id instance_seq"

    def __init__(self, object_id: int, instance_seq: int = 0) -> None:
        self.object_id = object_id
        self.instance_seq = instance_seq

    def write(self, out: Writer) -> None:
        self.write_head(out, DELETE_OBJECT)
        out.u16(self.instance_seq)
        out.align()


@final
class SetState(ObjectMessage):
    type: ClassVar[Literal["set_state"]] = "set_state"
    FIELDS: ClassVar[str] = "object_id physics_state instance_seq state_seq"

    def __init__(
        self, object_id: int, physics_state: int, instance_seq: int = 0, state_seq: int = 0
    ) -> None:
        self.object_id = object_id
        self.physics_state = physics_state
        self.instance_seq = instance_seq
        self.state_seq = state_seq

    def write(self, out: Writer) -> None:
        self.write_head(out, SET_STATE)
        out.u32(self.physics_state)
        out.u16(self.instance_seq)
        out.u16(self.state_seq)


@final
class ParentEvent(ObjectMessage):
    type: ClassVar[Literal["parent_event"]] = "parent_event"
    FIELDS: ClassVar[str] = (
        "parent_id object_id location placement parent_instance_seq position_seq"
    )

    def __init__(
        self,
        parent_id: int,
        object_id: int,
        location: int = 0,
        placement: int = 0,
        parent_instance_seq: int = 0,
        position_seq: int = 0,
    ) -> None:
        self.parent_id = parent_id
        self.object_id = object_id
        self.location = location
        self.placement = placement
        self.parent_instance_seq = parent_instance_seq
        self.position_seq = position_seq

    def write(self, out: Writer) -> None:
        out.u32(PARENT_EVENT)
        out.u32(self.parent_id)
        out.u32(self.object_id)
        out.u32(self.location)
        out.u32(self.placement)
        out.u16(self.parent_instance_seq)
        out.u16(self.position_seq)


@final
class PickupEvent(ObjectMessage):
    type: ClassVar[Literal["pickup_event"]] = "pickup_event"
    FIELDS: ClassVar[str] = "object_id instance_seq position_seq"

    def __init__(self, object_id: int, instance_seq: int = 0, position_seq: int = 0) -> None:
        self.object_id = object_id
        self.instance_seq = instance_seq
        self.position_seq = position_seq

    def write(self, out: Writer) -> None:
        self.write_head(out, PICKUP_EVENT)
        out.u16(self.instance_seq)
        out.u16(self.position_seq)


@final
class PlayerTeleport(Message):
    type: ClassVar[Literal["player_teleport"]] = "player_teleport"
    FIELDS: ClassVar[str] = "teleport_seq"

    def __init__(self, teleport_seq: int = 0) -> None:
        self.teleport_seq = teleport_seq

    def write(self, out: Writer) -> None:
        out.u32(PLAYER_TELEPORT)
        out.u16(self.teleport_seq)
        out.align()


def read_description(source: Reader, opcode: int) -> ObjectDescription:
    object_id = source.u32()
    appearance = _take_appearance(source)
    physics = read_physics(source)
    message: ObjectDescription = (
        CreateObject(object_id, physics)
        if opcode == CREATE_OBJECT
        else UpdateObject(object_id, physics)
    )
    message.appearance = appearance
    message.extra_flags = source.u32()
    message.name = source.string()
    message.class_id = source.packed()
    icon_start = source.offset
    source.packed()
    message.icon = source.since(icon_start)
    message.item_type = source.u32()
    message.object_flags = source.u32()
    message.extras = source.rest()
    return message


def _take_appearance(source: Reader) -> bytes:
    start = source.offset
    source.skip(1)
    palettes = source.u8()
    textures = source.u8()
    parts = source.u8()
    if palettes:
        source.packed()
    for _ in range(palettes):
        source.packed()
        source.skip(2)
    for _ in range(textures):
        source.skip(1)
        source.packed()
        source.packed()
    for _ in range(parts):
        source.skip(1)
        source.packed()
    source.align()
    return source.since(start)
