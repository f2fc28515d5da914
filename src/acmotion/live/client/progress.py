"""Telling a slow trip from one that is getting nowhere."""

from math import inf

from acmotion.core.space.position import Position

PATIENCE_S = 2.0
LEAST_PROGRESS_M = 0.3  # in that time
MAX_SETBACKS = 8


class Progress:
    """Judges by the ground gained towards where the goal was, since a goal may be running away."""

    def __init__(self) -> None:
        self._mark: Position | None = None
        self._distance = inf
        self._deadline = inf
        self._setbacks = 0

    def is_made(self, here: Position, goal: Position, now: float) -> bool:
        gain = inf if self._mark is None else self._distance - here.level_distance_to(self._mark)
        if gain < -LEAST_PROGRESS_M:  # a rubber band or a slide, which may happen over and over
            self._setbacks += 1
        if abs(gain) > LEAST_PROGRESS_M:
            self._mark, self._distance = goal, here.level_distance_to(goal)
            self._deadline = now + PATIENCE_S
        return now <= self._deadline and self._setbacks <= MAX_SETBACKS
