"""What the detectors share: each gathers its evidence into one episode at a time for an object."""

from abc import ABC, abstractmethod
from typing import ClassVar

from acmotion.core.motion.events import Event
from acmotion.core.replay.subject import Subject
from acmotion.core.space.position import Position
from acmotion.findings.casebook import Case, Casebook, Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.trail import Stride, Trail


class Detector(ABC):
    kind: ClassVar[FindingKind]
    event_kind: ClassVar[int | None] = None  # which of the engine's events `on_event` is given
    pause_s: ClassVar[float] = 1.5  # a longer one ends an episode; reports come once a second

    def __init__(self, casebook: Casebook) -> None:
        self._casebook = casebook
        self._open: dict[int, Episode] = {}  # by subject index

    def on_stride(self, trail: Trail, stride: Stride) -> None:
        return

    def on_orders(self, trail: Trail, packet: int) -> None:
        return

    def on_event(self, trail: Trail, event: Event, packet: int) -> None:
        return

    @abstractmethod
    def judge(self, episode: Episode) -> Severity | None:
        """How serious a finished episode is, or None if it is nothing."""

    @abstractmethod
    def explain(self, episode: Episode) -> str: ...

    def note(self, trail: Trail, start: float, end: float, packet: int, place: Position) -> Episode:
        """Extend the object's episode to cover this time, or begin one, and return it."""
        subject = trail.subject
        episode = self.ongoing(subject)
        if episode is None or start > episode.end_time + self.pause_s:
            self.close(subject)
            episode = self._open[subject.index] = Episode(subject, start, end, packet, place)
        episode.end_time = max(episode.end_time, end)
        episode.count += 1
        return episode

    def note_moment(self, trail: Trail, time: float, packet: int, distance: float) -> Episode:
        """Note something sudden, where the object now is. An episode is as big as its biggest."""
        episode = self.note(trail, time, time, packet, trail.body.position())
        episode.distance = max(episode.distance, distance)
        return episode

    def ongoing(self, subject: Subject) -> Episode | None:
        return self._open.get(subject.index)

    def dismiss(self, subject: Subject) -> None:
        del self._open[subject.index]

    def close(self, subject: Subject) -> None:
        episode = self._open.pop(subject.index, None)
        if episode is not None and (severity := self.judge(episode)):
            self._casebook.file(Case(self.kind, severity, episode, self.explain(episode)))


def by_size(size: float, least: float, warning: float) -> Severity | None:
    if size >= warning:
        return Severity.WARNING
    return Severity.INFO if size >= least else None


def repeats(episode: Episode) -> str:
    """The sentence to add for an episode of several sudden things."""
    if episode.count == 1:
        return ""
    return f" It happened {episode.count} times in {episode.duration:.1f} s."
