"""Finding the UDP payload in a captured packet (docs/spec/transport.md §8.1 and §8.2).

The aclog logger leaves the IP length and both checksums 0, so only the UDP length is believed.
"""

from typing import Final, final

from librt.strings import read_u16_be, read_u32_be
from mypy_extensions import mypyc_attr

from acmotion.core.traffic.tally import SHORT_SNAP_LENGTH, Tally

ETHERNET: Final = 1
IPV4: Final = 0x0800
UDP: Final = 17
IP_HEADER_BYTES: Final = 20
UDP_HEADER_BYTES: Final = 8

_LINUX_ANY: Final = 113
_LINUX_ANY_2: Final = 276
_HEADER_BYTES: Final = {
    0: 4,  # loopback
    108: 4,
    12: 0,  # raw IP
    14: 0,
    101: 0,
    228: 0,
    ETHERNET: 14,
    _LINUX_ANY: 16,
    _LINUX_ANY_2: 20,
}
_VLAN_TAG_BYTES: Final = 4


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class UdpPacket:
    """Each end is one number: its IPv4 address above its 16-bit port."""

    def __init__(self, source: int, destination: int, payload: bytes, missing: int) -> None:
        self.source: Final = source
        self.destination: Final = destination
        self.payload: Final = payload
        self.missing: Final = missing  # bytes of the payload that were not captured


def find_udp(
    data: bytes, start: int, end: int, link_type: int, truncated: bool, tally: Tally
) -> UdpPacket | None:
    """The UDP in the packet data[start:end], or None if it is something else."""
    header_size = _HEADER_BYTES.get(link_type, -1)
    if header_size < 0:
        tally.unknown_link_type = link_type
        return None
    ip = start + header_size
    if link_type in (ETHERNET, _LINUX_ANY, _LINUX_ANY_2) and ip <= end:
        protocol = int(read_u16_be(data, start if link_type == _LINUX_ANY_2 else ip - 2))
        while protocol in (0x8100, 0x88A8, 0x9100) and ip + _VLAN_TAG_BYTES <= end:
            ip += _VLAN_TAG_BYTES
            protocol = int(read_u16_be(data, ip - 2))
        if protocol != IPV4:
            return None
    udp = ip + IP_HEADER_BYTES
    if udp <= end:
        is_later_piece = int(read_u16_be(data, ip + 6)) & 0x1FFF != 0
        if not 0x45 <= data[ip] <= 0x4F or data[ip + 9] != UDP or is_later_piece:
            return None
        udp = ip + 4 * (data[ip] & 0xF)
    payload = udp + UDP_HEADER_BYTES
    if payload > end:
        if truncated:
            tally.warn(SHORT_SNAP_LENGTH, f"only {end - start} bytes were kept")
        return None
    payload_end = udp + int(read_u16_be(data, udp + 4))
    if truncated and payload_end > end:
        tally.truncated_packets += 1
    return UdpPacket(
        int(read_u32_be(data, ip + 12)) << 16 | int(read_u16_be(data, udp)),
        int(read_u32_be(data, ip + 16)) << 16 | int(read_u16_be(data, udp + 2)),
        data[payload : min(payload_end, end)],
        max(payload_end - end, 0),
    )


def endpoint_text(endpoint: int) -> str:
    address = ".".join([str(part) for part in (endpoint >> 16).to_bytes(4, "big")])
    return f"{address}:{endpoint & 0xFFFF}"
