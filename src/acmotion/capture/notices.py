"""Warnings about a capture, in words."""

from dataclasses import asdict, dataclass
from typing import Any

from acmotion.core.traffic import tally as kinds
from acmotion.core.traffic.tally import Tally, Trouble
from acmotion.core.transport.datagram import BAD_FRAGMENT, MALFORMED_DATAGRAM, ZERO_SIZE_FRAGMENT

TEXTS = {
    kinds.CUT_OFF: "the file is cut off; everything before the cut was read",
    kinds.DAMAGED_FILE: "the file is damaged; everything before the damage was read",
    kinds.SHORT_SNAP_LENGTH: (
        "packets were truncated by a short snap length; capture whole packets, "
        "as pktmon does with --pkt-size 0"
    ),
    MALFORMED_DATAGRAM: "a malformed datagram was skipped",
    ZERO_SIZE_FRAGMENT: "a zero-size fragment was skipped",
    BAD_FRAGMENT: "a fragment with an impossible size, index or count was skipped",
    kinds.MALFORMED_MESSAGE: "a malformed message was skipped",
    kinds.UNKNOWN_MOTION: "a motion with an unknown index cannot be played",
    kinds.INCOMPLETE_MESSAGE: (
        "an incomplete message was skipped, as some of its fragments are missing"
    ),
    kinds.CLOCK_BACK: "the capture's clock jumps backwards",
    kinds.CLOCK_FORWARD: "the capture's clock jumps forwards, or the traffic has a long gap",
    kinds.MISSING_PACKETS: "the capture has holes: it lost packets that the other end received",
    kinds.MISSING_DIRECTION: "the capture has only one direction of the traffic",
    kinds.UNSTEADY_TIMES: "the capture's timestamps are unsteady, from its clock or a jittery link",
    kinds.SEVERAL_CLIENTS: "the capture holds several clients; choose one with --client N",
    kinds.SEVERAL_CAPTURES: "the archive holds several captures; use a later --client N, or batch",
    kinds.TOO_MANY_CONNECTIONS: "a datagram was skipped, being past the limit on connections",
    kinds.UNREADABLE_MEMBER: "a member of the archive could not be read",
    kinds.UNREAD_FRAMES: "frames that may hold the game's traffic could not be read",
    kinds.EMPTY_PART: "one of the files has no packets",
}
ABOUT_THE_WHOLE_FILE = (
    kinds.MISSING_DIRECTION,
    kinds.SEVERAL_CLIENTS,
    kinds.SEVERAL_CAPTURES,
    kinds.UNREADABLE_MEMBER,
    kinds.UNREAD_FRAMES,
    kinds.EMPTY_PART,
)


@dataclass(frozen=True)
class Notice:
    """One kind of thing that was wrong or left out, how often, and where it first was."""

    kind: str
    count: int
    first_packet: int | None
    message: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return self.message


def counted_notice(kind: str, text: str, count: int, first_packet: int, detail: str = "") -> Notice:
    times = "once, at" if count == 1 else f"{count} times, first at"
    message = f"{text} ({times} packet {first_packet}{detail and ': '}{detail})"
    return Notice(kind, count, first_packet, message)


def notices_of(tally: Tally) -> list[Notice]:
    suspects = {what: count for what, count in tally.unread.items() if what in tally.suspects}
    return [
        notice_of(trouble, unread_text(suspects) if kind == kinds.UNREAD_FRAMES else "")
        for kind, trouble in tally.troubles.items()
    ]


def unread_text(counts: dict[str, int]) -> str:
    commonest = sorted(counts.items(), key=lambda each: -each[1])
    return "; ".join(f"{what}: {count:,}" for what, count in commonest)


def notice_of(trouble: Trouble, detail: str = "") -> Notice:
    kind, count, first_packet = trouble.kind, trouble.count, trouble.first_packet
    if kind in ABOUT_THE_WHOLE_FILE:
        return Notice(kind, count, first_packet, f"{TEXTS[kind]} ({detail or trouble.detail})")
    return counted_notice(kind, TEXTS[kind], count, first_packet, trouble.detail)
