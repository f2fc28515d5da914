"""How fast an object runs when nothing is in its way, by its position reports.

A wall deflects a runner from its heading, and whatever else is in the way only slows it. So the
samples are stretches that follow the heading, and the answer is where the fast ones agree.
"""

from math import inf
from typing import Final, final

from acmotion.core.inbound.translate import payload_of
from acmotion.core.messages.movements import Movement
from acmotion.core.motion.approach import choose_key
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.motion.payload import MovePayload
from acmotion.core.replay.fix import MAX_SCORED_GAP_S, Fix
from acmotion.core.replay.histogram import Histogram
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import shorter_turn, vector_heading

LEAST_SAMPLE_S: Final = 0.5  # The times of reports jitter by 0.02 s.
RUN_UP_S: Final = 0.5  # A run is not up to speed before this.
MAX_DEFLECTION_DEGREES: Final = 20.0  # Sliding along a wall at this angle costs 6% of the speed.
# This is for each unit of run rate and scale. Any slower, and it is held back or has arrived.
LEAST_RUN_MPS: Final = 1.0
FAST_PERCENTILE: Final = 80  # The very fastest samples may be only reports that came bunched.
AGREEMENT: Final = 0.1  # Samples agree if they are within this fraction of the fast one.
LEAST_SAMPLES: Final = 2


@final
class RunSpeed:
    def __init__(self) -> None:
        self._samples: Final = Histogram()
        self._charging_since = inf
        self._metres = 0.0  # These two measure the stretch that is too short for a sample as yet.
        self._seconds = 0.0

    def hear(self, movement: Movement, time: float) -> None:
        """A MoveTo that runs all the way counts, though our body may have arrived too soon."""
        payload = payload_of(movement)
        charges = isinstance(payload, MovePayload) and choose_key(0.0, payload.params) == RUN_KEY
        self._charging_since = min(self._charging_since, time) if charges else inf

    def add(self, fix: Fix, running_since: float, rate_and_scale: float) -> None:
        previous = fix.previous
        if (
            previous is not None
            and min(running_since, self._charging_since) <= previous.time - RUN_UP_S
            and previous.contact  # A jump has a speed of its own.
            and fix.reported.contact
            and fix.gap <= MAX_SCORED_GAP_S
            and fix.moved > LEAST_RUN_MPS * rate_and_scale * fix.gap
            and _deflection(previous.position, fix.reported.position) <= MAX_DEFLECTION_DEGREES
        ):
            self._metres += fix.moved
            self._seconds += fix.gap
            if self._seconds < LEAST_SAMPLE_S:
                return
            self._samples.add(self._metres / self._seconds)
        self._metres = self._seconds = 0.0

    def unobstructed(self) -> Histogram:
        """The fast samples that agree, in m/s. There are none if they are too few to trust."""
        fast = self._samples.percentile(FAST_PERCENTILE) or 0.0
        agreeing = self._samples.between(fast * (1.0 - AGREEMENT), fast * (1.0 + AGREEMENT))
        return agreeing if agreeing.count >= LEAST_SAMPLES else Histogram()


def _deflection(start: Position, end: Position) -> float:
    """How many degrees the course between two places is from the heading at either."""
    course = vector_heading(start.offset_to(end))
    return max(
        abs(shorter_turn(course - start.heading())), abs(shorter_turn(course - end.heading()))
    )
