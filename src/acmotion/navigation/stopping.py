"""How far the animations will carry a body, found by playing them on the side."""

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.body.body import Body
from acmotion.core.content.commands import WALK_FORWARD
from acmotion.core.space.rotation import rotate
from acmotion.core.space.vector import dot, zero
from acmotion.core.world.clock import PASS_INTERVAL_S

MAX_FRAMES = 300  # without a limit, a frozen link would play for ever


def stopping_distance(body: Body) -> float:
    """Metres ahead that it would come to rest, if the forward key were released now."""
    return _travel(body, tap=False)


def shortest_walk(body: Body) -> float:
    """Metres that a tap on the forward key takes it from rest: a link in, and a link out."""
    return _travel(body, tap=True)


def _travel(body: Body, *, tap: bool) -> float:
    real = body.table_player()
    if real is None:
        return 0.0
    player = real.copy()
    sequence = player.sequence
    # Only the distance straight ahead is wanted, so any turn or sidestep is left out.
    player.modifiers.clear()
    sequence.velocity = sequence.omega = zero()
    if tap:
        player.play(WALK_FORWARD, 1.0)
    player.stop(player.substate)
    motion = RootMotion()
    for _ in range(MAX_FRAMES):
        if len(sequence.nodes) <= 1:
            break
        sequence.advance(PASS_INTERVAL_S, motion)
    return motion.origin[1] * body.scale * _level_share(body)


def _level_share(body: Body) -> float:
    """A step uphill is laid along the slope, and so gains less ground. One downhill does not."""
    if not body.is_grounded():
        return 1.0
    into_slope = min(0.0, dot(rotate(body.rotation, (0.0, 1.0, 0.0)), body.contact.normal))
    return 1.0 - into_slope * into_slope
