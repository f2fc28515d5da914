"""Nominal animations: root motion and timing, with no poses and no hooks."""

from collections.abc import Sequence

from acmotion.core.content.animation import Animation, Keyframe
from acmotion.core.content.motion_table import Clip
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity

FRAME_RATE = 30.0
NOMINAL_BITS = 0x00F00000  # the game numbers each kind of record below 0x10000
FIRST_ANIMATION_ID = 0x03000000 | NOMINAL_BITS

Step = tuple[float, float]  # metres ahead, and to the right


def is_nominal(record_id: int) -> bool:
    """Whether a setup, motion table or animation is one of ours."""
    return record_id & NOMINAL_BITS == NOMINAL_BITS


def steady(seconds: float, ahead: float = 0.0, right: float = 0.0) -> list[Step]:
    """Equal steps that last so long, and cover so many metres in all."""
    frames = round(seconds * FRAME_RATE)
    return [(ahead / frames, right / frames)] * frames


class ClipBuilder:
    """Makes clips, and keeps their animations. Ids follow the order in which they were made."""

    def __init__(self) -> None:
        self.animations: dict[int, Animation] = {}
        self.names: dict[int, str] = {}

    def cycle(self, name: str, steps: Sequence[Step], rate: float = FRAME_RATE) -> Clip:
        keyframes = {step: _keyframe(*step) for step in set(steps)}
        id = FIRST_ANIMATION_ID + len(self.animations)
        self.animations[id] = Animation(id, [keyframes[step] for step in steps])
        self.names[id] = name
        return Clip(id, 0, -1, rate)

    def link(self, name: str, steps: Sequence[Step], rate: float = FRAME_RATE) -> Clip:
        """A clip never takes the step of its last frame, so a link has one to spare."""
        spare = (0.0, 0.0)
        return self.cycle(name, [*steps, spare] if rate > 0 else [spare, *steps], rate)


def _keyframe(ahead: float, right: float) -> Keyframe:
    return Keyframe([], [], Frame((right, ahead, 0.0), identity()) if ahead or right else None)
