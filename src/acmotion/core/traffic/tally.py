"""What reading a capture came across: counts, and named warnings."""

from typing import Any, Final, final

from acmotion.core.transport.datagram import BAD_FRAGMENT, MALFORMED_DATAGRAM, ZERO_SIZE_FRAGMENT

CUT_OFF: Final = "cut_off"
DAMAGED_FILE: Final = "damaged_file"
SHORT_SNAP_LENGTH: Final = "short_snap_length"
MALFORMED_MESSAGE: Final = "malformed_message"
INCOMPLETE_MESSAGE: Final = "incomplete_message"
CLOCK_BACK: Final = "clock_back"
CLOCK_FORWARD: Final = "clock_forward"
SEVERAL_CLIENTS: Final = "several_clients"
SEVERAL_CAPTURES: Final = "several_captures"
TOO_MANY_CONNECTIONS: Final = "too_many_connections"
UNREADABLE_MEMBER: Final = "unreadable_member"

_TEXTS: Final = {
    CUT_OFF: "the file is cut off; everything before the cut was read",
    DAMAGED_FILE: "the file is damaged; everything before the damage was read",
    SHORT_SNAP_LENGTH: "packets were truncated by a short snap length; capture whole packets",
    MALFORMED_DATAGRAM: "a malformed datagram was skipped",
    ZERO_SIZE_FRAGMENT: "a zero-size fragment was skipped",
    BAD_FRAGMENT: "a fragment with an impossible size, index or count was skipped",
    MALFORMED_MESSAGE: "a malformed message was skipped",
    INCOMPLETE_MESSAGE: "an incomplete message was skipped, as some of its fragments are missing",
    CLOCK_BACK: "the capture's clock jumps backwards",
    CLOCK_FORWARD: "the capture's clock jumps forwards, or the traffic has a long gap",
    SEVERAL_CLIENTS: "the capture holds several clients; choose one with --client N",
    SEVERAL_CAPTURES: "the archive holds several captures; use a later --client N, or batch",
    TOO_MANY_CONNECTIONS: "a datagram was skipped, being past the limit on connections",
    UNREADABLE_MEMBER: "a member of the archive could not be read",
}


@final
class CaptureWarning:
    """One kind of trouble, how often it came, and the first case."""

    def __init__(self, kind: str, first_packet: int, detail: str) -> None:
        self.kind: Final = kind
        self.first_packet: Final = first_packet
        self.detail: Final = detail
        self.count = 0

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "count": self.count,
            "first_packet": self.first_packet,
            "message": str(self),
        }

    def __str__(self) -> str:
        times = "once, at" if self.count == 1 else f"{self.count} times, first at"
        detail = f": {self.detail}" if self.detail else ""
        if self.kind in (SEVERAL_CLIENTS, SEVERAL_CAPTURES, UNREADABLE_MEMBER):
            return f"{_TEXTS[self.kind]} ({self.detail})"
        return f"{_TEXTS[self.kind]} ({times} packet {self.first_packet}{detail})"

    def __repr__(self) -> str:
        return f"<CaptureWarning {self.kind}: {self}>"


@final
class Tally:
    def __init__(self) -> None:
        self.packets = 0  # of any protocol; also the index of the one being read
        self.start_microseconds = 0  # Unix time of the first packet
        self.duration_microseconds = 0
        self.datagrams_c2s = 0
        self.datagrams_s2c = 0
        self.retransmitted_datagrams = 0
        self.fragments = 0
        self.duplicate_fragments = 0
        self.messages = 0
        self.multi_fragment_messages = 0
        self.incomplete_messages = 0
        self.types: Final[dict[str, int]] = {}
        self.opcodes_c2s: Final[dict[int, int]] = {}  # a wrapper's inner type is in the high half
        self.opcodes_s2c: Final[dict[int, int]] = {}
        self.truncated_packets = 0  # any UDP, ours or not
        self.unknown_link_type = -1
        self.warnings: Final[dict[str, CaptureWarning]] = {}

    def warn(self, kind: str, detail: str = "", count: int = 1, packet: int = -1) -> None:
        if kind not in self.warnings:
            first_packet = self.packets if packet < 0 else packet
            self.warnings[kind] = CaptureWarning(kind, first_packet, detail)
        self.warnings[kind].count += count

    def ends_badly(self) -> bool:
        return CUT_OFF in self.warnings or DAMAGED_FILE in self.warnings
