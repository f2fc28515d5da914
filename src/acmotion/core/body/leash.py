"""Limiting how far an object travels without news from the server."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.space.vector import length, scale

OUTDOOR_SLACK_M: Final = 10.0
OUTDOOR_LENGTH_M: Final = 50.0
INDOOR_SLACK_M: Final = 5.0
INDOOR_LENGTH_M: Final = 20.0
FULLY_CONSTRAINED: Final = 0.9  # a jump is refused beyond this fraction of the length


@final
@mypyc_attr(acyclic=True)
class Leash:
    def __init__(self) -> None:
        self.armed = False
        self.travelled = 0.0  # the path that was attempted, not the distance from the anchor
        self.slack = OUTDOOR_SLACK_M
        self.length = OUTDOOR_LENGTH_M

    def arm(self, travelled: float, indoors: bool) -> None:
        self.armed = True
        self.travelled = travelled
        self.slack = INDOOR_SLACK_M if indoors else OUTDOOR_SLACK_M
        self.length = INDOOR_LENGTH_M if indoors else OUTDOOR_LENGTH_M

    def restrain(self, delta: RootMotion, has_contact: bool) -> None:
        if has_contact and self.travelled > self.slack:
            left = max(0.0, self.length - self.travelled)
            delta.origin = scale(delta.origin, left / (self.length - self.slack))
        self.travelled += length(delta.origin)

    def is_taut(self) -> bool:
        return self.travelled > FULLY_CONSTRAINED * self.length
