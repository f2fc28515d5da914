"""The evidence for one glitch of one object, as it gathers."""

from dataclasses import dataclass, field
from math import inf

from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.findings.arrivals import Arrivals
from acmotion.findings.finding import Evidence

MAX_EVIDENCE = 6  # Beyond this, the latest message takes the last place.


@dataclass(slots=True, eq=False)
class Episode:
    """From each `_since` on, the case needs the capture to have all such messages."""

    tracked: TrackedObject
    arrivals: Arrivals
    time: float
    end_time: float
    packet: int
    place: Position
    distance: float = 0.0  # This is its size.
    way: float = 0.0  # Its reports travelled this far.
    active_s: float = 0.0  # The fault was at work for this much of its duration.
    count: int = 0
    detail: str = ""  # This goes into the sentence.
    is_doubtful: bool = False  # Something harmless could look the same.
    is_excused: bool = False  # It is no glitch, but it accounts for what it made look like one.
    is_routine: bool = False  # It began as healthy play does, so only an extreme is a fault.
    outlasts_delay: bool = False  # No late packet can explain it, though a lost one may.
    is_unmeasured: bool = False  # It surely happened, but its true size is unknown.
    was_told: bool = False  # It has been handed over as settled.
    server_since: float = inf
    motions_since: float = inf
    client_since: float = inf
    ends: tuple[Position, Position] | None = None  # A picture of it shows these two places.
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def duration(self) -> float:
        return self.end_time - self.time

    def span(self, start: Position, end: Position) -> None:
        """Its ends are the two that are furthest apart, of all the pairs that it is given."""
        if self.ends is None or start.distance_to(end) >= self.ends[0].distance_to(self.ends[1]):
            self.ends = start, end

    def cite(self, step: Step | None, note: str) -> None:
        if step is None:
            return
        cited = Evidence(step.record.packet, round(step.time, 6), note)
        if cited not in self.evidence:
            self.evidence[MAX_EVIDENCE - 1 :] = []
            self.evidence.append(cited)
