"""What reading a capture came across: counts, and kinds of trouble."""

from typing import Final, final

CUT_OFF: Final = "cut_off"
DAMAGED_FILE: Final = "damaged_file"
SHORT_SNAP_LENGTH: Final = "short_snap_length"
MALFORMED_MESSAGE: Final = "malformed_message"
UNKNOWN_MOTION: Final = "unknown_motion"
INCOMPLETE_MESSAGE: Final = "incomplete_message"
CLOCK_BACK: Final = "clock_back"
CLOCK_FORWARD: Final = "clock_forward"
SEVERAL_CLIENTS: Final = "several_clients"
SEVERAL_CAPTURES: Final = "several_captures"
TOO_MANY_CONNECTIONS: Final = "too_many_connections"
UNREADABLE_MEMBER: Final = "unreadable_member"


@final
class Trouble:
    """One kind of trouble, how often it came, and the first case."""

    def __init__(self, kind: str, first_packet: int, detail: str) -> None:
        self.kind: Final = kind
        self.first_packet: Final = first_packet
        self.detail: Final = detail
        self.count = 0


@final
class Tally:
    def __init__(self) -> None:
        self.packets = 0  # It counts every protocol, so it is the index of the one being read.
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
        self.truncated_packets = 0  # This counts any UDP packet, the game's or not.
        self.unknown_link_type = -1
        self.troubles: Final[dict[str, Trouble]] = {}

    def warn(self, kind: str, detail: str = "", count: int = 1, packet: int = -1) -> None:
        if kind not in self.troubles:
            first_packet = self.packets if packet < 0 else packet
            self.troubles[kind] = Trouble(kind, first_packet, detail)
        self.troubles[kind].count += count

    def ends_badly(self) -> bool:
        return CUT_OFF in self.troubles or DAMAGED_FILE in self.troubles
