"""player_description: all of a character's stats at once (docs/spec/messages.md §6.1)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.enchantments import Enchantment, read_enchantments
from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import GameEvent
from acmotion.core.messages.stats import Attribute, Skill, Vital, read_skill

PLAYER_DESCRIPTION: Final = 0x0013
ATTRIBUTE_NAMES: Final = ["strength", "endurance", "quickness", "coordination", "focus", "self"]
VITAL_NAMES: Final = ["health", "stamina", "mana"]

_INT_TABLE: Final = 0x01
_STRING_TABLE: Final = 0x10
# The tables after the first come in this order. Each flag maps to the size of one value.
_OTHER_TABLES: Final = {0x80: 8, 0x02: 4, 0x04: 8, _STRING_TABLE: 0, 0x08: 4, 0x40: 4, 0x20: 32}
_ATTRIBUTES: Final = 0x001
_SKILLS: Final = 0x002
_SPELL_BOOK: Final = 0x100
_ENCHANTMENTS: Final = 0x200
_FIRST_VITAL: Final = 0x40
_MULTIPLYING: Final = 0x1
_ADDING: Final = 0x2
_VITAE: Final = 0x4
_COOLDOWNS: Final = 0x8
_ENCHANTMENT_LISTS: Final = [_MULTIPLYING, _ADDING, _COOLDOWNS, _VITAE]


@final
class PlayerDescription(GameEvent):
    type: ClassVar[Literal["player_description"]] = "player_description"
    FIELDS: ClassVar[str] = (
        "object_id event_seq int_properties attributes vitals skills enchantments"
    )

    def __init__(
        self,
        object_id: int,
        event_seq: int = 1,
        int_properties: dict[int, int] | None = None,
        attributes: dict[str, Attribute] | None = None,
        vitals: dict[str, Vital] | None = None,
        skills: dict[int, Skill] | None = None,
        enchantments: list[Enchantment] | None = None,
    ) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.int_properties: dict[int, int] = int_properties or {}
        self.attributes: dict[str, Attribute] = attributes or {}
        self.vitals: dict[str, Vital] = vitals or {}
        self.skills: dict[int, Skill] = skills or {}
        self.enchantments: list[Enchantment] = enchantments or []
        self.table_flags = 0
        self.weenie_type = 10  # a creature
        self.int_buckets = 64
        self.other_tables = b""
        self.stat_flags = _ATTRIBUTES | _SKILLS
        self.has_health = 1
        self.skill_buckets = 32
        self.spell_book = b""
        self.list_sizes: dict[int, int] = {}  # how `enchantments` divides into the wire's lists
        self.options_and_inventory = b""

    def write(self, out: Writer) -> None:
        self.write_head(out, PLAYER_DESCRIPTION)
        self._write_properties(out)
        flags = self.stat_flags | (_ENCHANTMENTS if self.enchantments else 0)
        out.u32(flags)
        out.u32(self.has_health)
        if flags & _ATTRIBUTES:
            self._write_attributes(out)
        if flags & _SKILLS:
            out.u16(len(self.skills))
            out.u16(self.skill_buckets)
            for key, skill in self.skills.items():
                out.u32(key)
                skill.write(out)
        out.raw(self.spell_book)
        if flags & _ENCHANTMENTS:
            self._write_enchantments(out)
        out.raw(self.options_and_inventory)

    def _write_properties(self, out: Writer) -> None:
        flags = self.table_flags | (_INT_TABLE if self.int_properties else 0)
        out.u32(flags)
        out.u32(self.weenie_type)
        if flags & _INT_TABLE:
            out.u16(len(self.int_properties))
            out.u16(self.int_buckets)
            for key, value in self.int_properties.items():
                out.u32(key)
                out.i32(value)
        out.raw(self.other_tables)

    def _write_attributes(self, out: Writer) -> None:
        mask = 0
        values = Writer()
        for index, name in enumerate(ATTRIBUTE_NAMES):
            if name in self.attributes:
                mask |= 1 << index
                self.attributes[name].write(values)
        for index, name in enumerate(VITAL_NAMES):
            if name in self.vitals:
                mask |= _FIRST_VITAL << index
                self.vitals[name].write(values)
        out.u32(mask)
        out.raw(values.finish())

    def _write_enchantments(self, out: Writer) -> None:
        sizes = self.list_sizes
        if sum(sizes.values()) != len(self.enchantments):
            # One list will do, since each enchantment's flags say what it does.
            sizes = {_ADDING: len(self.enchantments)}
        out.u32(sum(sizes))
        start = 0
        for flag, size in sizes.items():
            if flag != _VITAE:
                out.u32(size)
            for enchantment in self.enchantments[start : start + size]:
                enchantment.write(out)
            start += size


def read_player_description(source: Reader, object_id: int, event_seq: int) -> PlayerDescription:
    player = PlayerDescription(object_id, event_seq)
    _read_properties(source, player)
    flags = player.stat_flags = source.u32()
    player.has_health = source.u32()
    if flags & _ATTRIBUTES:
        _read_attributes(source, player)
    if flags & _SKILLS:
        count = source.u16()
        player.skill_buckets = source.u16()
        for _ in range(count):
            key = source.u32()
            player.skills[key] = read_skill(source)
    if flags & _SPELL_BOOK:
        player.spell_book = _take_table(source, 4)
    mask = source.u32() if flags & _ENCHANTMENTS else 0
    for flag in _ENCHANTMENT_LISTS:
        if mask & flag:
            enchantments = read_enchantments(source, flag != _VITAE)
            player.enchantments.extend(enchantments)
            player.list_sizes[flag] = len(enchantments)
    player.options_and_inventory = source.rest()
    return player


def _read_properties(source: Reader, player: PlayerDescription) -> None:
    flags = player.table_flags = source.u32()
    player.weenie_type = source.u32()
    if flags & _INT_TABLE:
        count = source.u16()
        player.int_buckets = source.u16()
        for _ in range(count):
            key = source.u32()
            player.int_properties[key] = source.i32()
    for flag, value_size in _OTHER_TABLES.items():
        if flags & flag:
            player.other_tables += _take_table(source, value_size)


def _read_attributes(source: Reader, player: PlayerDescription) -> None:
    mask = source.u32()
    for index, name in enumerate(ATTRIBUTE_NAMES):
        if mask & 1 << index:
            player.attributes[name] = Attribute(source.u32(), source.u32(), source.u32())
    for index, name in enumerate(VITAL_NAMES):
        if mask & _FIRST_VITAL << index:
            player.vitals[name] = Vital(source.u32(), source.u32(), source.u32(), source.u32())


def _take_table(source: Reader, value_size: int) -> bytes:
    """A whole table, whose values are strings if they have no fixed size."""
    start = source.offset
    count = source.u16()
    source.skip(2)
    for _ in range(count):
        source.skip(4 + value_size)
        if value_size == 0:
            source.string()
    return source.since(start)
