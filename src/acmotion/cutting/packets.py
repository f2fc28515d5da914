"""A cut's messages as a pcap.

What was late or missing in the capture is late or missing in the cut too. Otherwise the server
would be blamed for what the link did.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from acmotion.capture.writer import MADE_UP_CLIENT, MadeUpCapture
from acmotion.core.messages.message import GameAction
from acmotion.core.traffic.delivery import Gap
from acmotion.cutting.footage import Line

NO_LINE = -1
CLIENT_PORTS = 15_000


class Edge(NamedTuple):
    """The start or end of the time in which a datagram was due. `late` is the line that it held."""

    time: float
    is_end: bool
    from_server: bool
    late: int = NO_LINE
    was_asked_for: bool = False


def pcap_of(lines: list[Line], gaps: Iterable[Gap], date: float) -> bytes:
    """The first line is at time 0, which is the Unix time `date`."""
    first = lines[0].time
    edges = deque(sorted(_edges(lines, gaps)))
    # Every cut numbers its messages afresh. From one port, a second would pass for duplicates.
    mark = crc32(b"".join(bytes(line.message) for line in lines))
    host, first_port = MADE_UP_CLIENT
    capture = MadeUpCapture(date, (host, first_port + mark % CLIENT_PORTS))
    lost: dict[int, int] = {}
    for index, line in enumerate(lines):
        while edges and edges[0].time <= line.time:
            edge = edges.popleft()
            if edge.is_end:
                lost[edge.late] = capture.skip(edge.from_server)
            time = max(0.0, edge.time - first)
            capture.add_count(time, edge.from_server)
            if edge.was_asked_for:
                capture.add_request(time, not edge.from_server, lost[edge.late])
        capture.add(line.time - first, _is_from_server(line), line.message, lost.get(index, 0))
    return bytes(capture)


def _edges(lines: list[Line], gaps: Iterable[Gap]) -> Iterator[Edge]:
    for gap in gaps:
        if gap.end >= lines[0].time and gap.start <= lines[-1].time:
            end = min(gap.end, lines[-1].time)
            yield Edge(gap.start, False, gap.from_server)
            yield Edge(end, True, gap.from_server, was_asked_for=not gap.lost_by_capture())
    for index, line in enumerate(lines):
        if line.lateness:
            for is_end in False, True:
                yield Edge(line.time - line.lateness, is_end, _is_from_server(line), index)


def _is_from_server(line: Line) -> bool:
    return not isinstance(line.message, GameAction)
