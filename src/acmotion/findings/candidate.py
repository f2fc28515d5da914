"""An episode that its detector has judged, and which others it accounts for."""

from dataclasses import dataclass, replace

from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, Finding, FindingKind, Severity
from acmotion.support.places import format_loc

BEFORE_CAUSE_S = 1.5  # A bad position spoils the stride to it, which is a second long.
AFTER_CAUSE_S = 2.5  # It spoils the next stride too, and the client then has to catch up.
SEVERITY_ORDER = {severity: order for order, severity in enumerate(Severity)}
BY_THE_LINK = " Packets were lost or held up on the way just then, which is enough to explain it."

_PLACINGS = (FindingKind.BLIP, FindingKind.SNAP)
_JUMPS = (FindingKind.FLATTENED_JUMP, FindingKind.MISSED_JUMP, FindingKind.MISDIRECTED_JUMP)
_CAUSES = (
    *_JUMPS,
    FindingKind.SPEED_MISMATCH,
    FindingKind.SNAP_BACK,
    FindingKind.MISSED_STOP,
    FindingKind.STUCK_MOVE_TO,
)
# One fault can look like several glitches. The one that says most stands for the rest.
EXPLAINED_BY = {
    FindingKind.BLIP: _CAUSES,
    FindingKind.PULLED_BACK: (*_CAUSES, *_PLACINGS),
    FindingKind.IMPOSSIBLE_SPEED: (*_CAUSES, *_PLACINGS, FindingKind.PULLED_BACK),
    FindingKind.SLIDE: (*_JUMPS, *_PLACINGS, FindingKind.IMPOSSIBLE_SPEED),
    FindingKind.OUT_OF_PLACE: tuple(
        set(FindingKind) - {FindingKind.OUT_OF_PLACE, FindingKind.UNPLAYABLE_MOTION}
    ),
}


@dataclass(frozen=True, slots=True)
class Candidate:
    kind: FindingKind
    severity: Severity
    blame: Blame
    episode: Episode
    message: str

    def rank(self) -> tuple[bool, int, float, float, int]:
        episode = self.episode
        tracked = episode.tracked
        is_unwanted = episode.is_excused or not tracked.is_chosen
        size = round(episode.distance, 3)
        return is_unwanted, SEVERITY_ORDER[self.severity], -size, episode.time, tracked.id

    def accounts_for(self, other: "Candidate") -> bool:
        return (
            self.episode.tracked is other.episode.tracked
            and self.kind in EXPLAINED_BY.get(other.kind, ())
            and SEVERITY_ORDER[self.severity] <= SEVERITY_ORDER[other.severity]
            and self.episode.time - BEFORE_CAUSE_S <= other.episode.time
            and other.episode.end_time <= self.episode.end_time + AFTER_CAUSE_S
        )

    def blamed_on_the_link(self) -> "Candidate":
        """A rubber band or a stall is as bad whoever caused it. The rest are then not bugs."""
        is_felt = self.kind in (FindingKind.FORCED_POSITION, FindingKind.CLIENT_STALL)
        severity = self.severity if is_felt else Severity.INFO
        return replace(
            self, severity=severity, blame=Blame.LINK, message=self.message + BY_THE_LINK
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
            blame=self.blame,
            evidence=tuple(sorted(episode.evidence, key=lambda each: each.packet)),
        )
