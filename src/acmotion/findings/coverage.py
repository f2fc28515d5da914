"""How much of a capture could be judged."""

from dataclasses import dataclass, field

from acmotion.core.replay.selection import Selection
from acmotion.findings.history import History, Stride

LONGEST_STRIDE_S = 2.0  # In a longer one, the object was mostly at rest.


@dataclass
class Coverage:
    objects: set[int] = field(default_factory=set)
    reports: int = 0
    moving_s: float = 0.0  # This is summed over the objects.
    lost_by_link: int = 0

    def add(self, history: History, stride: Stride, selection: Selection) -> None:
        if history.tracked.is_chosen and selection.covers(stride.end.time):
            self.objects.add(history.tracked.index)
            self.reports += 1
            if stride.fix.has_moved():
                self.moving_s += min(stride.fix.gap, LONGEST_STRIDE_S)
