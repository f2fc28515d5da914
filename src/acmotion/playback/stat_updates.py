"""Telling the updates of a player's stats that bear on how it moves from those that do not."""

from acmotion.core.messages.message import Message
from acmotion.core.messages.stats import (
    JUMP_SKILL,
    RUN_SKILL,
    UpdateAttribute,
    UpdateInt,
    UpdateSkill,
    UpdateVital,
    UpdateVitalCurrent,
)
from acmotion.core.player import stats

PROPERTIES = (
    stats.BURDEN,
    stats.CARRYING_AUGMENTATIONS,
    stats.ALL_SKILLS_AUGMENTATION,
    stats.SPECIALISED_SKILLS_AURA,
    stats.ALL_SKILLS_AURA,
    stats.ENLIGHTENMENT,
)


def is_unrelated_stat(message: Message) -> bool:
    """Such as health, or the character's age, which retail sends every few seconds."""
    match message:
        case UpdateInt():
            return message.property not in PROPERTIES
        case UpdateSkill():
            return message.skill not in (RUN_SKILL, JUMP_SKILL)
        case UpdateAttribute():
            return message.attribute not in (stats.STRENGTH, stats.QUICKNESS, stats.COORDINATION)
        case UpdateVital():
            return message.vital != stats.MAX_STAMINA
        case UpdateVitalCurrent():
            return message.vital != stats.STAMINA
    return False
