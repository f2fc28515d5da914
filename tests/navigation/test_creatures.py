import pytest

from acmotion import World, find_path
from acmotion.errors import NoPathError
from tests.kit.trips import BACK_ROOM, DUNGEON, START, move_done
from tests.kit.trips import among_obstacles as at


@pytest.fixture
def world():
    return World()


def test_it_never_stops_at_a_corner_and_ends_once(world):
    creature = world.spawn(at(120, 132))
    creature.go_to(BACK_ROOM)
    motions, done = [], []
    for _ in range(600):
        done += [event for event in world.step() if event.kind == "move_done"]
        motions += [creature.motion] if motions[-1:] != [creature.motion] else []
    assert motions[-2:] == ["RunForward", "Ready"]
    assert len(motions) <= 3
    assert [(event.name, event.success) for event in done] == [("done", True)]
    assert creature.position.distance_to(BACK_ROOM) < 0.15


def test_it_can_walk_and_stop_short(world):
    creature = world.spawn(at(36, 30))
    creature.go_to(at(36, 48), distance=4, run=False)
    world.step(2)
    assert creature.motion == "WalkForward"
    assert move_done(world).success
    assert 3 < creature.position.distance_to(at(36, 48)) <= 4


def test_no_path_is_an_error_at_once_and_changes_nothing(world):
    creature = world.spawn()
    creature.go_to(START.moved(10))
    with pytest.raises(NoPathError):
        creature.go_to(DUNGEON)
    assert move_done(world).success


@pytest.mark.parametrize("order", ["stop_completely", "remove", "jump"])
def test_another_order_cancels_it(world, order):
    creature = world.spawn()
    creature.go_to(START.moved(50))
    world.step(1)
    getattr(creature, order)()
    done = [event for event in world.step(20) if event.kind == "move_done"]
    assert [(event.name, event.success) for event in done] == [("it was cancelled", False)]


def test_it_steps_round_a_row_of_creatures(world):
    others = [world.spawn(START.moved(10, north)) for north in (-1.2, 0, 1.2)]
    creature = world.spawn()
    creature.go_to(START.moved(20))
    done = move_done(world)
    assert done.success
    assert done.time < 7
    assert all(other.speed == 0 for other in others)


def test_a_doorway_that_stays_blocked_ends_the_move(world):
    world.spawn(at(137.7, 132))
    creature = world.spawn(at(148, 132))
    creature.go_to(BACK_ROOM)
    assert move_done(world, 30).name == "it is blocked"


def test_it_waits_for_a_doorway_to_clear(world):
    guard = world.spawn(at(137.7, 132))
    creature = world.spawn(at(148, 132))
    creature.go_to(BACK_ROOM)
    world.step(4)
    guard.remove()
    assert move_done(world).success


def test_it_catches_a_creature_that_goes_indoors(world):
    leader, chaser = world.spawn(at(145, 132)), world.spawn(at(150, 120))
    leader.go_to(BACK_ROOM)
    chaser.go_to(leader)
    done = [event.success for event in world.step(15) if event.kind == "move_done"]
    assert done == [True, True]
    assert chaser.position.distance_to(leader.position) <= 2


def test_a_target_that_leaves_ends_the_move(world):
    leader, chaser = world.spawn(START.moved(30)), world.spawn()
    chaser.go_to(leader)
    world.step(1)
    leader.remove()
    assert move_done(world).name == "the target has gone"


@pytest.mark.parametrize("dt", [0.05, 0.2])
def test_long_ticks_will_do(dt):
    world = World(dt=dt)
    creature = world.spawn(at(120, 132), run_rate=2)
    creature.go_to(BACK_ROOM)
    assert move_done(world).success


@pytest.mark.parametrize(("scale", "dt"), [(2, 1 / 30), (5, 1 / 30), (3, 0.2)])
@pytest.mark.parametrize("metres", [1, 2, 4, 9])
def test_a_giant_stops_as_near_as_its_stride_allows(scale, dt, metres):
    world = World(dt=dt)
    creature = world.spawn(START, scale=scale)
    creature.go_to(START.moved(0, metres))
    assert move_done(world).success
    assert creature.position.distance_to(START.moved(0, metres)) <= 0.65 * scale


def test_a_tiny_creature_finds_a_way_indoors(world):
    assert find_path(DUNGEON, DUNGEON.moved(0, 3), scale=0.2).length_m == pytest.approx(3)
    creature = world.spawn(DUNGEON, scale=0.2)
    creature.go_to(DUNGEON.moved(0, 3))
    assert move_done(world).success
    assert creature.position.distance_to(DUNGEON.moved(0, 3)) < 0.6
