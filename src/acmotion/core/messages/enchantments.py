"""Spells on the player, and the events that add and remove them (docs/spec/messages.md §6)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer, flag_if
from acmotion.core.messages.message import GameEvent, Structure

UPDATE_ONE: Final = 0x02C2
REMOVE_ONE: Final = 0x02C3
UPDATE_MANY: Final = 0x02C4
REMOVE_MANY: Final = 0x02C5
PURGE_ALL: Final = 0x02C6
DISPEL_ONE: Final = 0x02C7
DISPEL_MANY: Final = 0x02C8
PURGE_HARMFUL: Final = 0x0312

_SMALLEST_ENCHANTMENT_BYTES: Final = 60
_DECAY_BYTES: Final = 16
_NO_DECAY: Final = bytes(_DECAY_BYTES)


@final
class Enchantment(Structure):
    FIELDS: ClassVar[str] = (
        "spell_id layer category power start_time duration caster_id mod_flags mod_key mod_value "
        "spell_set"
    )

    def __init__(
        self,
        spell_id: int,
        layer: int = 1,
        category: int = 0,
        power: int = 0,
        start_time: float = 0.0,
        duration: float = -1.0,
        caster_id: int = 0,
        mod_flags: int = 0,
        mod_key: int = 0,
        mod_value: float = 0.0,
        spell_set: int | None = None,
    ) -> None:
        self.spell_id = spell_id
        self.layer = layer
        self.category = category
        self.power = power
        self.start_time = start_time
        self.duration = duration
        self.caster_id = caster_id
        self.mod_flags = mod_flags
        self.mod_key = mod_key
        self.mod_value = mod_value
        self.spell_set = spell_set
        self.decay = _NO_DECAY

    def write(self, out: Writer) -> None:
        out.u16(self.spell_id)
        out.u16(self.layer)
        out.u16(self.category)
        out.u16(flag_if(self.spell_set, 1))
        out.u32(self.power)
        out.f64(self.start_time)
        out.f64(self.duration)
        out.u32(self.caster_id)
        out.raw(self.decay)
        out.u32(self.mod_flags)
        out.u32(self.mod_key)
        out.f32(self.mod_value)
        out.maybe_u32(self.spell_set)


@final
class SpellLayer(Structure):
    FIELDS: ClassVar[str] = "spell_id layer"

    def __init__(self, spell_id: int, layer: int = 1) -> None:
        self.spell_id = spell_id
        self.layer = layer


@final
class UpdateEnchantments(GameEvent):
    type: ClassVar[Literal["update_enchantments"]] = "update_enchantments"
    FIELDS: ClassVar[str] = "object_id event_seq enchantments"

    def __init__(self, object_id: int, event_seq: int, enchantments: list[Enchantment]) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.enchantments = enchantments
        self.as_list = False  # When set, even a single enchantment is written as a list.

    def write(self, out: Writer) -> None:
        if self.as_list or len(self.enchantments) != 1:
            self.write_head(out, UPDATE_MANY)
            out.u32(len(self.enchantments))
        else:
            self.write_head(out, UPDATE_ONE)
        for enchantment in self.enchantments:
            enchantment.write(out)


@final
class RemoveEnchantments(GameEvent):
    type: ClassVar[Literal["remove_enchantments"]] = "remove_enchantments"
    FIELDS: ClassVar[str] = "object_id event_seq enchantments"

    def __init__(self, object_id: int, event_seq: int, enchantments: list[SpellLayer]) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.enchantments = enchantments
        self.as_list = False
        self.dispelled = False

    def write(self, out: Writer) -> None:
        if self.as_list or len(self.enchantments) != 1:
            self.write_head(out, DISPEL_MANY if self.dispelled else REMOVE_MANY)
            out.u32(len(self.enchantments))
        else:
            self.write_head(out, DISPEL_ONE if self.dispelled else REMOVE_ONE)
        for spell in self.enchantments:
            out.u16(spell.spell_id)
            out.u16(spell.layer)


@final
class PurgeEnchantments(GameEvent):
    type: ClassVar[Literal["purge_enchantments"]] = "purge_enchantments"
    FIELDS: ClassVar[str] = "object_id event_seq harmful_only"

    def __init__(self, object_id: int, event_seq: int = 0, harmful_only: bool = False) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.harmful_only = harmful_only

    def write(self, out: Writer) -> None:
        self.write_head(out, PURGE_HARMFUL if self.harmful_only else PURGE_ALL)


def read_enchantments(source: Reader, as_list: bool) -> list[Enchantment]:
    count = source.count(_SMALLEST_ENCHANTMENT_BYTES) if as_list else 1
    return [_read_enchantment(source) for _ in range(count)]


def read_enchantment_event(
    source: Reader, object_id: int, event_seq: int, event_type: int
) -> GameEvent:
    if event_type in (PURGE_ALL, PURGE_HARMFUL):
        return PurgeEnchantments(object_id, event_seq, event_type == PURGE_HARMFUL)
    as_list = event_type in (UPDATE_MANY, REMOVE_MANY, DISPEL_MANY)
    if event_type in (UPDATE_ONE, UPDATE_MANY):
        update = UpdateEnchantments(object_id, event_seq, read_enchantments(source, as_list))
        update.as_list = as_list
        return update
    count = source.count(4) if as_list else 1
    spells = [SpellLayer(source.u16(), source.u16()) for _ in range(count)]
    removal = RemoveEnchantments(object_id, event_seq, spells)
    removal.as_list = as_list
    removal.dispelled = event_type in (DISPEL_ONE, DISPEL_MANY)
    return removal


def _read_enchantment(source: Reader) -> Enchantment:
    enchantment = Enchantment(source.u16(), source.u16(), source.u16())
    has_set = source.u16()
    enchantment.power = source.u32()
    enchantment.start_time = source.f64()
    enchantment.duration = source.f64()
    enchantment.caster_id = source.u32()
    enchantment.decay = source.take(_DECAY_BYTES)
    enchantment.mod_flags = source.u32()
    enchantment.mod_key = source.u32()
    enchantment.mod_value = source.f32()
    enchantment.spell_set = source.u32() if has_set else None
    return enchantment
