"""Where an object went, and how fast, by the messages alone."""

from typing import Final, final

from acmotion.core.replay.fix import Fix
from acmotion.core.replay.run_speed import RunSpeed
from acmotion.core.space.position import Position


@final
class ReportedPath:
    """The line through one sender's positions. A teleport or a forced position breaks it."""

    def __init__(self) -> None:
        self.distance = 0.0
        self.legs = 0
        self.end: Position | None = None
        self._epoch = 0

    def extend(self, position: Position, epoch: int, counts: bool) -> None:
        if counts and self.end is not None and epoch == self._epoch:
            self.distance += self.end.level_distance_to(position)
            self.legs += 1
        self.end = position
        self._epoch = epoch


@final
class ReportedTravel:
    def __init__(self) -> None:
        self.reports = 0
        self.first: Position | None = None
        self.last: Position | None = None
        self.run_rate: float | None = None  # This is the latest that the server gave it.
        self.run_speed: Final = RunSpeed()
        self.by_server: Final = ReportedPath()
        self.by_client: Final = ReportedPath()
        self._moved_m = 0.0
        self._moving_s = 0.0

    def distance(self) -> float:
        """Along the server's reports, or along the client's own if the capture has only those."""
        return self.by_server.distance if self.by_server.legs else self.by_client.distance

    def pace(self) -> float:
        """The mean speed between the reports that moved it."""
        return self._moved_m / self._moving_s if self._moving_s > 0.0 else 0.0

    def note_place(self, position: Position, counts: bool) -> None:
        """Until the chosen stretch of time begins, each place replaces the first."""
        if self.first is None or not counts:
            self.first = position
        self.last = position

    def break_paths(self) -> None:
        """The way to its next position is unknown, or is not of its own making."""
        self.by_server.end = self.by_client.end = None

    def add(self, fix: Fix, running_since: float, scale: float) -> None:
        self.reports += 1
        self.run_speed.add(fix, running_since, (self.run_rate or 1.0) * scale)
        if fix.is_scored() and fix.has_moved():
            self._moved_m += fix.moved
            self._moving_s += fix.gap
