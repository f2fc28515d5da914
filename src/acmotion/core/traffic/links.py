"""Finding the IPv4 header in a frame (docs/spec/transport.md §8.1).

Every function takes the frame as data[start:end], and gives the header's index or NO_IP. A frame
that is passed over unread is counted in the tally, by what it is.
"""

from typing import Final

from librt.strings import read_u16_be, read_u16_le

from acmotion.core.traffic.tally import Tally

NO_IP: Final = -1
ETHERNET: Final = 1
IPV4: Final = 0x0800

_PPP: Final = 9
_PPP_SERIAL: Final = 50
_PPP_ETHERNET: Final = 51
_WIFI: Final = 105
_LINUX_ANY: Final = 113
_RADIOTAP: Final = 127
_PPI: Final = 192
_LINUX_ANY_2: Final = 276
_BARE_HEADER_BYTES: Final = {0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0}  # loopback, raw

_ARP: Final = 0x0806
_IPV6: Final = 0x86DD
_PPPOE: Final = 0x8864
_LEAST_ETHERNET_TYPE: Final = 0x0600  # A smaller number is a length, as in spanning tree's frames.
_PPP_IPV4: Final = 0x21
_PPP_IPV6: Final = 0x57
_ETHERNET_BYTES: Final = 14
_VLAN_TAG_BYTES: Final = 4
_PPPOE_BYTES: Final = 6

_WIFI_BYTES: Final = 24
_WIFI_LONGEST_EXTRAS: Final = 22  # a fourth address, QoS, HT control, padding and a cipher's header
_WIFI_DATA: Final = 0x08
_WIFI_QOS_DATA: Final = 0x88
_WIFI_PROTECTED: Final = 0x40
_SNAP: Final = b"\xaa\xaa\x03\x00\x00\x00"
_SNAP_BYTES: Final = 8  # with the type that follows


def find_ip(data: bytes, start: int, end: int, link_type: int, tally: Tally) -> int:
    if link_type == ETHERNET:
        return _in_ethernet(data, start, end, tally)
    if link_type == _LINUX_ANY:
        return _after_type(data, start + 14, start + 16, end, tally)
    if link_type == _LINUX_ANY_2:
        return _after_type(data, start, start + 20, end, tally)
    if link_type in _BARE_HEADER_BYTES:
        return start + _BARE_HEADER_BYTES[link_type]
    if link_type in (_PPP, _PPP_SERIAL):
        return _in_ppp(data, start, end, tally)
    if link_type == _PPP_ETHERNET:
        return _in_ppp(data, start + _PPPOE_BYTES, end, tally)
    if link_type == _WIFI:
        return _in_wifi(data, start, end, tally)
    if link_type in (_RADIOTAP, _PPI):
        if start + 8 > end:
            return NO_IP
        frame = start + int(read_u16_le(data, start + 2))
        if link_type == _PPI and int(read_u16_le(data, start + 4)) == ETHERNET:
            return _in_ethernet(data, frame, end, tally)
        return _in_wifi(data, frame, end, tally)
    tally.pass_over(f"link type {link_type}", True)
    return NO_IP


def _in_ethernet(data: bytes, start: int, end: int, tally: Tally) -> int:
    """Windows' pktmon calls every frame Ethernet: Wi-Fi, and a tunnel's or a modem's bare IP."""
    if start + _WIFI_BYTES <= end:
        first = data[start]
        if first in (_WIFI_DATA, _WIFI_QOS_DATA):
            snap = _find_snap(data, start, end)
            if snap >= 0:
                return _after_wifi_header(data, start, snap, end, tally)
        if first == 0x45 and int(read_u16_be(data, start + 2)) == end - start:
            return start  # As a destination, this would be an unassigned multicast address.
    return _after_type(data, start + 12, start + _ETHERNET_BYTES, end, tally)


def _after_type(data: bytes, type_at: int, body: int, end: int, tally: Tally) -> int:
    """Follow an Ethernet type. A frame that ends before its body gives an index past its end."""
    while body <= end:
        type = int(read_u16_be(data, type_at))
        if type in (IPV4, _IPV6):
            return body
        if type == _PPPOE:
            return _in_ppp(data, body + _PPPOE_BYTES, end, tally)
        if type not in (0x8100, 0x88A8, 0x9100):
            if type in (0x8847, 0x8848):
                tally.pass_over("MPLS", True)
            elif type != _ARP and type >= _LEAST_ETHERNET_TYPE:
                tally.pass_over(f"Ethernet type 0x{type:04X}", False)
            elif type != _ARP:
                tally.pass_over("IEEE 802.3", False)
            return NO_IP
        type_at = body + 2
        body += _VLAN_TAG_BYTES
    return body


def _in_ppp(data: bytes, start: int, end: int, tally: Tally) -> int:
    if start + 4 > end:
        return end
    if data[start] == 0xFF:  # A serial link's address and control bytes may come first.
        start += 2
    is_short = data[start] & 1 != 0  # A protocol may leave out its leading zero.
    protocol = data[start] if is_short else int(read_u16_be(data, start))
    if protocol in (_PPP_IPV4, _PPP_IPV6):
        return start + (1 if is_short else 2)
    if protocol < 0x8000:  # The rest set up the link.
        tally.pass_over("compressed or encrypted PPP", True)
    return NO_IP


def _in_wifi(data: bytes, start: int, end: int, tally: Tally) -> int:
    if start >= end or data[start] & 3:
        tally.pass_over("Wi-Fi with an unknown header", True)
        return NO_IP
    if start + _WIFI_BYTES > end or data[start] & 0x4C != _WIFI_DATA:
        return NO_IP  # Beacons, acknowledgements and null frames carry no data.
    snap = _find_snap(data, start, end)
    if snap >= 0:
        return _after_wifi_header(data, start, snap, end, tally)
    is_protected = data[start + 1] & _WIFI_PROTECTED != 0
    tally.pass_over("encrypted Wi-Fi" if is_protected else "Wi-Fi with an unknown header", True)
    return NO_IP


def _find_snap(data: bytes, start: int, end: int) -> int:
    """Drivers leave flags set for fields that they have removed, so the header is searched."""
    first = start + _WIFI_BYTES
    return data.find(_SNAP, first, min(first + _WIFI_LONGEST_EXTRAS + len(_SNAP), end))


def _after_wifi_header(data: bytes, start: int, snap: int, end: int, tally: Tally) -> int:
    """An aggregate's first packet follows its length. The others are not read."""
    qos = start + _WIFI_BYTES + (6 if data[start + 1] & 3 == 3 else 0)
    is_aggregate = data[start] == _WIFI_QOS_DATA and qos + 16 <= snap and data[qos] & 0x80 != 0
    if is_aggregate and snap + int(read_u16_be(data, snap - 2)) + _ETHERNET_BYTES < end:
        tally.pass_over("aggregated Wi-Fi, after its first packet", True)
    return _after_type(data, snap + len(_SNAP), snap + _SNAP_BYTES, end, tally)
