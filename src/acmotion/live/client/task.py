"""A move in progress. Its steps are a generator that works the keys, and yields once a frame."""

from collections.abc import Callable, Generator
from math import inf

from acmotion.core.player.controller import Controller
from acmotion.errors import AcmotionError, MoveTimeoutError

Frames = Generator[None, None, None]
Steps = Callable[[Controller], Frames]


class MoveTask:
    def __init__(self, name: str, steps: Steps, timeout: float | None) -> None:
        self.name = name
        self.is_over = False
        self.error: AcmotionError | None = None
        self._steps = steps
        self._frames: Frames | None = None
        self._timeout = inf if timeout is None else timeout
        self._began = inf  # The clock starts at its first frame, since the last may be long past.

    @property
    def has_started(self) -> bool:
        return self._frames is not None

    def advance(self, now: float, controller: Controller | None) -> None:
        """Take a step, or without a controller only watch the time."""
        self._began = min(self._began, now)
        if now - self._began > self._timeout:
            self.end(MoveTimeoutError(f"{self.name} was not over within {self._timeout:g} s"))
        elif controller is not None:
            self._frames = self._frames or self._steps(controller)
            try:
                next(self._frames)
            except StopIteration:
                self.end(None)
            except AcmotionError as error:
                self.end(error)

    def end(self, error: AcmotionError | None) -> None:
        self.is_over = True
        self.error = error
        if self._frames is not None:
            self._frames.close()  # Closing the move releases its keys.

    def check(self) -> None:
        if self.error is not None:
            raise self.error
