"""What the detectors share: each gathers its evidence into one episode at a time for an object."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import ClassVar

from acmotion.core.motion.events import Event
from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.findings.candidate import Candidate
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import FindingLog

MEMORY_S = 3.0  # A lost packet can leave the replay wrong for this long after it was due.


class Basis(Enum):
    """What a detector's case rests on, and so which lost packets could undo it."""

    OWN = auto()  # The detector marks each episode itself.
    MOTIONS = auto()  # It compares positions with the object's motions.
    REPLAY = auto()  # It trusts the replay, which any packet of either side can affect.


class Detector(ABC):
    kind: ClassVar[FindingKind]
    basis: ClassVar[Basis]
    pause_s: ClassVar[float] = 1.5  # A longer one ends an episode. Reports come once a second.

    def __init__(self, log: FindingLog) -> None:
        self._log = log
        self._open: dict[int, Episode] = {}  # The key is `TrackedObject.index`.

    @abstractmethod
    def judge(self, episode: Episode) -> Severity | None:
        """How serious an episode is, or None if it is nothing."""

    @abstractmethod
    def explain(self, episode: Episode) -> str: ...

    def blame(self, episode: Episode) -> Blame:
        return Blame.SERVER

    def note(
        self, history: History, start: float, end: float, packet: int, place: Position
    ) -> Episode:
        """Extend the object's episode to cover this time, or begin one, and return it."""
        tracked = history.tracked
        episode = self.ongoing(tracked)
        if episode is None or start > episode.end_time + self.pause_s:
            self.close(tracked)
            episode = Episode(tracked, history.arrivals, start, end, packet, place)
            self._open[tracked.index] = episode
            self._mark_basis(episode, history)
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

    def open_episodes(self) -> list[Episode]:
        return list(self._open.values())

    def ongoing_candidates(self) -> list[Candidate]:
        return list(filter(None, map(self._candidate, self._open.values())))

    def dismiss(self, tracked: TrackedObject) -> None:
        self._open.pop(tracked.index, None)

    def close(self, tracked: TrackedObject) -> None:
        episode = self._open.pop(tracked.index, None)
        if episode is not None and (candidate := self._candidate(episode)):
            self._log.file(candidate)

    def forget(self, tracked: TrackedObject) -> None:
        """The object has gone, or has a new body."""
        self.close(tracked)

    def _candidate(self, episode: Episode) -> Candidate | None:
        severity = self.judge(episode)
        if severity is None:
            return None
        if episode.is_doubtful:
            return Candidate(
                self.kind, Severity.INFO, Blame.UNKNOWN, episode, self.explain(episode)
            )
        return Candidate(self.kind, severity, self.blame(episode), episode, self.explain(episode))

    def _mark_basis(self, episode: Episode, history: History) -> None:
        if self.basis is Basis.OWN:
            return
        recently = episode.time - MEMORY_S
        episode.motions_since = min(recently, history.orders_since)
        if self.basis is Basis.REPLAY:
            stride, report = history.last_stride, history.last_report
            since = stride.start.time if stride else report.time if report else recently
            episode.server_since, episode.client_since = min(recently, since), recently
        if history.is_local:
            episode.client_since = episode.motions_since


class StrideDetector(Detector):
    judges_the_player: ClassVar[bool] = False
    judges_others: ClassVar[bool] = True

    @abstractmethod
    def on_stride(self, history: History, stride: Stride) -> None: ...


class OrdersDetector(Detector):
    @abstractmethod
    def on_orders(self, history: History, step: Step) -> None: ...


class EventDetector(Detector):
    event_kind: ClassVar[int]

    @abstractmethod
    def on_event(self, history: History, event: Event, packet: int) -> None: ...


class TickDetector(Detector):
    """It follows what the client shows of some objects, on each tick while it is watching any."""

    @abstractmethod
    def is_watching(self) -> bool: ...

    @abstractmethod
    def on_tick(self, now: float) -> None: ...


def by_size(size: float, least: float, warning: float) -> Severity | None:
    if size >= warning:
        return Severity.WARNING
    return Severity.INFO if size >= least else None


def repeats(episode: Episode) -> str:
    """The sentence to add for an episode of several sudden things."""
    if episode.count == 1:
        return ""
    times = "twice" if episode.count == 2 else f"{episode.count} times"
    span = f"in {episode.duration:.1f} s" if episode.duration >= 0.1 else "in quick succession"
    return f" It happened {times} {span}."
