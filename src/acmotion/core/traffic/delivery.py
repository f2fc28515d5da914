"""What a client's sequence numbers, acknowledgements and clocks say of its link and its capture.

Each direction numbers its datagrams, so a number that is skipped is a gap. If the receiver asks for
it, or it comes later as a resend, the link lost it. If it is never seen and never asked for, the
receiver had it and only the capture lacks it (docs/spec/transport.md §8.4).
"""

from typing import Final, final

from librt.strings import read_f32_le, read_f64_le, read_u32_le

from acmotion.core.space.scalars import is_finite
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram

MAX_GAPS: Final = 20_000  # Beyond this many unfilled gaps, a new one extends the latest.
FILLABLE_GAPS: Final = 64  # Only the latest gaps of a stream can still be filled.
MAX_STREAMS: Final = 64  # Retail keeps three connections at most, so older ones are dead.
RESTART_BEHIND: Final = 256  # No end resends a datagram that is this far behind.
RESTART_AHEAD: Final = 1_000_000
LEAST_ACK_ADVANCE: Final = 8  # With this many datagrams acknowledged, the other side surely spoke.
ONE_SIDED_DATAGRAMS: Final = 500  # Each end acknowledges every 2 s, so none is silent this long.
CLOCK_SAMPLES: Final = 15
LEAST_CLOCK_SAMPLES: Final = 5
SPREAD_PER_MEDIAN: Final = 3.4  # Two even draws differ by 0.29 of their range, at the median.
UNSTEADY_S: Final = 0.15  # The real captures stay under 0.1 s.
LEAST_REVERSAL_S: Final = 0.02  # Interfaces and processors disagree by less.
LONGEST_REVERSAL_S: Final = 1.0  # A longer step back is a clock that was set.
REVERSAL_MEMORY_S: Final = 30.0


@final
class Gap:
    """Datagrams that were due between two times. `missing` of them have still not been seen."""

    def __init__(
        self, from_server: bool, first: int, last: int, start: float, end: float, packet: int
    ) -> None:
        self.from_server: Final = from_server
        self.first: Final = first
        self.last: Final = last
        self.start: Final = start
        self.end = end
        self.packet: Final = packet
        self.missing = last - first + 1
        self.filled: Final[set[int]] = set()
        self.asked_for: Final[set[int]] = set()  # These were requested, and have not come.

    def lost_by_capture(self) -> int:
        return max(0, self.missing - len(self.asked_for))


@final
class Stream:
    """One direction of one connection."""

    def __init__(self, sequence: int, time: float) -> None:
        self.highest = sequence
        self.time = time
        self.gaps: Final[list[Gap]] = []
        self.first_ack = -1
        self.clock_offset: float | None = None

    def gap_at(self, sequence: int) -> Gap | None:
        for gap in self.gaps:
            if gap.first <= sequence <= gap.last and sequence not in gap.filled:
                return gap
        return None


@final
class Delivery:
    """One client's traffic, over all its connections. `gaps` are those that are still unfilled."""

    def __init__(self) -> None:
        self.gaps: Final[list[Gap]] = []
        self.server_datagrams = 0
        self.client_datagrams = 0
        self.recovered = 0  # The link lost these, and a resend made them good.
        self.unsteadiness = 0.0  # The times of the latest packets may be off by this many seconds.
        self.worst_unsteadiness = 0.0
        self.unsteady_packets = 0
        self.first_unsteady_packet = 0
        self._streams: Final[dict[int, Stream]] = {}
        self._acknowledges = False
        self._clock_steps: Final[list[float]] = []
        self._clock_spread = 0.0
        self._reversal = 0.0
        self._reversal_time = 0.0
        self._time = 0.0

    def lacks(self, from_server: bool) -> bool:
        """Whether that side was talking, and the capture has none of it."""
        seen = self.server_datagrams if from_server else self.client_datagrams
        other = self.client_datagrams if from_server else self.server_datagrams
        return seen == 0 and (self._acknowledges or other >= ONE_SIDED_DATAGRAMS)

    def lost_by_capture(self) -> int:
        return sum(gap.lost_by_capture() for gap in self.gaps)

    def lost_by_link(self) -> int:
        return self.recovered + sum(len(gap.asked_for) for gap in self.gaps)

    def add(self, datagram: Datagram, key: int, time: float, packet: int) -> float:
        """Take a datagram of the stream `key`, and return the most seconds that it can be late."""
        from_server = key & 1 != 0
        if from_server:
            self.server_datagrams += 1
        else:
            self.client_datagrams += 1
        lateness = 0.0
        if datagram.sequence != 0:
            stream = self._stream(key, datagram.sequence, time)
            lateness = self._follow(stream, datagram, from_server, time, packet)
            if datagram.sections and not datagram.damage:
                self._read_sections(stream, datagram, key, time)
        self._note_time(time, packet)
        return lateness

    def _stream(self, key: int, sequence: int, time: float) -> Stream:
        stream = self._streams.get(key)
        if stream is None or not -RESTART_BEHIND < sequence - stream.highest < RESTART_AHEAD:
            if len(self._streams) >= MAX_STREAMS:
                del self._streams[min(self._streams, key=lambda each: self._streams[each].time)]
            stream = self._streams[key] = Stream(sequence, time)
        return stream

    def _follow(
        self, stream: Stream, datagram: Datagram, from_server: bool, time: float, packet: int
    ) -> float:
        sequence = datagram.sequence
        # A plain datagram repeats the last number, but ACE's refusal to resend takes a new one.
        takes_number = datagram.flags & (wire.ENCRYPTED | wire.REJECT_RETRANSMIT) != 0
        if sequence > stream.highest:
            last_skipped = sequence - 1 if takes_number else sequence
            if last_skipped > stream.highest:
                start = min(stream.time, time)
                gap = Gap(from_server, stream.highest + 1, last_skipped, start, time, packet)
                self._open(stream, gap)
            stream.highest = sequence
            stream.time = time
        elif datagram.is_encrypted():
            filled = stream.gap_at(sequence)
            if filled is not None:
                self._fill(stream, filled, datagram)
                return max(0.0, time - filled.start)
        elif sequence == stream.highest:
            stream.time = time
        return 0.0

    def _open(self, stream: Stream, gap: Gap) -> None:
        if len(self.gaps) >= MAX_GAPS:
            self.gaps[-1].end = gap.end
            self.gaps[-1].missing += gap.missing
            return
        self.gaps.append(gap)
        stream.gaps.append(gap)
        if len(stream.gaps) > FILLABLE_GAPS:
            stream.gaps.pop(0)

    def _fill(self, stream: Stream, gap: Gap, datagram: Datagram) -> None:
        gap.filled.add(datagram.sequence)
        gap.asked_for.discard(datagram.sequence)
        gap.missing -= 1
        if datagram.flags & wire.RETRANSMISSION:
            self.recovered += 1
        if gap.missing == 0:
            stream.gaps.remove(gap)
            self.gaps.remove(gap)

    def _read_sections(self, stream: Stream, datagram: Datagram, key: int, time: float) -> None:
        sections = datagram.sections
        if datagram.flags & wire.ACK:
            ack = int(read_u32_le(sections[wire.ACK], 0))
            if stream.first_ack < 0:
                stream.first_ack = ack
            self._acknowledges = self._acknowledges or ack - stream.first_ack >= LEAST_ACK_ADVANCE
        opposite = self._streams.get(key ^ 1)
        if opposite is not None and datagram.flags & wire.REQUEST_RETRANSMIT:
            listed = sections[wire.REQUEST_RETRANSMIT]
            for offset in range(4, len(listed), 4):
                sequence = int(read_u32_le(listed, offset))
                gap = opposite.gap_at(sequence)
                if gap is not None:
                    gap.asked_for.add(sequence)
        if datagram.flags & wire.RETRANSMISSION:
            return  # It carries the clock of its first sending.
        if datagram.flags & wire.ECHO_REQUEST:
            self._compare_clock(stream, time - read_f32_le(sections[wire.ECHO_REQUEST], 0))
        elif datagram.flags & wire.TIME_SYNC and key & 1 and self.client_datagrams == 0:
            self._compare_clock(stream, time - read_f64_le(sections[wire.TIME_SYNC], 0))

    def _compare_clock(self, stream: Stream, offset: float) -> None:
        """The capture's clock less the sender's should be steady. A median ignores one hitch."""
        if not is_finite(offset):
            return
        earlier = stream.clock_offset
        stream.clock_offset = offset
        if earlier is None:
            return
        steps = self._clock_steps
        steps.append(abs(offset - earlier))
        if len(steps) > CLOCK_SAMPLES:
            steps.pop(0)
        if len(steps) >= LEAST_CLOCK_SAMPLES:
            self._clock_spread = SPREAD_PER_MEDIAN * sorted(steps)[(len(steps) - 1) // 2]

    def _note_time(self, time: float, packet: int) -> None:
        if time - self._reversal_time > REVERSAL_MEMORY_S:
            self._reversal = 0.0
        if LEAST_REVERSAL_S < self._time - time <= LONGEST_REVERSAL_S:
            self._reversal = max(self._reversal, self._time - time)
            self._reversal_time = time
        self._time = time
        self.unsteadiness = max(self._clock_spread, self._reversal)
        if self.unsteadiness >= UNSTEADY_S:
            if self.unsteady_packets == 0:
                self.first_unsteady_packet = packet
            self.unsteady_packets += 1
            self.worst_unsteadiness = max(self.worst_unsteadiness, self.unsteadiness)
