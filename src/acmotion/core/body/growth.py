"""A change of scale that takes time."""

from typing import Final, final


@final
class Growth:
    def __init__(self, start: float, end: float, began: float, duration: float) -> None:
        self.start: Final = start
        self.end: Final = end
        self.began: Final = began
        self.duration: Final = duration

    def is_over(self, time: float) -> bool:
        return time - self.began >= self.duration

    def scale_at(self, time: float) -> float:
        if self.is_over(time):
            return self.end
        return self.start + (self.end - self.start) * (time - self.began) / self.duration
