"""What the detectors share: each gathers its evidence into one episode at a time for an object."""

from abc import ABC, abstractmethod
from typing import ClassVar

from acmotion.core.motion.events import Event
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import Candidate, Episode, FindingLog


class Detector(ABC):
    kind: ClassVar[FindingKind]
    pause_s: ClassVar[float] = 1.5  # a longer one ends an episode; reports come once a second

    def __init__(self, log: FindingLog) -> None:
        self._log = log
        self._open: dict[int, Episode] = {}  # by subject index

    @abstractmethod
    def judge(self, episode: Episode) -> Severity | None:
        """How serious a finished episode is, or None if it is nothing."""

    @abstractmethod
    def explain(self, episode: Episode) -> str: ...

    def note(
        self, history: History, start: float, end: float, packet: int, place: Position
    ) -> Episode:
        """Extend the object's episode to cover this time, or begin one, and return it."""
        tracked = history.tracked
        episode = self.ongoing(tracked)
        if episode is None or start > episode.end_time + self.pause_s:
            self.close(tracked)
            episode = self._open[tracked.index] = Episode(tracked, start, end, packet, place)
        episode.end_time = max(episode.end_time, end)
        episode.count += 1
        return episode

    def note_moment(self, history: History, time: float, packet: int, distance: float) -> Episode:
        """Note something sudden, where the object now is. An episode is as big as its biggest."""
        episode = self.note(history, time, time, packet, history.body.position())
        episode.distance = max(episode.distance, distance)
        return episode

    def ongoing(self, tracked: TrackedObject) -> Episode | None:
        return self._open.get(tracked.index)

    def dismiss(self, tracked: TrackedObject) -> None:
        del self._open[tracked.index]

    def close(self, tracked: TrackedObject) -> None:
        episode = self._open.pop(tracked.index, None)
        if episode is not None and (severity := self.judge(episode)):
            self._log.file(Candidate(self.kind, severity, episode, self.explain(episode)))


class StrideDetector(Detector):
    @abstractmethod
    def on_stride(self, history: History, stride: Stride) -> None: ...


class OrdersDetector(Detector):
    @abstractmethod
    def on_orders(self, history: History, packet: int) -> None: ...


class EventDetector(Detector):
    event_kind: ClassVar[int]

    @abstractmethod
    def on_event(self, history: History, event: Event, packet: int) -> None: ...


def by_size(size: float, least: float, warning: float) -> Severity | None:
    if size >= warning:
        return Severity.WARNING
    return Severity.INFO if size >= least else None


def repeats(episode: Episode) -> str:
    """The sentence to add for an episode of several sudden things."""
    if episode.count == 1:
        return ""
    return f" It happened {episode.count} times in {episode.duration:.1f} s."
