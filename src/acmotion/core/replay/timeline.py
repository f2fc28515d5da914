"""A capture's times, made to run forwards, and the 30 Hz ticks between them."""

from math import floor
from typing import Final, final

from acmotion.core.traffic.traffic import CLOCK_BACK_S
from acmotion.core.world.clock import TICKS_PER_SECOND

MAX_SILENCE_S: Final = 150.0  # A connection is dead by then, so a longer gap is not simulated.
MAX_GAP_S: Final = 86_400.0  # A longer gap is a broken clock, and is closed up.


@final
class Timeline:
    def __init__(self) -> None:
        self.now = 0.0
        self.offset = 0.0  # This has been added to the capture's clock to repair it.
        self.next_tick = 0
        self._message_time = 0.0  # It is behind `now` if the caller has advanced in silence.

    def move_to(self, capture_time: float) -> None:
        """Go to the time of a message."""
        time = capture_time + self.offset
        step = time - self._message_time
        if step < -CLOCK_BACK_S or time - self.now > MAX_GAP_S:
            self.offset -= time - self.now
            self._message_time = self.now
        elif step > 0.0:
            if time - self.now > MAX_SILENCE_S:
                self.next_tick = floor(time * TICKS_PER_SECOND) + 1
            self._message_time = time
            self.wait_until(time)

    def wait_until(self, time: float) -> None:
        self.now = max(self.now, time)

    def is_tick_due(self) -> bool:
        return self.next_tick_time() <= self.now

    def next_tick_time(self) -> float:
        return float(self.next_tick) / TICKS_PER_SECOND
