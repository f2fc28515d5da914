"""The player's attributes, skills and burden, as far as they decide how it moves.

The server never sends a finished skill value, so it is worked out here by ACE's rules. Updates can
overtake one another and the description; each stat keeps only its newest.
"""

from math import floor
from typing import Final, final

from acmotion.core.messages.description import ATTRIBUTE_NAMES, PlayerDescription
from acmotion.core.messages.enchantments import (
    PurgeEnchantments,
    RemoveEnchantments,
    UpdateEnchantments,
)
from acmotion.core.messages.message import Message
from acmotion.core.messages.stats import (
    JUMP_SKILL,
    RUN_SKILL,
    SPECIALISED,
    TRAINED,
    Attribute,
    Skill,
    UpdateAttribute,
    UpdateInt,
    UpdateSkill,
    UpdateVital,
    UpdateVitalCurrent,
)
from acmotion.core.motion.rates import Abilities, load_of, run_rate_of
from acmotion.core.player.buffs import ON_ATTRIBUTE, ON_SKILL, Buffs
from acmotion.core.space.scalars import clamp, is_finite

STRENGTH: Final = 1
QUICKNESS: Final = 3
COORDINATION: Final = 4
MAX_STAMINA: Final = 3
STAMINA: Final = 4
LEAST_ATTRIBUTE: Final = 10

# Integer properties.
BURDEN: Final = 5
CARRYING_AUGMENTATIONS: Final = 230
ALL_SKILLS_AUGMENTATION: Final = 326
SPECIALISED_SKILLS_AURA: Final = 344
ALL_SKILLS_AURA: Final = 365
ENLIGHTENMENT: Final = 390

MAX_EARLY_UPDATES: Final = 1024
MAX_STATS: Final = 8192  # this bounds the memory that a server can fill
MAX_STAT: Final = 1e6


@final
class Stats:
    def __init__(self) -> None:
        self.is_described = False
        self.early: Final[list[Message]] = []
        self.properties: dict[int, int] = {}
        self.attributes: dict[int, Attribute] = {}
        self.skills: dict[int, Skill] = {}
        self.stamina = 1
        self.buffs = Buffs([])
        self.stat_seqs: Final[dict[tuple[str, int], int]] = {}

    def receive(self, message: Message) -> bool:
        """Take in a message, and return whether it was about stats."""
        if isinstance(message, PlayerDescription):
            self._describe(message)
            return True
        is_enchantment = isinstance(
            message, (UpdateEnchantments, RemoveEnchantments, PurgeEnchantments)
        )
        is_stat = isinstance(
            message, (UpdateInt, UpdateSkill, UpdateAttribute, UpdateVital, UpdateVitalCurrent)
        )
        if not (is_stat or is_enchantment):
            return False
        if not self.is_described:
            self.early.append(message)
            del self.early[:-MAX_EARLY_UPDATES]
        elif is_stat:
            self._update_stat(message)
        else:
            self.buffs.update(message)
        return True

    def update_abilities(self, abilities: Abilities) -> bool:
        """Return whether exhaustion began or ended, after which the motion is to be reapplied."""
        was_exhausted = abilities.exhausted
        abilities.known = self.is_described
        if self.is_described:
            abilities.exhausted = self.stamina == 0
            abilities.load = self.load()
            abilities.run_rate = run_rate_of(abilities.load, self.run_skill())
            abilities.jump_skill = float(self.jump_skill())
        return abilities.exhausted != was_exhausted

    def load(self) -> float:
        augmentations = self.properties.get(CARRYING_AUGMENTATIONS, 0)
        return load_of(self.attribute(STRENGTH), self.properties.get(BURDEN, 0), augmentations)

    def run_skill(self) -> int:
        return self._skill(RUN_SKILL, self.attribute(QUICKNESS))

    def jump_skill(self) -> int:
        formula = _rounded((self.attribute(STRENGTH) + self.attribute(COORDINATION)) / 2)
        return self._skill(JUMP_SKILL, formula)

    def attribute(self, key: int) -> int:
        attribute = self.attributes.get(key)
        base = 0 if attribute is None else attribute.ranks + attribute.initial
        multiplier, addition = self.buffs.effect_on(ON_ATTRIBUTE, key)
        least = LEAST_ATTRIBUTE if base >= LEAST_ATTRIBUTE else 1
        return max(least, _rounded(base * multiplier + addition))

    def _skill(self, key: int, formula: int) -> int:
        if self.stamina == 0:
            return 0
        skill = self.skills.get(key) or Skill()
        base = formula + skill.ranks + skill.initial + self.properties.get(ALL_SKILLS_AURA, 0)
        bonus = 5 * self.properties.get(ALL_SKILLS_AUGMENTATION, 0)
        if skill.training >= TRAINED:
            base += self.properties.get(ENLIGHTENMENT, 0)
        if skill.training == SPECIALISED:
            bonus += 2 * self.properties.get(SPECIALISED_SKILLS_AURA, 0)
        multiplier, addition = self.buffs.effect_on(ON_SKILL, key)
        return _rounded(base * multiplier * self.buffs.vitae() + bonus + addition)

    def _describe(self, description: PlayerDescription) -> None:
        self.is_described = True
        self.properties = dict(description.int_properties)
        self.skills = dict(description.skills)
        self.attributes = {
            ATTRIBUTE_NAMES.index(name) + 1: value for name, value in description.attributes.items()
        }
        stamina = description.vitals.get("stamina")
        self.stamina = 1 if stamina is None else stamina.current
        self.buffs = Buffs(description.enchantments)
        self.stat_seqs.clear()
        for message in self.early:
            self.receive(message)
        self.early.clear()

    def _update_stat(self, update: Message) -> None:
        if isinstance(update, UpdateInt):
            if self._is_current("int", update.property, update.seq):
                self.properties[update.property] = update.value
        elif isinstance(update, UpdateSkill):
            if self._is_current("skill", update.skill, update.seq):
                self.skills[update.skill] = update.value()
        elif isinstance(update, UpdateAttribute):
            if self._is_current("attribute", update.attribute, update.seq):
                self.attributes[update.attribute] = update.value()
        elif isinstance(update, UpdateVital) and update.vital == MAX_STAMINA:
            self._update_stamina("vital", update.seq, update.current)
        elif isinstance(update, UpdateVitalCurrent) and update.vital == STAMINA:
            self._update_stamina("current", update.seq, update.current)

    def _update_stamina(self, kind: str, seq: int, current: int) -> None:
        if self._is_current(kind, STAMINA, seq):
            self.stamina = current

    def _is_current(self, kind: str, key: int, seq: int) -> bool:
        last = self.stat_seqs.get((kind, key))
        is_current = len(self.stat_seqs) < MAX_STATS if last is None else not _is_older(seq, last)
        if is_current:
            self.stat_seqs[kind, key] = seq
        return is_current


def _is_older(seq: int, than: int) -> bool:
    """A stat's counter has 8 bits, and wraps around."""
    return (seq - than) % 256 >= 128


def _rounded(value: float) -> int:
    """Round halves up. A stat is never negative, and a server's absurd one must not overflow."""
    return floor(clamp(value, 0.0, MAX_STAT) + 0.5) if is_finite(value) else 0
