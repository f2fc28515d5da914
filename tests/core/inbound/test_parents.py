"""Objects that are held, and objects that are picked up."""

import math

import pytest

from acmotion.core.body.family import MAX_GENERATIONS
from acmotion.core.content.flags import DEFAULT_STATE, HIDDEN, NO_DRAW
from acmotion.core.inbound.inbound import APPLIED, HELD, STALE
from acmotion.core.messages.objects import DeleteObject, ParentEvent, PickupEvent, SetState
from acmotion.core.messages.physics import Attachment
from acmotion.core.messages.updates import UpdatePosition
from tests.core.inbound.fed_world import ITEM, NPC, creation, motion
from tests.kit.positions import at

HAND = 1


def wield(child=ITEM, parent=NPC, location=HAND, position_seq=1, **options):
    return ParentEvent(parent, child, location, position_seq=position_seq, **options)


@pytest.fixture
def pair(feed):
    parent, child = feed.add(), feed.add(ITEM, at(60, 60))
    assert feed.send(wield()) == APPLIED
    return parent, child


def test_a_child_follows_the_holding_part_and_is_no_obstacle(feed, pair):
    parent, child = pair
    holding = parent.setup.holdings[HAND]
    feed.send(motion("RunForward", 1))
    for _ in range(200):
        feed.tick()
        held = parent.part_frame(holding.part).compose(holding.frame)
        assert (child.cell, child.origin, child.rotation) == (
            parent.cell,
            held.origin,
            held.rotation,
        )
    assert parent.origin[1] > 124


def test_a_child_gets_no_quanta_of_its_own(feed, pair):
    _, child = pair
    before = child.sequence.playhead
    feed.tick(7)
    assert (child.sequence.playhead, child.active) == (before, False)


def test_a_child_goes_with_a_teleported_parent(feed, pair):
    parent, child = pair
    feed.send(UpdatePosition(NPC, at(20, 20, block=0xA9B3), position_seq=1, teleport_seq=1))
    assert child.cell == parent.cell == 0xA9B30001
    assert math.dist(child.origin, parent.origin) < 2


def test_a_parent_event_passes_the_parents_gate_and_the_childs_position_stamp(feed):
    parent, child = feed.add(instance_seq=3), feed.add(ITEM, at(60, 60), position_seq=1)
    assert feed.send(wield(parent_instance_seq=0, position_seq=2)) == STALE
    assert feed.send(wield(parent_instance_seq=3, position_seq=1)) == STALE
    assert child.parent is None
    assert feed.send(wield(parent_instance_seq=3, position_seq=2)) == APPLIED
    assert child.parent is parent


@pytest.mark.parametrize("order", [(NPC, ITEM), (ITEM, NPC)])
def test_a_parent_event_waits_for_both_objects(feed, order):
    assert feed.send(wield()) == HELD
    for id in order:
        feed.add(id)
    assert feed.world.bodies[ITEM].parent is feed.world.bodies[NPC]


def test_a_description_waits_for_the_parent_that_it_names(feed):
    assert feed.send(creation(ITEM, None, parent=Attachment(NPC, HAND))) == HELD
    assert not feed.world.bodies
    parent = feed.add()
    assert parent.children == [feed.world.bodies[ITEM]]
    assert parent.children[0].cell == parent.cell


def test_a_description_attaches_the_children_that_it_lists(feed):
    child = feed.add(ITEM, at(60, 60))
    parent = feed.add(children=[Attachment(ITEM, HAND), Attachment(0x1234, HAND)])
    assert parent.children == [child]
    assert math.dist(child.origin, parent.origin) < 2


def test_a_second_description_with_a_parent_is_a_parent_event(feed):
    parent, child = feed.add(), feed.add(ITEM, at(60, 60))
    feed.send(creation(ITEM, None, parent=Attachment(NPC, HAND), position_seq=1))
    assert child.parent is parent


def test_attaching_fails_where_the_parent_has_no_such_holding_location(feed):
    feed.add()
    child = feed.add(ITEM, at(60, 60))
    feed.send(wield(location=99))
    assert (child.parent, child.in_cell, child.origin[:2]) == (None, True, (60, 60))


def test_a_child_can_change_hands(feed, pair):
    first, child = pair
    second = feed.add(7, at(30, 30))
    feed.send(wield(parent=7, position_seq=2))
    assert (first.children, second.children) == (None, [child])


def test_a_position_update_detaches_and_places_a_child(feed, pair):
    parent, child = pair
    feed.send(UpdatePosition(ITEM, at(103, 100), position_seq=2))
    assert (parent.children, child.parent, child.origin[:2]) == (None, None, (103, 100))
    assert child.is_grounded()


def test_after_a_pickup_the_next_position_is_a_teleport(feed, pair):
    parent, child = pair
    assert feed.send(PickupEvent(ITEM, position_seq=1)) == STALE
    assert feed.send(PickupEvent(ITEM, position_seq=2)) == APPLIED
    assert (parent.children, child.cell, child.in_cell) == (None, 0, False)
    feed.world.advance(60.0)  # it is not lost, so it does not expire
    feed.send(UpdatePosition(ITEM, at(103, 100), contact=False, position_seq=3))
    assert (child.in_cell, child.origin[:2]) == (True, (103, 100))


def test_children_outlive_their_parent(feed, pair):
    _, child = pair
    feed.send(DeleteObject(NPC))
    assert (feed.world.in_order, child.parent, child.in_cell) == ([child], None, False)


def test_a_deleted_child_leaves_its_parent(feed, pair):
    feed.send(DeleteObject(ITEM))
    assert pair[0].children is None


def test_children_are_not_drawn_while_their_parent_is_hidden(feed, pair):
    feed.send(SetState(NPC, DEFAULT_STATE | HIDDEN, state_seq=1))
    assert pair[1].state & NO_DRAW
    feed.send(SetState(NPC, DEFAULT_STATE, state_seq=2))
    assert not pair[1].state & NO_DRAW


def test_nothing_can_hold_itself_or_its_own_holder(feed, pair):
    feed.send(wield(NPC, ITEM))
    feed.send(wield(NPC, NPC, position_seq=2))
    assert (pair[0].parent, pair[0].in_cell) == (None, True)


def test_a_description_that_names_itself_as_parent_hangs_from_nothing(feed):
    feed.add()
    assert feed.add(parent=Attachment(NPC, HAND), instance_seq=1).parent is None


def test_a_long_chain_of_held_descriptions_neither_overflows_nor_nests_without_limit(feed):
    for id in range(2, 1500):
        feed.send(creation(id, None, parent=Attachment(id - 1, HAND)))
    body = feed.add(1)
    generations = 0
    while body.children:
        body = body.children[0]
        generations += 1
    assert generations == MAX_GENERATIONS
