"""Holding an attacker against its target, for at most a second."""

from typing import Final, final

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.motion.actor import Actor
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import bearing, unrotate, with_heading
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import horizontal, length, scale, unit

STICK_TIME_S: Final = 1.0
STICK_LEAD_S: Final = 0.5
STICK_GAP_M: Final = 0.3
STICK_SPEED_FACTOR: Final = 5.0
DEFAULT_STICK_SPEED_MPS: Final = 15.0


@final
class Sticky:
    def __init__(self, target_id: int, target: Actor | None, radius: float, now: float) -> None:
        self.target_id: Final = target_id
        self.target: Final = target
        self.target_radius: Final = radius
        self.deadline: Final = now + STICK_TIME_S
        self.reported: Position | None = None  # there is no pull until the first report

    def pull(self, actor: Actor, delta: RootMotion, dt: float, max_speed: float) -> None:
        reported = self.reported
        if reported is None:
            return
        target = self.target
        if target is not None and target.in_cell:
            offset = actor.offset_to(target.cell, target.origin)
        else:
            offset = actor.offset_to(reported.cell, reported.origin)
        gap = length(offset) - actor.radius() - self.target_radius - STICK_GAP_M
        speed = STICK_SPEED_FACTOR * max_speed if max_speed >= EPSILON else DEFAULT_STICK_SPEED_MPS
        # Quirk: an overlap deeper than one step moves further in.
        step = gap if speed * dt >= abs(gap) else speed * dt
        delta.origin = scale(unit(horizontal(unrotate(actor.rotation, offset))), step)
        turn = bearing(offset) - actor.heading()
        delta.rotation = with_heading(delta.rotation, 0.0 if abs(turn) < EPSILON else turn)
