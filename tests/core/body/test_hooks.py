"""The three animation hooks that change a body."""

import pytest

from acmotion.core.body.hooks import run_hook
from acmotion.core.content import animation
from acmotion.core.content.animation import BOTH_WAYS, Animation, Hook, Keyframe
from acmotion.core.content.flags import ETHEREAL, STATIC
from tests.kit.positions import at, floats
from tests.kit.server_updates import DT, order, standing
from tests.kit.shapes import BuiltContent, box, shape
from tests.kit.worlds import PILLAR, WALL, near, new_world, prop, put, tick

DOORWAY = at(108, 108, 100)
OPEN = Hook(animation.ETHEREAL_HOOK, BOTH_WAYS, [1.0])
CLOSE = Hook(animation.ETHEREAL_HOOK, BOTH_WAYS, [0.0])


def playing(kind, *payload):
    """A floating object whose own animation has a hook on its first frame."""
    hook = Hook(kind, BOTH_WAYS, list(floats(payload)))
    clip = Animation(0x03001000, [Keyframe([], [hook]), *[Keyframe([], [])] * 200])
    world = new_world(BuiltContent(animations=[clip]))
    setup = shape(spheres=[(0, 0, 0.5, 0.5)], default_animation=clip.id)
    return world, put(world, at(108, 108, 110), setup, state=0)


def test_an_omega_hook_spins_the_body_from_the_next_quantum():
    world, body = playing(animation.SET_OMEGA_HOOK, 0, 0, -1.5)
    tick(world, 1, DT)
    assert (body.omega, body.heading()) == ((0, 0, -1.5), 0)
    tick(world, 10, DT)
    assert body.heading() == near(34.3775)


def test_a_scale_hook_without_a_duration_applies_at_once_and_to_collisions():
    world, body = playing(animation.SCALE_HOOK, 4, 0)
    assert put(world, at(110, 108, 111), state=0, slide=False).in_cell
    tick(world, 1, DT)
    assert body.scale == 4
    assert not put(world, at(106, 108, 111), slide=False).in_cell


def test_a_timed_scale_hook_is_linear_in_quantum_end_times():
    world, body = playing(animation.SCALE_HOOK, 3, 1)
    world.advance(0.7)  # the hook fires in the first of four quanta, which ends at 0.2
    assert body.scale == near(2)
    world.advance(1.3)
    assert (body.scale, body.growth) == (3, None)


@pytest.mark.parametrize("setup", [WALL, PILLAR], ids=["tree", "cylinder"])
def test_a_door_never_closes_on_a_body_but_does_as_soon_as_it_has_left(world, setup):
    door = prop(world, DOORWAY, setup, state=0)
    run_hook(door, OPEN, world.now)
    walker = standing(world, at(108, 108))
    run_hook(door, CLOSE, world.now)
    tick(world, 10)
    assert (walker.origin[:2], door.state & ETHEREAL) == ((108, 108), ETHEREAL)
    order(walker, "WalkForward")
    tick(world, 30)
    assert (door.state & ETHEREAL, door.wants_to_be_solid) == (0, False)
    assert walker.origin[1] > 109


def test_opening_again_ends_the_wait_to_close(world):
    door = prop(world, DOORWAY, WALL, state=ETHEREAL)
    walker = standing(world, at(108, 108))
    run_hook(door, CLOSE, world.now)
    run_hook(door, OPEN, world.now)
    world.remove(walker)
    tick(world, 3)
    assert door.state & ETHEREAL


@pytest.mark.parametrize("state", [STATIC, ETHEREAL])
def test_a_door_closes_through_statics_and_ethereal_bodies(world, state):
    door = prop(world, DOORWAY, box(1, 3), state=ETHEREAL)
    put(world, at(108, 108), state=state)
    run_hook(door, CLOSE, world.now)
    assert not door.state & ETHEREAL
