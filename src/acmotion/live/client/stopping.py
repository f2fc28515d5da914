"""How far the animations will carry a body, found by playing them on the side."""

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.animation.sequence import Sequence
from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.body.body import Body
from acmotion.core.content.commands import WALK_FORWARD
from acmotion.live.conventions import FRAME_S

MAX_FRAMES = 300  # a link that is frozen never ends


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
    sequence = Sequence()
    for node in body.sequence.nodes:
        sequence.append(node)
    sequence.playhead, sequence.frame = body.sequence.playhead, body.sequence.frame
    player = TablePlayer(real.table, real.content, sequence)
    player.style, player.substate, player.speed = real.style, real.substate, real.speed
    if tap:
        player.play(WALK_FORWARD, 1.0)
    player.stop(player.substate)
    motion = RootMotion()
    for _ in range(MAX_FRAMES):
        if len(sequence.nodes) <= 1:
            break
        sequence.advance(FRAME_S, motion)
    return motion.origin[1] * body.scale
