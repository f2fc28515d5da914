"""Where an object's parts are. Reading a pose changes nothing."""

from acmotion.core.animation.sequence import Sequence
from acmotion.core.content.animation import Keyframe
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity, slerp
from acmotion.core.space.vector import lerp, scale, zero


def part_frame(sequence: Sequence, placement: Keyframe | None, part: int, size: float) -> Frame:
    """A part relative to its object, as collision and traces see it: never blended.

    `placement` poses whatever the playing frame does not cover.
    """
    node = sequence.current
    if node is not None and part < len(node.frames[sequence.frame].parts):
        return _scaled(node.frames[sequence.frame].parts[part], size)
    return resting_frame(placement, part, size)


def resting_frame(placement: Keyframe | None, part: int, size: float) -> Frame:
    if placement is not None and part < len(placement.parts):
        return _scaled(placement.parts[part], size)
    return Frame(zero(), identity())


def blended_part_frame(
    sequence: Sequence, placement: Keyframe | None, part: int, size: float
) -> Frame:
    """A part for drawing: between two frames of a node, never across nodes or round the loop."""
    shown = part_frame(sequence, placement, part, size)
    node = sequence.current
    if node is None or sequence.frame == node.high:
        return shown
    following = node.frames[sequence.frame + 1].parts
    if part >= len(following):
        return shown
    weight = sequence.playhead - int(sequence.frame)
    return Frame(
        lerp(shown.origin, scale(following[part].origin, size), weight),
        slerp(shown.rotation, following[part].rotation, weight),
    )


def _scaled(frame: Frame, size: float) -> Frame:
    return frame if size == 1.0 else Frame(scale(frame.origin, size), frame.rotation)
