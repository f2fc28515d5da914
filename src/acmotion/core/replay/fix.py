"""Position reports, and how well each was predicted (docs/spec/nominal.md §4)."""

from math import inf
from typing import Final, final

from acmotion.core.space.position import Position

MAX_SCORED_GAP_S: Final = 2.0
LEAST_MOVE_M: Final = 0.25


@final
class ReportedPosition:
    """Where a report put an object. `epoch` changes with each teleport and forced position."""

    def __init__(self, time: float, position: Position, contact: bool, epoch: int) -> None:
        self.time: Final = time
        self.position: Final = position
        self.contact: Final = contact
        self.epoch: Final = epoch


def epoch_of(teleport_seq: int, force_position_seq: int) -> int:
    return teleport_seq << 16 | force_position_seq


def teleport_in(epoch: int) -> int:
    return epoch >> 16


@final
class Fix:
    """A report, beside where the simulation had the object just before it. Distances are level."""

    def __init__(
        self, predicted: Position, reported: ReportedPosition, previous: ReportedPosition | None
    ) -> None:
        self.predicted: Final = predicted
        self.reported: Final = reported
        self.error: Final = predicted.level_distance_to(reported.position)
        # The object's report before this one, unless it has since been created or put elsewhere.
        self.previous: ReportedPosition | None = None
        self.gap = inf
        self.moved = 0.0
        if previous is not None and previous.epoch == reported.epoch:
            self.previous = previous
            self.gap = reported.time - previous.time
            self.moved = previous.position.level_distance_to(reported.position)

    def is_scored(self) -> bool:
        """Whether it is a fair test of the simulation."""
        return 0.0 < self.gap <= MAX_SCORED_GAP_S

    def has_moved(self) -> bool:
        return self.moved > LEAST_MOVE_M
