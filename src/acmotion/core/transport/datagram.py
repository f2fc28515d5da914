"""Datagrams: a header, sections, fragments and a checksum (docs/spec/transport.md §1-4)."""

from typing import Final, final

from librt.strings import read_u16_le, read_u32_le
from mypy_extensions import mypyc_attr

from acmotion.core.messages.fields import Reader, Writer

HEADER_BYTES: Final = 20
FRAGMENT_HEADER_BYTES: Final = 16
# Neither the retail client nor ACE sends more than this after the header.
MAX_PAYLOAD_BYTES: Final = 464
PIECE_BYTES: Final = 448
MAX_MESSAGE_BYTES: Final = 1 << 20
MAX_PIECES: Final = (MAX_MESSAGE_BYTES + PIECE_BYTES - 1) // PIECE_BYTES

RETRANSMISSION: Final = 0x1
ENCRYPTED: Final = 0x2
HAS_FRAGMENTS: Final = 0x4
SERVER_SWITCH: Final = 0x100
REFERRAL: Final = 0x800
REQUEST_RETRANSMIT: Final = 0x1000
REJECT_RETRANSMIT: Final = 0x2000
ACK: Final = 0x4000
DISCONNECT: Final = 0x8000
LOGIN_REQUEST: Final = 0x10000
WORLD_LOGIN_REQUEST: Final = 0x20000
CONNECT_REQUEST: Final = 0x40000
CONNECT_RESPONSE: Final = 0x80000
NET_ERROR: Final = 0x100000
NET_ERROR_DISCONNECT: Final = 0x200000
COMMAND: Final = 0x400000
TIME_SYNC: Final = 0x1000000
ECHO_REQUEST: Final = 0x2000000
ECHO_RESPONSE: Final = 0x4000000
FLOW: Final = 0x8000000
NEEDS_KEY: Final = (
    HAS_FRAGMENTS
    | SERVER_SWITCH
    | REFERRAL
    | NET_ERROR_DISCONNECT
    | TIME_SYNC
    | ECHO_REQUEST
    | ECHO_RESPONSE
    | FLOW
)

ZERO_SIZE_FRAGMENT: Final = "zero_size_fragment"
BAD_FRAGMENT: Final = "bad_fragment"
MALFORMED_DATAGRAM: Final = "malformed_datagram"

_FIRST_SECTION: Final = 0x100
_SECTION_BYTES: Final = {
    SERVER_SWITCH: 8,
    0x200: 16,
    0x400: 0,
    REFERRAL: 32,
    ACK: 4,
    DISCONNECT: 0,
    WORLD_LOGIN_REQUEST: 8,
    CONNECT_REQUEST: 32,
    CONNECT_RESPONSE: 8,
    NET_ERROR: 8,
    NET_ERROR_DISCONNECT: 8,
    COMMAND: 8,
    TIME_SYNC: 8,
    ECHO_REQUEST: 4,
    ECHO_RESPONSE: 8,
    FLOW: 6,
}
_CHECKSUM_FILLER: Final = 0xBADD70DD
_WORD: Final = 0xFFFFFFFF


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Fragment:
    """Piece number `index` of the `count` that make up the message named by `sequence` and `id`."""

    def __init__(
        self, sequence: int, id: int, count: int, index: int, queue: int, data: bytes
    ) -> None:
        self.sequence: Final = sequence
        self.id: Final = id
        self.count: Final = count
        self.index: Final = index
        self.queue: Final = queue
        self.data: Final = data

    def size(self) -> int:
        return FRAGMENT_HEADER_BYTES + len(self.data)

    def hash(self) -> int:
        high_halves = FRAGMENT_HEADER_BYTES + self.size() + self.queue
        words = self.sequence + self.id + self.count + self.index + (high_halves << 16)
        return words + hash_bytes(self.data)

    def write(self, out: Writer) -> None:
        out.u32(self.sequence)
        out.u32(self.id)
        out.u16(self.count)
        out.u16(self.size())
        out.u16(self.index)
        out.u16(self.queue)
        out.raw(self.data)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Datagram:
    def __init__(self, sequence: int = 0, id: int = 0, time: int = 0, iteration: int = 0) -> None:
        self.sequence = sequence
        self.id = id
        self.time = time
        self.iteration = iteration
        self.flags = 0
        self.checksum = 0  # as received
        self.size = 0
        self.sections: Final[dict[int, bytes]] = {}  # by flag
        self.fragments: Final[list[Fragment]] = []
        self.damage = ""  # why some of it could not be read; the rest is here all the same

    def add_section(self, flag: int, contents: bytes = b"") -> "Datagram":
        self.sections[flag] = contents
        self._grow(flag, len(contents))
        return self

    def add_fragment(self, fragment: Fragment) -> "Datagram":
        self.fragments.append(fragment)
        self._grow(HAS_FRAGMENTS, fragment.size())
        return self

    def _grow(self, flag: int, size: int) -> None:
        self.flags |= flag | (ENCRYPTED if flag & NEEDS_KEY else 0)
        self.size += size

    def is_encrypted(self) -> bool:
        return self.flags & ENCRYPTED != 0

    def header_hash(self) -> int:
        high_halves = HEADER_BYTES + self.time + self.iteration
        words = self.sequence + self.flags + _CHECKSUM_FILLER + self.id + self.size
        return words + (high_halves << 16) & _WORD

    def payload_hash(self) -> int:
        total = 0
        for contents in self.sections.values():
            total += hash_bytes(contents)
        for fragment in self.fragments:
            total += fragment.hash()
        return total & _WORD

    def key(self) -> int:
        """The key that the received checksum implies, which is 0 for a sound plain one."""
        return (self.checksum - self.header_hash() & _WORD) ^ self.payload_hash()

    def encode(self, key: int = 0) -> bytes:
        out = Writer()
        out.u32(self.sequence)
        out.u32(self.flags)
        out.u32(self.header_hash() + (self.payload_hash() ^ key) & _WORD)
        out.u16(self.id)
        out.u16(self.time)
        out.u16(self.size)
        out.u16(self.iteration)
        if self.sections:
            for flag in sorted(self.sections):
                out.raw(self.sections[flag])
        for fragment in self.fragments:
            fragment.write(out)
        return out.finish()


def hash_bytes(data: bytes) -> int:
    size = len(data)
    whole = size & ~3
    total = size << 16
    for offset in range(0, whole, 4):
        total += int(read_u32_le(data, offset))
    for offset in range(whole, size):
        total += data[offset] << 24 - 8 * (offset - whole)
    return total & _WORD


def split_message(data: bytes, sequence: int, id: int, queue: int) -> list[Fragment]:
    if len(data) > MAX_MESSAGE_BYTES:
        raise ValueError(f"a message is limited to {MAX_MESSAGE_BYTES} bytes")
    if len(data) <= PIECE_BYTES:
        return [Fragment(sequence, id, 1, 0, queue, data)]
    pieces = [data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES)]
    return [
        Fragment(sequence, id, len(pieces), index, queue, piece)
        for index, piece in enumerate(pieces)
    ]


def parse_datagram(data: bytes, missing: int = 0) -> Datagram | None:
    """Read a UDP payload whose last `missing` bytes were not captured. None if it is not ours."""
    if len(data) < HEADER_BYTES or HEADER_BYTES + int(read_u16_le(data, 16)) != len(data) + missing:
        return None
    source = Reader(data)
    datagram = Datagram(source.u32())
    datagram.flags = source.u32()
    datagram.checksum = source.u32()
    datagram.id = source.u16()
    datagram.time = source.u16()
    datagram.size = source.u16()
    datagram.iteration = source.u16()
    if datagram.flags == 0:
        return None
    try:
        _read_sections(source, datagram)
        if datagram.flags & HAS_FRAGMENTS:
            _read_fragments(source, datagram)
        elif source.left():
            datagram.damage = MALFORMED_DATAGRAM
    except IndexError:
        datagram.damage = MALFORMED_DATAGRAM
    return datagram


def _read_sections(source: Reader, datagram: Datagram) -> None:
    flag = _FIRST_SECTION
    while flag <= datagram.flags:
        if datagram.flags & flag:
            datagram.sections[flag] = source.take(_section_size(source, flag))
        flag <<= 1


def _section_size(source: Reader, flag: int) -> int:
    if flag in (REQUEST_RETRANSMIT, REJECT_RETRANSMIT):
        return 4 + 4 * int(read_u32_le(source.data, source.offset))
    if flag == LOGIN_REQUEST:
        return source.left()
    # An unknown section makes the rest unreadable.
    return _SECTION_BYTES.get(flag, source.left() + 1)


def _read_fragments(source: Reader, datagram: Datagram) -> None:
    while source.left():
        sequence = source.u32()
        id = source.u32()
        count = source.u16()
        size = source.u16() - FRAGMENT_HEADER_BYTES
        index = source.u16()
        queue = source.u16()
        if size < 0:  # Nothing says where the next fragment starts.
            datagram.damage = ZERO_SIZE_FRAGMENT
            return
        data = source.take(size)
        if size == 0:
            datagram.damage = ZERO_SIZE_FRAGMENT
        elif size > PIECE_BYTES or index >= count or count > MAX_PIECES:
            datagram.damage = BAD_FRAGMENT
        else:
            datagram.fragments.append(Fragment(sequence, id, count, index, queue, data))
