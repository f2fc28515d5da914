from math import dist

import numpy
import pytest

import acmotion
from acmotion import InputError
from acmotion.errors import MoveRefusedError
from acmotion.values.events import EventKind
from tests.kit.paths import DEMO
from tests.kit.scenarios import walk


@pytest.fixture
def world():
    return acmotion.World()


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def test_it_moves_as_the_same_scenario_does():
    world = acmotion.World(dt=0.0413)
    human = world.spawn()
    for row in acmotion.simulate(walk()).rows[::2]:
        if row["tick"] == 2:
            human.do_motion("walkforward")
        world.step()
        assert human.position.origin == pytest.approx(row["origin"], abs=1e-6)
        assert (human.stance, human.motion) == (row["style"], row["substate"])
        assert (human.animation, round(human.frame, 6)) == (int(row["animation"], 16), row["frame"])


def test_the_frame_rate_changes_nothing():
    def after_two_seconds(steps):
        world = acmotion.World()
        human = world.spawn(run_rate=2)
        human.hold_run()
        human.do_motion("WalkForward")
        for _ in range(steps):
            world.step(2 / steps)
        return human.position

    assert after_two_seconds(1) == after_two_seconds(60) == after_two_seconds(288)
    assert after_two_seconds(1).origin[1] == pytest.approx(115.5, abs=0.5)


@pytest.mark.parametrize("run", [None, True, False])
def test_move_to_arrives_and_says_so(world, run):
    human = world.spawn()
    goal = human.position.moved(east=6, north=6)
    human.move_to(goal, run=run)
    motions, events = set(), []
    for _ in range(150):
        events += world.step()
        motions.add(human.motion)
    assert [event.success for event in of_kind(events, "move_done")] == [True]
    assert human.position.distance_to(goal) <= 0.6
    assert ("RunForward" in motions) == bool(run)


def test_turning_to_a_heading_a_place_and_a_creature(world):
    human = world.spawn()
    critter = world.spawn(human.position.moved(east=-5), setup="0x02000002")
    for target, heading in [(450, 90), (human.position.moved(north=-9), 180), (critter, 270)]:
        human.turn_to(target)
        world.step(3)
        assert human.position.heading == pytest.approx(heading, abs=0.1)


def test_a_target_that_is_removed_ends_the_move(world):
    human = world.spawn()
    other = world.spawn(human.position.moved(north=30))
    human.move_to(other)
    world.step(1)
    other.remove()
    events = world.step()
    assert [event.success for event in of_kind(events, EventKind.MOVE_DONE)] == [False]
    assert [event.object_id for event in of_kind(events, EventKind.DISAPPEARED)] == [
        other.object_id
    ]
    assert world.creatures == [human]
    with pytest.raises(acmotion.AcmotionError, match="no longer in the world"):
        other.jump()


def test_any_creature_jumps_however_far_from_the_first(world):
    far = world.spawn(world.spawn().position.moved(east=-90, north=-90))
    far.jump()
    world.step(0.3)
    assert not far.on_ground and far.position.origin[2] > 101
    with pytest.raises(MoveRefusedError, match="a jump was refused: it is in the air"):
        far.jump()
    assert of_kind(world.step(2), "landed") and far.on_ground


def test_an_action_reports_its_hooks_and_its_end(world):
    human = world.spawn()
    human.do_motion("HandCombat")
    human.do_motion("AttackHigh1")
    events = {event.name: event for event in world.step(2)}
    assert events["Attack"].kind == "hook"
    assert events["AttackHigh1"].time == pytest.approx(0.4 + 0.6, abs=0.04)


def test_blended_poses_move_between_ticks_and_committed_ones_do_not(world):
    human = world.spawn()
    human.do_motion("WalkForward", speed=1.5)
    world.step(1)
    committed, blended = human.part_poses(), human.part_poses(blended=True)
    before = human.blended_position
    world.step(0.01)
    assert [part.model_id for part in committed] == list(range(0x01000001, 0x01000007))
    assert human.part_poses() == committed
    assert 0 < dist(blended[0].origin, human.part_poses(blended=True)[0].origin) < 0.1
    assert before.origin[1] < human.blended_position.origin[1] < human.position.origin[1]


def test_a_thing_without_a_motion_table_is_an_obstacle(world):
    human = world.spawn()
    pillar = world.spawn(human.position.moved(north=3), setup=0x02000020)
    human.do_motion("WalkForward")
    world.step(3)
    assert pillar.motion is None and human.position.origin[1] < 103


def test_a_messages_position_says_how_to_become_a_place():
    messages = (record.message for record in acmotion.read_messages(DEMO))
    sent = next(each.position for each in messages if each.type == "update_position")
    with pytest.raises(InputError, match=r"give acmotion\.Position\(sent\.cell"):
        acmotion.World().spawn(sent)
    place = acmotion.Position(sent.cell, sent.origin, sent.heading())
    assert acmotion.World().spawn(place).position.distance_to(place) < 0.1


def test_arguments_of_the_wrong_type():
    creature = acmotion.World().spawn()
    with pytest.raises(InputError, match="a place is"):
        creature.move_to((1, 2))
    with pytest.raises(InputError, match="extent must be from 0 to 1, not '1'"):
        creature.jump("1")


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda world: world.spawn("0x7D64000D [31 105 12]"), "no cell 0x7D64000D"),
        (lambda world: world.spawn("0x01F0010A [9 -60 0]"), "no room"),
        (lambda world: world.spawn(setup=0x02000099), "no setup"),
        (lambda world: world.spawn(scale=0), "scale must be"),
        (lambda world: world.spawn().do_motion("Wvae"), "did you mean 'Wave'"),
        (lambda world: world.step(-1), "seconds must be"),
        (lambda world: world.step(float("nan")), "seconds must be"),
    ],
)
def test_bad_arguments(world, act, cause):
    with pytest.raises(acmotion.InputError, match=cause):
        act(world)
    assert world.step() == []


def test_positions_are_a_row_for_each_creature_that_numpy_does_not_copy(world):
    assert numpy.asarray(world.positions()).shape == (0, 7)
    walker, gone, _ = (world.spawn(f"0xA9B40025 [{x} 100 100.005]") for x in (100, 104, 108))
    walker.do_motion("WalkForward")
    walker.do_motion("TurnRight")
    gone.remove()
    world.step(1)
    positions = world.positions()
    expected = [[*c.position.world_coordinates, *c.position.rotation] for c in world.creatures]
    world.step(1)
    assert len(expected) == 2
    assert numpy.asarray(positions).tolist() == positions.tolist() == expected
    assert numpy.shares_memory(numpy.asarray(positions), numpy.asarray(positions))
