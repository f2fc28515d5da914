"""The enchantments on the player, and what they do to an attribute or a skill."""

from typing import Final, final

from acmotion.core.messages.enchantments import (
    Enchantment,
    PurgeEnchantments,
    RemoveEnchantments,
    UpdateEnchantments,
)
from acmotion.core.messages.message import Message
from acmotion.core.space.scalars import is_finite

# An enchantment's flags.
ON_ATTRIBUTE: Final = 0x1
ON_SKILL: Final = 0x10
ONE_STAT: Final = 0x1000
EVERY_STAT: Final = 0x2000
MULTIPLIES: Final = 0x4000
ADDS: Final = 0x8000
VITAE: Final = 0x800000
BENEFICIAL: Final = 0x2000000

MAX_SPELLS: Final = 8192  # this bounds the memory that a server can fill


@final
class Buffs:
    def __init__(self, enchantments: list[Enchantment]) -> None:
        # The key of both dictionaries is made from the spell and its layer.
        self.active: Final[dict[int, Enchantment]] = {}
        self.event_seqs: Final[dict[int, int]] = {}
        for enchantment in enchantments:
            self._enchant(enchantment, 0)

    def update(self, event: Message) -> None:
        """Apply an event, except to a spell that a later event has already changed."""
        if isinstance(event, UpdateEnchantments):
            for enchantment in event.enchantments:
                self._enchant(enchantment, event.event_seq)
        elif isinstance(event, RemoveEnchantments):
            for spell in event.enchantments:
                self._dispel(_key(spell.spell_id, spell.layer), event.event_seq)
        elif isinstance(event, PurgeEnchantments):
            spared = VITAE | BENEFICIAL if event.harmful_only else VITAE
            for key, enchantment in list(self.active.items()):
                if not enchantment.mod_flags & spared:
                    self._dispel(key, event.event_seq)

    def effect_on(self, kind: int, stat: int) -> tuple[float, int]:
        """What a stat is multiplied by and what is added: the strongest spell of each category."""
        strongest: dict[int, Enchantment] = {}
        for each in self.active.values():
            rival = strongest.get(each.category)
            if _applies(each, kind, stat) and (
                rival is None or (each.power, each.start_time) > (rival.power, rival.start_time)
            ):
                strongest[each.category] = each
        multiplier = 1.0
        addition = 0
        for each in strongest.values():
            if each.mod_flags & MULTIPLIES:
                multiplier *= each.mod_value
            elif each.mod_flags & ADDS:
                addition += int(each.mod_value)
        return multiplier, addition

    def vitae(self) -> float:
        """The penalty for dying, as a factor on every skill."""
        for enchantment in self.active.values():
            if enchantment.mod_flags & VITAE:
                return enchantment.mod_value
        return 1.0

    def _enchant(self, enchantment: Enchantment, event_seq: int) -> None:
        key = _key(enchantment.spell_id, enchantment.layer)
        if is_finite(enchantment.mod_value) and self._take_seq(key, event_seq):
            self.active[key] = enchantment

    def _dispel(self, key: int, event_seq: int) -> None:
        if self._take_seq(key, event_seq):
            self.active.pop(key, None)

    def _take_seq(self, key: int, event_seq: int) -> bool:
        last = self.event_seqs.get(key)
        is_current = len(self.event_seqs) < MAX_SPELLS if last is None else event_seq >= last
        if is_current:
            self.event_seqs[key] = event_seq
        return is_current


def _key(spell_id: int, layer: int) -> int:
    return spell_id << 16 | layer


def _applies(enchantment: Enchantment, kind: int, stat: int) -> bool:
    flags = enchantment.mod_flags
    if flags & VITAE or not flags & kind:
        return False
    return (flags & ONE_STAT != 0 and enchantment.mod_key == stat) or (
        flags & EVERY_STAT != 0 and enchantment.mod_key == 0
    )
