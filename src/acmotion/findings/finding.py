"""A glitch, as users are given it."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from acmotion.support.values import hex_id


class FindingKind(StrEnum):
    FORCED_POSITION = "forced_position"
    BLIP = "blip"
    SNAP = "snap"
    PULLED_BACK = "pulled_back"
    SLIDE = "slide"
    IMPOSSIBLE_SPEED = "impossible_speed"
    CLIENT_STALL = "client_stall"
    STICKY_LUNGE = "sticky_lunge"
    STUCK_MOVE_TO = "stuck_move_to"
    FLATTENED_JUMP = "flattened_jump"
    UNPLAYABLE_MOTION = "unplayable_motion"
    SPEED_MISMATCH = "speed_mismatch"
    SNAP_BACK = "snap_back"
    MISSED_STOP = "missed_stop"
    MISSED_JUMP = "missed_jump"
    MISDIRECTED_JUMP = "misdirected_jump"
    OUT_OF_PLACE = "out_of_place"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Blame(StrEnum):
    SERVER = "server"
    CLIENT = "client"
    LINK = "link"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Evidence:
    """One message in the story of a finding."""

    packet: int
    time: float
    note: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Finding:
    """One episode of one glitch. `packet` caused it, and `loc` is where it began."""

    kind: FindingKind
    severity: Severity
    time: float
    end_time: float
    object_id: int
    name: str | None
    packet: int
    distance_m: float
    loc: str
    message: str
    blame: Blame = Blame.UNKNOWN
    evidence: tuple[Evidence, ...] = ()

    def to_dict(self) -> dict[str, object]:
        """What `acmotion diagnose --json` prints for it."""
        return {
            "kind": self.kind.value,
            "severity": self.severity.value,
            "time": self.time,
            "end_time": self.end_time,
            "object_id": hex_id(self.object_id),
            "name": self.name,
            "packet": self.packet,
            "distance_m": self.distance_m,
            "loc": self.loc,
            "message": self.message,
            "blame": self.blame.value,
            "evidence": [asdict(each) for each in self.evidence],
        }

    def __repr__(self) -> str:
        return (
            f"<Finding {self.severity} {self.kind}: {self.distance_m:.1f} m, "
            f"{hex_id(self.object_id)} at {self.time:.2f} s>"
        )
