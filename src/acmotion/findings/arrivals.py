"""When one object's messages came late, and when one of its motions may not have come at all."""

from collections import deque
from math import inf

from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion
from acmotion.core.replay.observer import Step

MAX_SPANS = 1000
BEFORE_LATE_S = 1.25  # An episode starts at the report before its first evidence.
AFTER_LATE_S = 2.5  # It takes a report or two, and some catching up, to put an object right.

Span = tuple[float, float]


class Arrivals:
    def __init__(self) -> None:
        self._late: deque[Span] = deque(maxlen=MAX_SPANS)
        self._skipped: list[Span] = []  # The motion stamps jumped over each of these.
        self._stamp: int | None = None
        self._stamp_time = -inf

    def add(self, step: Step) -> None:
        message = step.record.message
        if isinstance(message, UpdateMotion | PositionAndMovement):
            if self._stamp is None or (message.movement_seq - self._stamp) & 0xFFFF != 1:
                self._skipped.append((self._stamp_time, step.time))
            if len(self._skipped) > MAX_SPANS:
                self._skipped[:2] = [(self._skipped[0][0], self._skipped[1][1])]
            self._stamp, self._stamp_time = message.movement_seq, step.time

    def note_delay(self, start: float, end: float) -> None:
        start, end = start - BEFORE_LATE_S, end + AFTER_LATE_S
        while self._late and self._late[-1][1] >= start:
            earlier = self._late.pop()
            start, end = min(start, earlier[0]), max(end, earlier[1])
        self._late.append((start, end))

    def delay_explains(self, start: float, end: float) -> bool:
        return any(first <= start and end <= last for first, last in self._late)

    def may_lack_motion(self, start: float, end: float) -> bool:
        """Consecutive stamps prove that no motion was lost between them."""
        spans = [*self._skipped, (self._stamp_time, inf)]
        return any(first <= end and start <= last for first, last in spans)
