"""Who is in a world, and which of them is the player at this client."""

from acmotion.core.motion import events
from acmotion.core.motion.rates import Abilities
from acmotion.core.world.world import LOST_LIFETIME_S
from tests.kit.positions import at
from tests.kit.worlds import new_world, spawn


def test_abilities_alone_do_not_make_a_body_local():
    world = new_world()
    player = spawn(world, at(100, 100), abilities=Abilities())
    other = spawn(world, at(104, 100))
    other.interpreter.abilities = Abilities()
    assert other.interpreter.has_abilities()
    assert (player.is_local(), other.is_local()) == (True, False)
    world.remove(player)
    assert (world.player, player.is_local()) == (None, False)


def test_a_lost_body_is_removed_unless_it_is_local_or_kept():
    world = new_world()
    nowhere = at(10, 10, block=0x7777)
    player = spawn(world, nowhere, abilities=Abilities())
    kept, _ = spawn(world, nowhere), spawn(world, nowhere)
    kept.kept_when_lost = True
    world.advance(LOST_LIFETIME_S + 1)
    assert world.in_order == [player, kept]


def test_spawning_raises_no_events_and_loses_none():
    world = new_world()
    first = spawn(world, at(100, 100))
    first.emit(events.HOOK)
    second = spawn(world, at(104, 100))
    second.emit(events.HOOK)
    raised = [(event.kind, event.object_id) for event in world.take_events()]
    assert raised == [(events.HOOK, first.id), (events.HOOK, second.id)]
