"""What a server tells a body, without the stamps."""

from acmotion.core.body.requests import apply_payload
from acmotion.core.content.commands import NON_COMBAT, command_named
from acmotion.core.motion.payload import StatePayload
from acmotion.core.motion.state import MotionState
from acmotion.core.world.server_updates import update_position, update_vector
from tests.kit.positions import floats
from tests.kit.worlds import spawn, tick

DT = 0.04  # of the specification's examples


def standing(world, position, **options):
    """A creature that has had a pass, and so is steered by a report instead of being placed."""
    body = spawn(world, position, **options)
    tick(world, 1, DT)
    return body


def order(body, forward="Ready", speed=1.0, *, turn=0.0, stick_to=0):
    state = MotionState()
    state.forward.set(command_named(forward), speed)
    if turn:
        state.turn.set(command_named("TurnRight"), turn)
    apply_payload(body, StatePayload(NON_COMBAT, state, stick_to))


def report(body, position, contact=True):
    update_position(body, position, contact, False)


def throw(body, *velocity):
    update_vector(body, floats(velocity), (0.0, 0.0, 0.0))


def follow(world, body, count, dt=DT):
    """Run passes, and return the origin after each."""
    origins = []
    for _ in range(count):
        tick(world, 1, dt)
        origins.append(body.origin)
    return origins
