"""Finding the UDP payload in a captured packet (docs/spec/transport.md §8.1 and §8.2).

The aclog logger leaves the IP length and both checksums 0, so the UDP length is the one believed.
"""

from typing import Final, final

from librt.strings import read_u16_be, read_u32_be
from mypy_extensions import mypyc_attr

from acmotion.core.traffic.ip_fragments import IpFragments
from acmotion.core.traffic.links import NO_IP, find_ip
from acmotion.core.traffic.tally import SHORT_SNAP_LENGTH, Tally

UDP: Final = 17
IP_HEADER_BYTES: Final = 20
UDP_HEADER_BYTES: Final = 8
FIRST_USUAL_PORT: Final = 9000
LAST_USUAL_PORT: Final = 9013

_IPV6_HEADER_BYTES: Final = 40
_MORE_FRAGMENTS: Final = 0x2000
_FRAGMENT_OFFSET: Final = 0x1FFF  # in units of 8 bytes
_TUNNELS: Final = {4: "an IP tunnel", 47: "a GRE tunnel", 50: "an IPsec tunnel"}


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class UdpPacket:
    """Each end is one number: its IPv4 address above its 16-bit port."""

    def __init__(self, source: int, destination: int, payload: bytes, missing: int) -> None:
        self.source: Final = source
        self.destination: Final = destination
        self.payload: Final = payload
        self.missing: Final = missing  # bytes of the payload that were not captured


@final
class Frames:
    def __init__(self, tally: Tally) -> None:
        self._tally: Final = tally
        self._fragments: Final = IpFragments(tally)

    def find_udp(
        self, data: bytes, start: int, end: int, link_type: int, truncated: bool, time: float
    ) -> UdpPacket | None:
        """The UDP that the packet data[start:end] holds or completes, if any."""
        tally = self._tally
        ip = find_ip(data, start, end, link_type, tally)
        if ip == NO_IP:
            return None
        udp = ip + IP_HEADER_BYTES
        if udp <= end:
            if not 0x45 <= data[ip] <= 0x4F or data[ip + 9] != UDP:
                self._pass_over(data, ip, end)
                return None
            udp = ip + 4 * (data[ip] & 0xF)
            split = int(read_u16_be(data, ip + 6)) & (_MORE_FRAGMENTS | _FRAGMENT_OFFSET)
            if split and (split & _FRAGMENT_OFFSET or not truncated):
                return self._add_piece(data, ip, udp, end, split, time)
        if udp + UDP_HEADER_BYTES > end:
            if truncated:
                tally.warn(SHORT_SNAP_LENGTH, f"only {end - start} bytes were kept")
            return None
        packet = _packet(data, ip, data, udp, end)
        if truncated and packet.missing:
            tally.truncated_packets += 1
        return packet

    def finish(self) -> None:
        self._fragments.finish()

    def _add_piece(
        self, data: bytes, ip: int, body: int, end: int, split: int, time: float
    ) -> UdpPacket | None:
        key = data[ip + 4 : ip + 6] + data[ip + 12 : ip + 20]
        piece = data[body : min(ip + int(read_u16_be(data, ip + 2)), end)]
        offset = 8 * (split & _FRAGMENT_OFFSET)
        whole = self._fragments.add(key, offset, split & _MORE_FRAGMENTS == 0, piece, time)
        if whole is None or len(whole) < UDP_HEADER_BYTES:
            return None
        return _packet(data, ip, whole, 0, len(whole))

    def _pass_over(self, data: bytes, ip: int, end: int) -> None:
        """TCP and the like cannot hold the game, so they count as read."""
        if data[ip] >> 4 == 6:
            udp = ip + _IPV6_HEADER_BYTES
            is_udp = udp + UDP_HEADER_BYTES <= end and data[ip + 6] == UDP
            if is_udp and (_is_usual_port(data, udp) or _is_usual_port(data, udp + 2)):
                self._tally.pass_over("IPv6 on the game's ports", True)
            else:
                self._tally.pass_over("IPv6", False)
        elif data[ip] >> 4 != 4:
            self._tally.pass_over("an unknown kind of IP", False)
        elif data[ip + 9] in _TUNNELS:
            self._tally.pass_over(_TUNNELS[data[ip + 9]], True)


def _packet(header: bytes, ip: int, data: bytes, udp: int, end: int) -> UdpPacket:
    payload_end = udp + int(read_u16_be(data, udp + 4))
    return UdpPacket(
        int(read_u32_be(header, ip + 12)) << 16 | int(read_u16_be(data, udp)),
        int(read_u32_be(header, ip + 16)) << 16 | int(read_u16_be(data, udp + 2)),
        data[udp + UDP_HEADER_BYTES : min(payload_end, end)],
        max(payload_end - end, 0),
    )


def _is_usual_port(data: bytes, at: int) -> bool:
    return FIRST_USUAL_PORT <= int(read_u16_be(data, at)) <= LAST_USUAL_PORT


def endpoint_text(endpoint: int) -> str:
    address = ".".join([str(part) for part in (endpoint >> 16).to_bytes(4, "big")])
    return f"{address}:{endpoint & 0xFFFF}"
