"""What a pilot needs of the body that it drives. A creature and a bot are worked differently."""

from abc import ABC, abstractmethod
from collections.abc import Generator

from acmotion.core.body.body import Body
from acmotion.core.motion.rates import RUN_SPEED_MPS, WALK_SPEED_MPS
from acmotion.core.space.position import Position
from acmotion.core.world.clock import PASS_INTERVAL_S

Frames = Generator[None, None, None]


class Legs(ABC):
    turn_rate: float  # radians a second, at most
    accuracy: float  # metres; it can surely stop this near to a place
    frame_s = PASS_INTERVAL_S
    stops_to_jump = False

    def __init__(self, body: Body) -> None:
        self.body = body

    def speed(self, runs: bool) -> float:
        rate = self.body.need_interpreter().run_rate()
        return (RUN_SPEED_MPS * rate if runs else WALK_SPEED_MPS) * self.body.scale

    @abstractmethod
    def advance(self, runs: bool) -> None:
        """Go forwards until told otherwise."""

    @abstractmethod
    def steer(self, degrees: float) -> None:
        """Turn so far to the right, or as much of it as a frame allows."""

    @abstractmethod
    def halt(self) -> None:
        """Stop going forwards and turning. The stopping animation carries the body on."""

    @abstractmethod
    def settle(self) -> Frames:
        """Wait for the body to be on the ground, with no animation left to finish."""

    @abstractmethod
    def face(self, heading: float) -> Frames:
        """Turn on the spot."""

    def turn_towards(self, heading: float) -> Frames:
        """Turn on the spot, far enough to set off."""
        return self.face(heading)

    @abstractmethod
    def back_off(self) -> Frames:
        """Take a step back. A body that has met a wall squarely stays stuck until it does."""

    @abstractmethod
    def jump(self, runs: bool, extent: float) -> Frames:
        """Leave the ground, straight ahead."""

    def close_in(self, place: Position, within: float) -> Frames:
        """Make good a stop that has ended a little off."""
        yield from ()
