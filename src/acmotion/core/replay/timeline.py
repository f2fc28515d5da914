"""A capture's times, made to run forwards, and the 30 Hz ticks between them."""

from math import floor
from typing import Final, final

from acmotion.core.traffic.traffic import CLOCK_BACK_S

TICKS_PER_SECOND: Final = 30
MAX_SILENCE_S: Final = 150.0  # a connection is dead by then, so a longer gap is not simulated
MAX_GAP_S: Final = 86_400.0  # a longer one is a broken clock, and is closed up


@final
class Timeline:
    def __init__(self) -> None:
        self.now = 0.0  # of the latest message
        self.offset = 0.0  # what has been added to the capture's clock to repair it
        self.next_tick = 0

    def move_to(self, capture_time: float) -> None:
        step = capture_time + self.offset - self.now
        if step < -CLOCK_BACK_S or step > MAX_GAP_S:
            self.offset -= step
        elif step > 0.0:
            self.now = capture_time + self.offset
            if step > MAX_SILENCE_S:
                self.next_tick = floor(self.now * TICKS_PER_SECOND) + 1

    def next_tick_time(self) -> float:
        return float(self.next_tick) / TICKS_PER_SECOND
