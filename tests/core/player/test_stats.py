"""From stat messages to run and jump skills: docs/spec/messages.md, sections 6.2 and 6.3."""

import math

import pytest

from acmotion.core.messages.actions import LoginComplete
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.enchantments import (
    Enchantment,
    PurgeEnchantments,
    RemoveEnchantments,
    SpellLayer,
    UpdateEnchantments,
)
from acmotion.core.messages.stats import (
    Attribute,
    Skill,
    UpdateAttribute,
    UpdateInt,
    UpdateSkill,
    UpdateVital,
    UpdateVitalCurrent,
    Vital,
)
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.stats import Stats

RUN, JUMP, STRENGTH, QUICKNESS, BURDEN = 24, 22, 1, 3, 5
ADD_SKILL, SCALE_SKILL, ADD_ALL_SKILLS = 0x9010, 0x5010, 0xA010
ADD_ATTRIBUTE, SCALE_ATTRIBUTE = 0x9001, 0x5001
BENEFICIAL = 0x2000000
VITAE = Enchantment(666, mod_flags=0x806010, mod_value=0.75)


def spell(id, flags, key, value, **more):
    more.setdefault("category", id)
    return Enchantment(id, mod_flags=flags, mod_key=key, mod_value=float(value), **more)


def description(*spells, properties=None, training=2, quickness=100):
    """Run is 200 and Jump is 300, before any spells."""
    return PlayerDescription(
        1,
        int_properties=properties,
        attributes={
            "strength": Attribute(60, 40),
            "quickness": Attribute(0, quickness),
            "coordination": Attribute(1, 50),
        },
        vitals={"stamina": Vital(current=50)},
        skills={RUN: Skill(90, training, 0, 10), JUMP: Skill(224, 2)},
        enchantments=list(spells),
    )


def after(*messages):
    stats = Stats()
    for message in messages:
        assert stats.receive(message)
    return stats


def abilities_after(*messages):
    abilities = Abilities()
    after(*messages).update_abilities(abilities)
    return abilities


def test_run_adds_quickness_and_jump_rounds_half_of_strength_and_coordination_up():
    abilities = abilities_after(description())
    assert (abilities.run_rate, abilities.jump_skill, abilities.known) == (2.375, 300, True)


def test_nothing_is_known_before_the_description():
    assert not abilities_after(UpdateInt(1, BURDEN, 10)).known


def test_other_messages_are_left_alone():
    assert not Stats().receive(LoginComplete())


@pytest.mark.parametrize(
    ("spells", "run"),
    [
        ([spell(1, ADD_SKILL, RUN, 35.9)], 235),
        ([spell(1, ADD_SKILL, RUN, -35.9)], 165),
        ([spell(1, ADD_SKILL, RUN, -500)], 0),
        ([spell(1, ADD_SKILL, JUMP, 35)], 200),
        ([spell(1, ADD_SKILL, QUICKNESS, 35)], 200),
        ([spell(1, ADD_ALL_SKILLS, 0, 7)], 207),
        ([spell(1, ADD_ALL_SKILLS, RUN, 7)], 200),
        ([spell(1, ADD_ATTRIBUTE, QUICKNESS, 40)], 240),
        ([spell(1, SCALE_SKILL, RUN, 1.0625)], 213),
        ([spell(1, ADD_SKILL, RUN, 10), spell(2, SCALE_SKILL, RUN, 1.5)], 310),
        ([spell(1, SCALE_ATTRIBUTE, QUICKNESS, 1.5), spell(2, SCALE_SKILL, RUN, 2)], 500),
        ([spell(1, ADD_SKILL, RUN, 10), spell(2, ADD_SKILL, RUN, 20)], 230),
        ([VITAE], 150),
        ([VITAE, spell(1, ADD_SKILL, RUN, 40)], 190),
        ([VITAE, spell(1, SCALE_SKILL, RUN, 2, category=0)], 300),
        ([spell(1, ADD_SKILL, RUN, math.nan), spell(2, SCALE_SKILL, RUN, math.inf)], 200),
    ],
)
def test_enchantments_multiply_and_then_add(spells, run):
    assert after(description(*spells)).run_skill() == run


@pytest.mark.parametrize("order", [1, -1])
def test_within_a_category_the_highest_power_counts_and_then_the_latest(order):
    rivals = [
        spell(1, ADD_SKILL, RUN, 50, category=9, power=1, start_time=0.0),
        spell(2, ADD_SKILL, RUN, 30, category=9, power=2, start_time=-9.0),
        spell(3, ADD_SKILL, RUN, 20, category=9, power=2, start_time=-5.0),
    ]
    assert after(description(*rivals[::order])).run_skill() == 220


@pytest.mark.parametrize(("quickness", "least"), [(100, 10), (10, 10), (9, 1)])
def test_a_curse_leaves_an_attribute_at_ten_or_one(quickness, least):
    curse = spell(1, ADD_ATTRIBUTE, QUICKNESS, -500)
    assert after(description(curse, quickness=quickness)).attribute(QUICKNESS) == least


@pytest.mark.parametrize(("training", "run"), [(1, 153 + 5), (2, 159 + 5), (3, 159 + 5 + 6)])
def test_augmentations_depend_on_training_and_only_some_escape_vitae(training, run):
    properties = {365: 4, 390: 8, 326: 1, 344: 3}
    assert after(description(VITAE, properties=properties, training=training)).run_skill() == run


def test_load_is_burden_over_what_the_buffed_strength_and_augmentations_carry():
    burdened = description(properties={BURDEN: 22500})
    abilities = abilities_after(burdened)
    assert (abilities.load, abilities.run_rate) == (1.5, 1.6875)
    assert after(burdened, UpdateInt(1, 230, 5)).load() == 0.75
    stronger = UpdateEnchantments(1, 2, [spell(1, ADD_ATTRIBUTE, STRENGTH, 50)])
    assert after(burdened, stronger).load() == 1.0


def test_without_stamina_skills_are_zero_and_each_change_is_announced():
    stats, abilities = after(description()), Abilities()
    seen = []
    for update in (
        UpdateVitalCurrent(1, 2, 0),  # health
        UpdateVitalCurrent(1, 4, 0),
        UpdateVitalCurrent(2, 4, 0),
        UpdateVital(1, 3, current=5),
    ):
        stats.receive(update)
        seen.append((stats.update_abilities(abilities), abilities.run_rate, abilities.jump_skill))
    assert seen == [(False, 2.375, 300), (True, 1, 0), (False, 1, 0), (True, 2.375, 300)]


def test_updates_that_overtake_the_description_wait_for_it():
    buff = UpdateEnchantments(1, 2, [spell(1, ADD_SKILL, RUN, 7)])
    early = [UpdateAttribute(1, QUICKNESS, 20, 100), buff]
    assert after(*early, description()).run_skill() == 227


@pytest.mark.parametrize(
    ("first", "second", "run"), [(5, 4, 101), (5, 6, 102), (255, 0, 102), (0, 255, 101)]
)
def test_an_older_update_of_a_stat_is_dropped_across_the_wrap(first, second, run):
    updates = [UpdateSkill(first, RUN, 1), UpdateSkill(second, RUN, 2)]
    assert after(description(), *updates).run_skill() == run


def test_each_stat_has_its_own_counter():
    updates = [UpdateSkill(9, JUMP, 1), UpdateInt(9, RUN, 1), UpdateSkill(1, RUN, 5)]
    assert after(description(), *updates).run_skill() == 105


def test_a_spell_replaces_or_is_removed_by_its_id_and_layer():
    stats = after(description(spell(1, ADD_SKILL, RUN, 10)))
    stats.receive(UpdateEnchantments(1, 2, [spell(1, ADD_SKILL, RUN, 3)]))
    stats.receive(RemoveEnchantments(1, 3, [SpellLayer(1, 2)]))
    assert stats.run_skill() == 203
    stats.receive(RemoveEnchantments(1, 4, [SpellLayer(1, 1)]))
    assert stats.run_skill() == 200


def test_a_spell_that_arrives_after_its_own_removal_stays_removed():
    late = UpdateEnchantments(1, 2, [spell(1, ADD_SKILL, RUN, 10)])
    assert after(description(), RemoveEnchantments(1, 3, [SpellLayer(1)]), late).run_skill() == 200


@pytest.mark.parametrize(("harmful_only", "run"), [(True, 160), (False, 150)])
def test_a_purge_spares_vitae_and_may_spare_what_is_beneficial(harmful_only, run):
    spells = [VITAE, spell(1, ADD_SKILL | BENEFICIAL, RUN, 10), spell(2, ADD_SKILL, RUN, -30)]
    assert after(description(*spells), PurgeEnchantments(1, 2, harmful_only)).run_skill() == run
