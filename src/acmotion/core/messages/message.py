"""What all messages share: field names, their JSON form (docs/spec/wire.md), and the two wrappers.

A field that is not on the wire is None. Bytes that a motion client has no use for are kept in
attributes outside FIELDS, so that a decoded message encodes to what it came from.
"""

from sys import intern
from typing import Any, ClassVar, Final, Literal, final

from acmotion.core.columns.decimals import shortest_f32
from acmotion.core.messages.fields import Writer
from acmotion.core.space.position import Position
from acmotion.errors import InputError

S2C: Final = "s2c"
C2S: Final = "c2s"
GAME_EVENT: Final = 0xF7B0
GAME_ACTION: Final = 0xF7B1

_HEX_NAMES: Final = (
    "cell object_id parent_id sticky_id target_id caster_id style command forward_command "
    "sidestep_command turn_command flags physics_state item_type object_flags mod_flags setup "
    "motion_table sound_table effect_table opcode event_type action_type sender_id"
)
_HEX_FIELDS: Final = frozenset(_HEX_NAMES.split())
_BINARY64_FIELDS: Final = frozenset(["start_time", "duration", "hues"])
_NAMES_IN: Final[dict[str, list[str]]] = {}  # `getattr` is quick only with a name that it has met.


def _names_in(fields: str) -> list[str]:
    names = _NAMES_IN.get(fields)
    if names is None:
        names = _NAMES_IN[fields] = [intern(name) for name in fields.split()]
    return names


class MalformedMessageError(InputError):
    """A message that ends early, or holds something that no layout allows."""


class Structure:
    """A message, or a part of one."""

    FIELDS: ClassVar[str] = ""  # the reported attributes, separated by spaces

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON has them: ids in hexadecimal, and absent ones left out."""
        fields: dict[str, Any] = {}
        for name in _names_in(self.FIELDS):
            value: object = getattr(self, name)
            if value is not None:
                fields[name] = _plain(name, value)
        return fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Structure) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        parts: list[str] = []
        for name in self.FIELDS.split():
            value: object = getattr(self, name)
            if value is not None and name != "kind":
                parts.append(
                    f"{name}={_plain(name, value) if name in _HEX_FIELDS else repr(value)}"
                )
        return f"{self.__class__.__name__}({', '.join(parts)})"


class Message(Structure):
    type: ClassVar[str] = ""

    def to_dict(self) -> dict[str, Any]:
        return {"type": self.type, **super().to_dict()}

    def write(self, out: Writer) -> None:
        raise NotImplementedError

    def encode(self) -> bytes:
        """The whole message, opcode first."""
        out = Writer()
        self.write(out)
        return out.finish()

    def __bytes__(self) -> bytes:
        return self.encode()


class ObjectMessage(Message):
    """Something that the server says about one object in the world."""

    object_id: int

    def write_head(self, out: Writer, opcode: int) -> None:
        out.u32(opcode)
        out.u32(self.object_id)


class GameEvent(Message):
    """Something that the server tells one player, whose id every such event carries."""

    object_id: int
    event_seq: int

    def write_head(self, out: Writer, event_type: int) -> None:
        out.u32(GAME_EVENT)
        out.u32(self.object_id)
        out.u32(self.event_seq)
        out.u32(event_type)


class GameAction(Message):
    """Something that a player does."""

    action_seq: int

    def write_head(self, out: Writer, action_type: int) -> None:
        out.u32(GAME_ACTION)
        out.u32(self.action_seq)
        out.u32(action_type)


class SideMessage(Message):
    """A message that is beside the point for motion, such as chat."""


class SideEvent(GameEvent):
    """A game event that is beside the point for motion."""


class SideAction(GameAction):
    """A game action that is beside the point for motion."""


@final
class UnknownMessage(SideMessage):
    type: ClassVar[Literal["unknown"]] = "unknown"
    FIELDS: ClassVar[str] = "opcode body"

    def __init__(self, opcode: int, body: bytes = b"") -> None:
        self.opcode = opcode
        self.body = body

    def write(self, out: Writer) -> None:
        out.u32(self.opcode)
        out.raw(self.body)


@final
class UnknownEvent(SideEvent):
    type: ClassVar[Literal["unknown_event"]] = "unknown_event"
    FIELDS: ClassVar[str] = "object_id event_seq event_type body"

    def __init__(
        self, object_id: int, event_seq: int = 0, event_type: int = 0, body: bytes = b""
    ) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.event_type = event_type
        self.body = body

    def write(self, out: Writer) -> None:
        self.write_head(out, self.event_type)
        out.raw(self.body)


@final
class UnknownAction(SideAction):
    type: ClassVar[Literal["unknown_action"]] = "unknown_action"
    FIELDS: ClassVar[str] = "action_seq action_type body"

    def __init__(self, action_seq: int = 0, action_type: int = 0, body: bytes = b"") -> None:
        self.action_seq = action_seq
        self.action_type = action_type
        self.body = body

    def write(self, out: Writer) -> None:
        self.write_head(out, self.action_type)
        out.raw(self.body)


def _plain(name: str, value: object) -> object:
    if isinstance(value, bool):  # Compiled, the next test would turn it into 0 or 1.
        return value
    if isinstance(value, int):
        return f"0x{value:08X}" if name in _HEX_FIELDS else value
    if isinstance(value, float):
        return value if name in _BINARY64_FIELDS else shortest_f32(value)
    if isinstance(value, Structure):
        return value.to_dict()
    if isinstance(value, Position):
        place = {"cell": _plain("cell", value.cell), "origin": _plain("", value.origin)}
        if name != "target":  # a target has no rotation on the wire
            place["rotation"] = _plain("", value.rotation)
        return place
    if isinstance(value, (list, tuple)):
        return [_plain(name if name in _BINARY64_FIELDS else "", item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain("", item) for key, item in value.items()}
    return value.hex() if isinstance(value, bytes) else value
