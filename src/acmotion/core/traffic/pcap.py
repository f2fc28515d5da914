"""The packets of a pcap or pcapng file that arrives in chunks (docs/spec/transport.md §8.1)."""

from typing import Final, final

from librt.strings import read_u16_be, read_u16_le, read_u32_be, read_u32_le
from mypy_extensions import i64

from acmotion.core.traffic.tally import DAMAGED_FILE
from acmotion.core.traffic.traffic import Record, Traffic

MAX_PACKET_BYTES: Final = 1 << 20  # Wireshark itself stops at 256 KiB
MAX_BLOCK_BYTES: Final = 16 << 20
MAX_INTERFACES: Final = 65536

_MICROSECONDS: Final = 1_000_000
_PCAP_MICRO: Final = 0xA1B2C3D4
_PCAP_NANO: Final = 0xA1B23C4D
_PCAP_VERSION: Final = 2
_PCAP_HEADER_BYTES: Final = 24
_RECORD_HEADER_BYTES: Final = 16

_SECTION_BLOCK: Final = 0x0A0D0D0A
_BYTE_ORDER_MARK: Final = 0x1A2B3C4D
_INTERFACE_BLOCK: Final = 1
_OLD_PACKET_BLOCK: Final = 2
_SIMPLE_PACKET_BLOCK: Final = 3
_PACKET_BLOCK: Final = 6
_EMPTY_BLOCK_BYTES: Final = 12
_TIME_UNIT_OPTION: Final = 9
_TIME_OFFSET_OPTION: Final = 14
_LATEST_MICROSECONDS: Final = _MICROSECONDS << 33  # pcap's own range, and as much again


def is_capture(start: bytes) -> bool:
    magics = [_PCAP_MICRO, _PCAP_NANO, _SECTION_BLOCK]
    return len(start) >= 4 and (
        int(read_u32_le(start, 0)) in magics or int(read_u32_be(start, 0)) in magics
    )


@final
class _Interface:
    def __init__(self, link_type: int, ticks_per_second: int) -> None:
        self.link_type: Final = link_type
        self.ticks_per_second = ticks_per_second
        self.offset_seconds = 0

    def microseconds(self, ticks: int) -> int:
        if self.ticks_per_second != _MICROSECONDS:
            ticks = (ticks * _MICROSECONDS + self.ticks_per_second // 2) // self.ticks_per_second
        return ticks + self.offset_seconds * _MICROSECONDS


@final
class PcapParser:
    """Hands each whole packet to `traffic`. The first chunk must pass `is_capture`.

    One that `continues` another file's traffic keeps that file's start as time 0.
    """

    def __init__(self, traffic: Traffic, continues: bool = False) -> None:
        self.stopped = False  # A damaged length leaves no way to find the next packet.
        self._traffic: Final = traffic
        self._tally: Final = traffic.tally
        self._data = b""
        self._big_endian = False
        self._in_blocks = False
        self._interfaces: list[_Interface] = []
        self._started = continues
        self._microseconds = 0

    def feed(self, chunk: bytes) -> list[Record]:
        """The messages that these further bytes complete."""
        self._data += chunk
        offset = 0
        while not self.stopped:
            size = self._read_next(offset, len(self._data) - offset)
            if size == 0:
                break
            offset += size
        self._data = self._data[offset:]
        return self._traffic.take_records()

    def is_cut_off(self) -> bool:
        """Whether what has been fed ends in the middle of a packet."""
        return len(self._data) > 0 and not self.stopped

    def _read_next(self, at: int, available: int) -> int:
        """Read one header, record or block, and return its size, or 0 if more must come first."""
        if available < _EMPTY_BLOCK_BYTES:
            return 0
        if (self._in_blocks or self._interfaces) and not self._starts_another_file(at):
            if self._in_blocks:
                return self._read_block(at, available)
            return self._read_record(at, available)
        if self._u32(at) == _SECTION_BLOCK:
            self._in_blocks = True
            return self._read_block(at, available)
        if available < _PCAP_HEADER_BYTES:
            return 0
        self._in_blocks = False
        self._big_endian = int(read_u32_le(self._data, at)) not in (_PCAP_MICRO, _PCAP_NANO)
        unit = _MICROSECONDS * (1000 if self._u32(at) == _PCAP_NANO else 1)
        self._interfaces = [_Interface(self._u32(at + 20) & 0xFFFF, unit)]
        return _PCAP_HEADER_BYTES

    def _starts_another_file(self, at: int) -> bool:
        """Files may be joined with `cat`. A magic number alone could be a packet's time."""
        data = self._data
        little = int(read_u32_le(data, at))
        if little == _SECTION_BLOCK:
            return _BYTE_ORDER_MARK in (
                int(read_u32_le(data, at + 8)),
                int(read_u32_be(data, at + 8)),
            )
        if little in (_PCAP_MICRO, _PCAP_NANO):
            return int(read_u16_le(data, at + 4)) == _PCAP_VERSION
        is_big = int(read_u32_be(data, at)) in (_PCAP_MICRO, _PCAP_NANO)
        return is_big and int(read_u16_be(data, at + 4)) == _PCAP_VERSION

    def _read_record(self, at: int, available: int) -> int:
        size = self._u32(at + 8)
        if size > MAX_PACKET_BYTES:
            return self._stop(f"a packet of {size} bytes is over the limit of {MAX_PACKET_BYTES}")
        if available < _RECORD_HEADER_BYTES + size:
            return 0
        interface = self._interfaces[0]
        seconds = i64(self._u32(at))  # as a plain int, the product would be a slow big number
        time = int(seconds * _MICROSECONDS) + interface.microseconds(self._u32(at + 4))
        self._read_packet(interface, time, at + _RECORD_HEADER_BYTES, size, self._u32(at + 12))
        return _RECORD_HEADER_BYTES + size

    def _read_block(self, at: int, available: int) -> int:
        kind = self._u32(at)
        if kind == _SECTION_BLOCK:
            self._big_endian = int(read_u32_be(self._data, at + 8)) == _BYTE_ORDER_MARK
            self._interfaces = []
        size = self._u32(at + 4)
        if size > MAX_BLOCK_BYTES:
            return self._stop(f"a block of {size} bytes is over the limit of {MAX_BLOCK_BYTES}")
        if available < size:
            return 0
        end = at + size - 4
        if size < _EMPTY_BLOCK_BYTES or self._u32(end) != size:
            return self._stop("a block's length is wrong")
        if kind == _INTERFACE_BLOCK:
            self._read_interface(at + 8, end)
        elif kind in (_PACKET_BLOCK, _OLD_PACKET_BLOCK):
            self._read_packet_block(at + 8, end, kind)
        elif kind == _SIMPLE_PACKET_BLOCK and self._interfaces and size > _EMPTY_BLOCK_BYTES:
            original = self._u32(at + 8)  # it has no time of its own
            captured = min(original, end - at - 12)
            self._read_packet(self._interfaces[0], self._microseconds, at + 12, captured, original)
        return size

    def _read_interface(self, at: int, end: int) -> None:
        if len(self._interfaces) == MAX_INTERFACES:
            self._stop(f"it is over the limit of {MAX_INTERFACES} interfaces")
            return
        interface = _Interface(self._u16(at), _MICROSECONDS)
        self._interfaces.append(interface)
        at += 8
        while at + 8 <= end:
            option = self._u16(at)
            value = self._data[at + 4 : min(at + 4 + self._u16(at + 2), end)]
            if option == _TIME_UNIT_OPTION and value:
                base = 2 if value[0] & 0x80 else 10
                interface.ticks_per_second = base ** (value[0] & 0x7F)
            elif option == _TIME_OFFSET_OPTION and len(value) == 8:
                little = value[::-1] if self._big_endian else value
                interface.offset_seconds = int.from_bytes(little, "little", signed=True)
            at += 4 + (len(value) + 3 & ~3)

    def _read_packet_block(self, at: int, end: int, kind: int) -> None:
        number = self._u32(at) if kind == _PACKET_BLOCK else self._u16(at)
        if at + 20 > end or at + 20 + self._u32(at + 12) > end or number >= len(self._interfaces):
            self._stop("a packet's length or interface is wrong")
            return
        interface = self._interfaces[number]
        time = interface.microseconds(self._u32(at + 4) << 32 | self._u32(at + 8))
        time = min(max(time, 0), _LATEST_MICROSECONDS)
        self._read_packet(interface, time, at + 20, self._u32(at + 12), self._u32(at + 16))

    def _read_packet(
        self, interface: _Interface, microseconds: int, at: int, size: int, original_size: int
    ) -> None:
        tally = self._tally
        self._microseconds = microseconds
        if not self._started:
            self._started = True
            tally.start_microseconds = microseconds
        elapsed = microseconds - tally.start_microseconds
        tally.duration_microseconds = max(tally.duration_microseconds, elapsed)
        time = elapsed / _MICROSECONDS
        udp = self._traffic.frames.find_udp(
            self._data, at, at + size, interface.link_type, size < original_size, time
        )
        if udp is not None:
            self._traffic.add(udp, time)
        tally.packets += 1

    def _stop(self, reason: str) -> int:
        self._tally.warn(DAMAGED_FILE, reason)
        self.stopped = True
        return 0

    def _u16(self, at: int) -> int:
        return int(read_u16_be(self._data, at) if self._big_endian else read_u16_le(self._data, at))

    def _u32(self, at: int) -> int:
        return int(read_u32_be(self._data, at) if self._big_endian else read_u32_le(self._data, at))
