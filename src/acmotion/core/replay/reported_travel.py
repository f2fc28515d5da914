"""How fast an object went by its position reports alone."""

from typing import Final, final

from acmotion.core.replay.fix import Fix
from acmotion.core.replay.histogram import Histogram
from acmotion.core.space.rotation import shorter_turn

LEAST_RUN_SAMPLE_S: Final = 0.4  # The times of reports jitter by 0.02 s.
RUN_UP_S: Final = 0.5  # A run is not up to speed before this.
MAX_RUN_SAMPLE_TURN_DEGREES: Final = 30.0  # The chord of a curve is shorter than the path.


@final
class ReportedTravel:
    def __init__(self) -> None:
        self.reports = 0
        self.run_speeds: Final = Histogram()
        self._distance = 0.0
        self._seconds = 0.0

    def pace(self) -> float:
        """The mean speed between the reports that moved it."""
        return self._distance / self._seconds if self._seconds > 0.0 else 0.0

    def add(self, fix: Fix, running_since: float) -> None:
        self.reports += 1
        previous = fix.previous
        if previous is None or not (fix.is_scored() and fix.has_moved()):
            return
        self._distance += fix.moved
        self._seconds += fix.gap
        turn = shorter_turn(fix.reported.position.heading() - previous.position.heading())
        if (
            fix.gap >= LEAST_RUN_SAMPLE_S
            and running_since <= previous.time - RUN_UP_S
            and abs(turn) <= MAX_RUN_SAMPLE_TURN_DEGREES
        ):
            self.run_speeds.add(fix.moved / fix.gap)
