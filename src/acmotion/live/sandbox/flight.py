"""The velocity that ACE's own body has after a jump, which goes out with the player's positions."""

from dataclasses import dataclass

from acmotion.core.body.body import DEFAULT_FRICTION
from acmotion.core.motion.rates import GRAVITY_MPS2
from acmotion.core.space.vector import Vec, horizontal, length, scale

LEAST_SKID_MPS = 0.25  # A slower body has stopped.


@dataclass(frozen=True)
class Flight:
    """It is taken to land at the height that it left."""

    start: float
    launch: Vec

    def velocity_at(self, now: float) -> Vec | None:
        east, north, up = self.launch
        skid_s = now - self.start - 2.0 * max(0.0, up) / GRAVITY_MPS2
        if skid_s < 0.0:
            return east, north, up - GRAVITY_MPS2 * (now - self.start)
        skid = scale(horizontal(self.launch), (1.0 - DEFAULT_FRICTION) ** skid_s)
        return skid if length(skid) >= LEAST_SKID_MPS else None
