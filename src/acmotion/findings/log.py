"""Where closed episodes are gathered, ranked and turned into findings."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.findings.finding import Finding, FindingKind, Severity
from acmotion.support.places import format_loc

MAX_FINDINGS = 5000
SAME_MOMENT_S = 1.5  # a bad position spoils the stride to it and the next, a second each
SEVERITY_ORDER = {severity: order for order, severity in enumerate(Severity)}

# One wrong position can look like several glitches. The one that says most stands for the rest.
_JUMPS = (FindingKind.BLIP, FindingKind.SNAP)
EXPLAINED_BY = {
    FindingKind.SLIDE: (*_JUMPS, FindingKind.IMPOSSIBLE_SPEED),
    FindingKind.PULLED_BACK: (*_JUMPS, FindingKind.STUCK_MOVE_TO),
    FindingKind.IMPOSSIBLE_SPEED: (*_JUMPS, FindingKind.PULLED_BACK),
}


@dataclass(slots=True)
class Episode:
    """The evidence so far for one glitch."""

    tracked: TrackedObject
    time: float
    end_time: float
    packet: int
    place: Position
    distance: float = 0.0  # its size
    way: float = 0.0  # how far its reports travelled
    count: int = 0
    detail: str = ""  # for the sentence

    @property
    def duration(self) -> float:
        return self.end_time - self.time


@dataclass(frozen=True, slots=True)
class Candidate:
    kind: FindingKind
    severity: Severity
    episode: Episode
    message: str

    def rank(self) -> tuple[bool, int, float, float, int]:
        episode = self.episode
        tracked = episode.tracked
        size = round(episode.distance, 3)
        return not tracked.is_chosen, SEVERITY_ORDER[self.severity], -size, episode.time, tracked.id

    def accounts_for(self, other: "Candidate") -> bool:
        return (
            SEVERITY_ORDER[self.severity] <= SEVERITY_ORDER[other.severity]
            and self.episode.time - SAME_MOMENT_S <= other.episode.time
            and other.episode.end_time <= self.episode.end_time + SAME_MOMENT_S
        )

    def finding(self) -> Finding:
        episode = self.episode
        return Finding(
            kind=self.kind,
            severity=self.severity,
            time=round(episode.time, 6),
            end_time=round(episode.end_time, 6),
            object_id=episode.tracked.id,
            name=episode.tracked.name or None,
            packet=episode.packet,
            distance_m=round(episode.distance, 3),
            loc=format_loc(episode.place),
            message=self.message,
        )


class FindingLog:
    """Past MAX_FINDINGS it keeps the most serious, and `is_full` says so."""

    def __init__(self, selection: Selection) -> None:
        self._has_dropped = False
        self._selection = selection
        self._candidates: list[Candidate] = []

    def file(self, candidate: Candidate) -> None:
        # What is just outside the selection may account for something that is inside it.
        if self._is_in_time(candidate.episode, SAME_MOMENT_S):
            self._candidates.append(candidate)
            if len(self._candidates) >= 2 * MAX_FINDINGS:
                self._keep_most_serious()

    def findings(self) -> list[Finding]:
        """Ask at the end: only then are ids and names certain."""
        self._keep_most_serious()
        return [
            candidate.finding()
            for candidate in self._distinct()
            if candidate.episode.tracked.is_chosen and self._is_in_time(candidate.episode, 0.0)
        ]

    def is_full(self) -> bool:
        self._keep_most_serious()
        return self._has_dropped

    def _is_in_time(self, episode: Episode, margin: float) -> bool:
        wanted = self._selection
        return episode.time <= wanted.end + margin and episode.end_time >= wanted.start - margin

    def _keep_most_serious(self) -> None:
        self._candidates.sort(key=Candidate.rank)
        if any(
            candidate.episode.tracked.is_chosen for candidate in self._candidates[MAX_FINDINGS:]
        ):
            self._has_dropped = True
        del self._candidates[MAX_FINDINGS:]

    def _distinct(self) -> Iterator[Candidate]:
        alike = defaultdict(list)
        for candidate in self._candidates:
            alike[candidate.episode.tracked.index, candidate.kind].append(candidate)
        for candidate in self._candidates:
            index = candidate.episode.tracked.index
            causes = (
                each for kind in EXPLAINED_BY.get(candidate.kind, ()) for each in alike[index, kind]
            )
            if not any(cause.accounts_for(candidate) for cause in causes):
                yield candidate
