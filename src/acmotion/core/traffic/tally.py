"""What reading a capture came across: counts, and kinds of trouble."""

from typing import Final, final

from acmotion.core.traffic.delivery import Delivery

CUT_OFF: Final = "cut_off"
DAMAGED_FILE: Final = "damaged_file"
SHORT_SNAP_LENGTH: Final = "short_snap_length"
MALFORMED_MESSAGE: Final = "malformed_message"
UNKNOWN_MOTION: Final = "unknown_motion"
INCOMPLETE_MESSAGE: Final = "incomplete_message"
CLOCK_BACK: Final = "clock_back"
CLOCK_FORWARD: Final = "clock_forward"
MISSING_PACKETS: Final = "missing_packets"
MISSING_DIRECTION: Final = "missing_direction"
UNSTEADY_TIMES: Final = "unsteady_times"
SEVERAL_CLIENTS: Final = "several_clients"
SEVERAL_CAPTURES: Final = "several_captures"
TOO_MANY_CONNECTIONS: Final = "too_many_connections"
UNREADABLE_MEMBER: Final = "unreadable_member"
UNREAD_FRAMES: Final = "unread_frames"
EMPTY_PART: Final = "empty_part"

LEAST_HOLE_S: Final = 2.5  # A live connection is never silent for over 2 s.
LEAST_UNSTEADY_PACKETS: Final = 20
MAX_UNREAD_KINDS: Final = 8  # The rest are counted together.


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
        self.lost_by_link = 0  # This and the next count the datagrams of the wanted clients.
        self.lost_by_capture = 0
        self.fragments = 0
        self.duplicate_fragments = 0
        self.messages = 0
        self.multi_fragment_messages = 0
        self.incomplete_messages = 0
        self.types: Final[dict[str, int]] = {}
        self.opcodes_c2s: Final[dict[int, int]] = {}  # a wrapper's inner type is in the high half
        self.opcodes_s2c: Final[dict[int, int]] = {}
        self.truncated_packets = 0  # This counts any UDP packet, the game's or not.
        self.unread: Final[dict[str, int]] = {}  # It counts frames by what they are.
        self.suspects: Final[set[str]] = set()  # These unread kinds may hold the game.
        self.troubles: Final[dict[str, Trouble]] = {}

    def warn(self, kind: str, detail: str = "", count: int = 1, packet: int = -1) -> None:
        if kind not in self.troubles:
            first_packet = self.packets if packet < 0 else packet
            self.troubles[kind] = Trouble(kind, first_packet, detail)
        self.troubles[kind].count += count

    def pass_over(self, what: str, is_suspect: bool, count: int = 1, packet: int = -1) -> None:
        """Count frames that cannot be read. Every network has some, so only a suspect warns."""
        if what not in self.unread and len(self.unread) >= MAX_UNREAD_KINDS:
            what = "other framings" if is_suspect else "other protocols"
        self.unread[what] = self.unread.get(what, 0) + count
        if is_suspect:
            self.suspects.add(what)
            self.warn(UNREAD_FRAMES, "", count, packet)

    def add_delivery(self, delivery: Delivery) -> None:
        """Count what a client's link and capture lost, and warn of damage to the capture."""
        self.lost_by_link += delivery.lost_by_link()
        self.lost_by_capture += delivery.lost_by_capture()
        holes = [gap for gap in delivery.gaps if gap.lost_by_capture()]
        if holes:
            worst = max(holes, key=lambda gap: gap.missing)
            seconds = worst.end - worst.start
            is_long = seconds >= LEAST_HOLE_S and worst.missing > 2
            detail = f"the largest hole is {seconds:.1f} s, before packet {worst.packet}"
            count = delivery.lost_by_capture()
            self.warn(MISSING_PACKETS, detail if is_long else "", count, holes[0].packet)
        if delivery.lacks(True) or delivery.lacks(False):
            side = "server" if delivery.lacks(True) else "client"
            self.warn(MISSING_DIRECTION, f"nothing from the {side}", 1, 0)
        if delivery.unsteady_packets >= LEAST_UNSTEADY_PACKETS:
            detail = f"by up to {delivery.worst_unsteadiness:.1f} s"
            first = delivery.first_unsteady_packet
            self.warn(UNSTEADY_TIMES, detail, delivery.unsteady_packets, first)
