"""Knowing a datagram that the capture saw twice on its way (docs/spec/transport.md §8.3).

`tcpdump -i any` sees it on each interface that it crosses, and pktmon in each driver. A NAT between
two of those changes its addresses, but never its payload.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.traffic.connections import Flow
from acmotion.core.traffic.frames import UdpPacket

SAME_ENDS_S: Final = 0.002  # A sender's own repeats are further apart.
ACROSS_NAT_S: Final = 0.25  # It may wait in a queue between the two sides.
MAX_SIGHTINGS: Final = 4096  # in each of the two generations


@final
@mypyc_attr(acyclic=True)
class _Sighting:
    def __init__(self, flow: Flow, time: float) -> None:
        self.flow: Final = flow
        self.time: Final = time


@final
class Sightings:
    def __init__(self) -> None:
        self._newer: dict[bytes, _Sighting] = {}
        self._older: dict[bytes, _Sighting] = {}
        self._since = 0.0

    def add(self, packet: UdpPacket, flow: Flow, time: float) -> None:
        if abs(time - self._since) > ACROSS_NAT_S or len(self._newer) >= MAX_SIGHTINGS:
            self._older = self._newer
            self._newer = {}
            self._since = time
        self._newer[packet.payload] = _Sighting(flow, time)

    def original_of(self, packet: UdpPacket, time: float) -> Flow | None:
        """The flow in which this very datagram has just been seen."""
        seen = self._newer.get(packet.payload)
        if seen is None:
            seen = self._older.get(packet.payload)
        if seen is None:
            return None
        flow = seen.flow
        client = packet.destination if flow.from_server else packet.source
        server = packet.source if flow.from_server else packet.destination
        if client == flow.client_end and server == flow.server_end:
            return flow if abs(time - seen.time) <= SAME_ENDS_S else None
        # A NAT changes an address. Other ports on the same two machines are another conversation.
        is_translated = (
            client >> 16 != flow.client_end >> 16 or server >> 16 != flow.server_end >> 16
        )
        return flow if is_translated and abs(time - seen.time) <= ACROSS_NAT_S else None
