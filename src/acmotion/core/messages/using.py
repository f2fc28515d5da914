"""Using objects, casting and recalling (docs/spec/actions.md §4, and docs/spec/recalls.md)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Writer
from acmotion.core.messages.message import SideAction, SideEvent, SideMessage

USE_DONE: Final = 0x01C7
PLAY_EFFECT: Final = 0xF755

# Game actions.
USE: Final = 0x0036
CAST_UNTARGETED: Final = 0x0048
CAST_TARGETED: Final = 0x004A
CHANGE_COMBAT_MODE: Final = 0x0053
LIFESTONE_RECALL: Final = 0x0063
HOUSE_RECALL: Final = 0x0262
MANSION_RECALL: Final = 0x0278
MARKETPLACE_RECALL: Final = 0x028D
HOMETOWN_RECALL: Final = 0x02AB
RECALLS: Final = [
    LIFESTONE_RECALL,
    HOUSE_RECALL,
    MANSION_RECALL,
    MARKETPLACE_RECALL,
    HOMETOWN_RECALL,
]


@final
class Use(SideAction):
    type: ClassVar[Literal["use"]] = "use"
    FIELDS: ClassVar[str] = "action_seq target_id"

    def __init__(self, target_id: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.target_id = target_id

    def write(self, out: Writer) -> None:
        self.write_head(out, USE)
        out.u32(self.target_id)


@final
class UseDone(SideEvent):
    """A `code` of 0 does not mean success."""

    type: ClassVar[Literal["use_done"]] = "use_done"
    FIELDS: ClassVar[str] = "object_id event_seq code"

    def __init__(self, object_id: int, code: int, event_seq: int = 0) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.code = code

    def write(self, out: Writer) -> None:
        self.write_head(out, USE_DONE)
        out.u32(self.code)


@final
class ChangeCombatMode(SideAction):
    type: ClassVar[Literal["change_combat_mode"]] = "change_combat_mode"
    FIELDS: ClassVar[str] = "action_seq mode"

    def __init__(self, mode: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.mode = mode

    def write(self, out: Writer) -> None:
        self.write_head(out, CHANGE_COMBAT_MODE)
        out.u32(self.mode)


@final
class CastUntargeted(SideAction):
    type: ClassVar[Literal["cast_untargeted"]] = "cast_untargeted"
    FIELDS: ClassVar[str] = "action_seq spell_id"

    def __init__(self, spell_id: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.spell_id = spell_id

    def write(self, out: Writer) -> None:
        self.write_head(out, CAST_UNTARGETED)
        out.u32(self.spell_id)


@final
class CastTargeted(SideAction):
    type: ClassVar[Literal["cast_targeted"]] = "cast_targeted"
    FIELDS: ClassVar[str] = "action_seq target_id spell_id"

    def __init__(self, target_id: int, spell_id: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.target_id = target_id
        self.spell_id = spell_id

    def write(self, out: Writer) -> None:
        self.write_head(out, CAST_TARGETED)
        out.u32(self.target_id)
        out.u32(self.spell_id)


@final
class PlayEffect(SideMessage):
    type: ClassVar[Literal["play_effect"]] = "play_effect"
    FIELDS: ClassVar[str] = "object_id script speed"

    def __init__(self, object_id: int, script: int, speed: float) -> None:
        self.object_id = object_id
        self.script = script
        self.speed = speed

    def write(self, out: Writer) -> None:
        out.u32(PLAY_EFFECT)
        out.u32(self.object_id)
        out.u32(self.script)
        out.f32(self.speed)


@final
class Recall(SideAction):
    """One of RECALLS, none of which has a body."""

    type: ClassVar[Literal["recall"]] = "recall"
    FIELDS: ClassVar[str] = "action_seq action_type"

    def __init__(self, action_type: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.action_type = action_type

    def write(self, out: Writer) -> None:
        self.write_head(out, self.action_type)
