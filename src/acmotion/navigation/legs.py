"""What a pilot needs of the body that it drives. A creature and a bot are worked differently."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from math import inf

from acmotion.core.body.body import Body
from acmotion.core.motion.rates import RUN_SPEED_MPS, WALK_SPEED_MPS
from acmotion.core.navigation.course import Course
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.space.position import Position
from acmotion.core.space.vector import length
from acmotion.core.world.clock import PASS_INTERVAL_S

Frames = Generator[None, None, None]

SKID_OVER_MPS = 0.3  # What is left of a skid at this speed is under 0.1 m.
LONGEST_SKID_S = 3.0


def is_skidding(body: Body) -> bool:
    return length(body.velocity) > SKID_OVER_MPS


class Legs(ABC):
    turn_rate: float  # degrees a second, at most
    frame_s = PASS_INTERVAL_S

    def __init__(self, body: Body) -> None:
        self.body = body

    @property
    def is_nimble(self) -> bool:
        """Whether it can take any heading, and make any jump, at once."""
        return self.turn_rate == inf

    def speed(self, runs: bool) -> float:
        rate = self.body.need_interpreter().run_rate()
        return (RUN_SPEED_MPS * rate if runs else WALK_SPEED_MPS) * self.body.scale

    @abstractmethod
    def accuracy(self, wanted: float) -> float:
        """How near to a place it undertakes to stop, when `wanted` metres would do."""

    @abstractmethod
    def pursue(self, course: Course, runs: bool, avoid: list[Obstruction]) -> Frames:
        """Go along a course for a frame, or for as long as it takes to set off."""

    @abstractmethod
    def steer(self, degrees: float) -> None:
        """Turn so far to the right, or as much of it as a frame allows."""

    @abstractmethod
    def halt(self) -> None:
        """Stop going forwards and turning. The stopping animation carries the body on."""

    @abstractmethod
    def settle(self) -> Frames:
        """Wait for the body to be on the ground, with no animation left to finish."""

    def come_to_rest(self) -> Frames:
        """Settle, and wait for a landing's skid to end too."""
        yield from self.settle()
        deadline = self.body.context.now + LONGEST_SKID_S
        while is_skidding(self.body) and self.body.context.now < deadline:
            yield

    @abstractmethod
    def face(self, heading: float) -> Frames:
        """Turn on the spot."""

    @abstractmethod
    def back_off(self) -> Frames:
        """Take a step back. A body that has met a wall squarely stays stuck until it does."""

    def begin_charge(self) -> None:
        """Start to charge a jump, and go on moving."""
        return

    def charge(self) -> float:
        """The extent that the charge has come to, or 0 if there is none."""
        return 0.0

    def drop_charge(self) -> None:
        return

    @abstractmethod
    def jump(self, runs: bool, extent: float) -> Frames:
        """Leave the ground straight ahead, once the charge has come to `extent`."""

    @abstractmethod
    def hop(self) -> Frames:
        """From rest, make the least jump, straight up."""

    def close_in(self, place: Position, within: float) -> Frames:
        """Make good a stop that has ended a little off."""
        yield from ()
