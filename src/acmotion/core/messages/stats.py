"""The player's attributes, vitals and skills, and updates to them (docs/spec/messages.md §6)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import Message, Structure

UPDATE_INT: Final = 0x02CD
UPDATE_SKILL: Final = 0x02DD
UPDATE_ATTRIBUTE: Final = 0x02E3
UPDATE_VITAL: Final = 0x02E7
UPDATE_VITAL_CURRENT: Final = 0x02E9

# The ids of two skills, and two values of `training`.
JUMP_SKILL: Final = 22
RUN_SKILL: Final = 24
TRAINED: Final = 2
SPECIALISED: Final = 3

_LAST_USE_BYTES: Final = 12
_NEVER_USED: Final = bytes(_LAST_USE_BYTES)


@final
class Attribute(Structure):
    FIELDS: ClassVar[str] = "ranks initial xp"

    def __init__(self, ranks: int = 0, initial: int = 0, xp: int = 0) -> None:
        self.ranks = ranks
        self.initial = initial
        self.xp = xp

    def write(self, out: Writer) -> None:
        out.u32(self.ranks)
        out.u32(self.initial)
        out.u32(self.xp)


@final
class Vital(Structure):
    FIELDS: ClassVar[str] = "ranks initial xp current"

    def __init__(self, ranks: int = 0, initial: int = 0, xp: int = 0, current: int = 0) -> None:
        self.ranks = ranks
        self.initial = initial
        self.xp = xp
        self.current = current

    def write(self, out: Writer) -> None:
        Attribute(self.ranks, self.initial, self.xp).write(out)
        out.u32(self.current)


@final
class Skill(Structure):
    FIELDS: ClassVar[str] = "ranks training xp initial"

    def __init__(self, ranks: int = 0, training: int = 1, xp: int = 0, initial: int = 0) -> None:
        self.ranks = ranks
        self.training = training
        self.xp = xp
        self.initial = initial
        self.version = 1
        self.last_use = _NEVER_USED

    def write(self, out: Writer) -> None:
        out.u16(self.ranks)
        out.u16(self.version)
        out.u32(self.training)
        out.u32(self.xp)
        out.u32(self.initial)
        out.raw(self.last_use)


class StatUpdate(Message):
    """A new value for one stat. `seq` counts the updates of that stat, modulo 256."""

    seq: int

    def write_head(self, out: Writer, opcode: int, key: int) -> None:
        out.u32(opcode)
        out.u8(self.seq)
        out.u32(key)


@final
class UpdateInt(StatUpdate):
    type: ClassVar[Literal["update_int"]] = "update_int"
    FIELDS: ClassVar[str] = "seq property value"

    def __init__(self, seq: int, property: int, value: int) -> None:
        self.seq = seq
        self.property = property
        self.value = value

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_INT, self.property)
        out.i32(self.value)


@final
class UpdateSkill(StatUpdate):
    type: ClassVar[Literal["update_skill"]] = "update_skill"
    FIELDS: ClassVar[str] = "seq skill ranks training xp initial"

    def __init__(
        self, seq: int, skill: int, ranks: int = 0, training: int = 1, xp: int = 0, initial: int = 0
    ) -> None:
        self.seq = seq
        self.skill = skill
        self.ranks = ranks
        self.training = training
        self.xp = xp
        self.initial = initial
        self.version = 1
        self.last_use = _NEVER_USED

    def value(self) -> Skill:
        skill = Skill(self.ranks, self.training, self.xp, self.initial)
        skill.version = self.version
        skill.last_use = self.last_use
        return skill

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_SKILL, self.skill)
        self.value().write(out)


@final
class UpdateAttribute(StatUpdate):
    type: ClassVar[Literal["update_attribute"]] = "update_attribute"
    FIELDS: ClassVar[str] = "seq attribute ranks initial xp"

    def __init__(
        self, seq: int, attribute: int, ranks: int = 0, initial: int = 0, xp: int = 0
    ) -> None:
        self.seq = seq
        self.attribute = attribute
        self.ranks = ranks
        self.initial = initial
        self.xp = xp

    def value(self) -> Attribute:
        return Attribute(self.ranks, self.initial, self.xp)

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_ATTRIBUTE, self.attribute)
        self.value().write(out)


@final
class UpdateVital(StatUpdate):
    type: ClassVar[Literal["update_vital"]] = "update_vital"
    FIELDS: ClassVar[str] = "seq vital ranks initial xp current"

    def __init__(
        self, seq: int, vital: int, ranks: int = 0, initial: int = 0, xp: int = 0, current: int = 0
    ) -> None:
        self.seq = seq
        self.vital = vital
        self.ranks = ranks
        self.initial = initial
        self.xp = xp
        self.current = current

    def value(self) -> Vital:
        return Vital(self.ranks, self.initial, self.xp, self.current)

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_VITAL, self.vital)
        self.value().write(out)


@final
class UpdateVitalCurrent(StatUpdate):
    type: ClassVar[Literal["update_vital_current"]] = "update_vital_current"
    FIELDS: ClassVar[str] = "seq vital current"

    def __init__(self, seq: int, vital: int, current: int) -> None:
        self.seq = seq
        self.vital = vital
        self.current = current

    def write(self, out: Writer) -> None:
        self.write_head(out, UPDATE_VITAL_CURRENT, self.vital)
        out.u32(self.current)


def read_skill(source: Reader) -> Skill:
    ranks = source.u16()
    version = source.u16()
    skill = Skill(ranks, source.u32(), source.u32(), source.u32())
    skill.version = version
    skill.last_use = source.take(_LAST_USE_BYTES)
    return skill


def read_stat_update(source: Reader, opcode: int) -> StatUpdate:
    seq = source.u8()
    key = source.u32()
    if opcode == UPDATE_VITAL_CURRENT:
        return UpdateVitalCurrent(seq, key, source.u32())
    if opcode == UPDATE_INT:
        return UpdateInt(seq, key, source.i32())
    if opcode == UPDATE_ATTRIBUTE:
        return UpdateAttribute(seq, key, source.u32(), source.u32(), source.u32())
    if opcode == UPDATE_VITAL:
        return UpdateVital(seq, key, source.u32(), source.u32(), source.u32(), source.u32())
    skill = read_skill(source)
    update = UpdateSkill(seq, key, skill.ranks, skill.training, skill.xp, skill.initial)
    update.version = skill.version
    update.last_use = skill.last_use
    return update
