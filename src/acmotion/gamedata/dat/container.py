"""One DAT file: a memory map, a B-tree directory and chains of blocks. Nothing is read early."""

import mmap
import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakSet

from acmotion.errors import InputError
from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.support.files import StrPath
from acmotion.support.values import hex_id

T = TypeVar("T")

MAGIC = b"BT\0\0"
MAGIC_OFFSET = 0x140
OLD_MAGIC_OFFSET = 0x12C
FIRST_BLOCK = 0x400
HEADER = struct.Struct("<4xIII16xI")  # block size, file size, data set, root
LINK_SIZE = 4
FREE_BLOCK = 0x80000000
BLOCK_SIZES = range(64, 65537)

NODE_SIZE = 1716
NODE_ENTRIES = 61
LEAF_MARKS = (0, 0xCDCDCDCD)
COMPRESSED = 1
DEEPEST_DIRECTORY = 16  # the real files need 4 or 5 levels
LARGEST_RECORD = 16 * 2**20  # bytes, stored or unpacked
CACHED_NODES = 512

SURFACE_KIND = 0x08
ITERATION_ID = 0xFFFF0001


class DataSet(IntEnum):
    PORTAL = 1
    CELL = 2


class OddRecordError(InputError):
    """One record makes no sense, in a file that is otherwise whole."""


class UnopenableError(InputError):
    """The system will not open the file, as Windows will not while the game has it."""


class _Entry(NamedTuple):
    flags: int
    id: int
    offset: int
    size: int


class _Node(NamedTuple):
    ids: list[int]
    entries: list[_Entry]
    children: list[int]  # empty in a leaf


_open_files: "WeakSet[DatFile]" = WeakSet()


def close_all() -> None:
    for file in list(_open_files):
        file.close()


class DatFile:
    """Records by id. Damage is an InputError that names the file and the record wanted."""

    def __init__(self, path: StrPath, data_set: DataSet) -> None:
        self.path = Path(path)
        self._data_set = data_set
        self._node = lru_cache(CACHED_NODES)(self._read_node)
        self._open()

    def close(self) -> None:
        """Let go of the file. It is opened again if another record is wanted."""
        self._data.close()
        self._node.cache_clear()

    def ids(self, low: int = 0, high: int = 0xFFFFFFFF) -> Iterator[int]:
        """The ids from `low` to `high` inclusive, in no particular order."""
        if self._data.closed:
            self._open()
        waiting, seen = [self._root], set()
        try:
            while waiting:
                if (offset := waiting.pop()) in seen:
                    raise DamageError("the directory loops")
                seen.add(offset)
                node = self._node(offset)
                first, last = bisect_left(node.ids, low), bisect_right(node.ids, high)
                yield from node.ids[first:last]
                waiting += reversed(node.children[first : last + 1])
        except DamageError as error:
            raise InputError(f"{self.path}: is damaged: {error}") from None

    def record(self, id: int) -> bytes | None:
        """A record's bytes, unpacked if need be, or None if the file has no such record."""
        if self._data.closed:
            self._open()
        with self.blaming(id, InputError):
            entry = self._find(id)
            if entry is None:
                return None
            if entry.size > LARGEST_RECORD:
                raise DamageError(f"its size is {entry.size} bytes; the limit is {LARGEST_RECORD}")
            stored = self._chain(entry.offset, entry.size)
            return _unpack(stored) if entry.flags & COMPRESSED else stored

    def decode(self, id: int, read: Callable[[Cursor, int], T]) -> T | None:
        """Decode a record with `read`, which starts after the leading id and must use it all."""
        data = self.record(id)
        if data is None:
            return None
        with self.blaming(id):
            cursor = Cursor(data)
            if self._starts_with_id(id) and (stored_id := cursor.u32()) != id:
                raise DamageError(f"it calls itself {hex_id(stored_id)}")
            decoded = read(cursor, id)
            cursor.finish()
            return decoded

    @contextmanager
    def blaming(self, id: int, kind: type[InputError] = OddRecordError) -> Iterator[None]:
        """Report any damage found within the block as that of this record."""
        try:
            yield
        except DamageError as error:
            raise kind(f"{self.path}: record {hex_id(id)} is damaged: {error}") from None

    def _starts_with_id(self, id: int) -> bool:
        is_surface = self._data_set is DataSet.PORTAL and id >> 24 == SURFACE_KIND
        return not is_surface and id != ITERATION_ID

    def _open(self) -> None:
        self._data = self._map()
        _open_files.add(self)
        try:
            self._block_size, self._stated_size, self._root = self._header()
        except InputError:
            self.close()
            raise

    def _map(self) -> mmap.mmap:
        try:
            with self.path.open("rb") as file:
                if (size := self.path.stat().st_size) >= FIRST_BLOCK:
                    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise UnopenableError(
                f"{self.path}: cannot be opened ({error.strerror}). A running game keeps its "
                "files to itself: close it, copy its .dat files to another folder, and name that "
                "one with --dats or ACMOTION_DATS"
            ) from None
        raise InputError(f"{self.path}: has only {size} bytes: it is cut off, or no DAT file")

    def _header(self) -> tuple[int, int, int]:
        if self._data[MAGIC_OFFSET : MAGIC_OFFSET + 4] != MAGIC:
            if self._data[OLD_MAGIC_OFFSET : OLD_MAGIC_OFFSET + 4] == MAGIC:
                raise InputError(
                    f"{self.path}: is in the format from before mid-2005; acmotion reads only "
                    "the later client_portal.dat and client_cell_1.dat"
                )
            raise InputError(f"{self.path}: is not an Asheron's Call DAT file")
        block_size, stated_size, stored_set, root = HEADER.unpack_from(self._data, MAGIC_OFFSET)
        if block_size not in BLOCK_SIZES:
            raise InputError(f"{self.path}: the header is damaged: its block size is {block_size}")
        if stored_set != self._data_set:
            raise InputError(
                f"{self.path}: is not a {self._data_set.name.lower()} file: its header says data "
                f"set {stored_set}, not {self._data_set.value}"
            )
        return block_size, stated_size, root

    def _find(self, id: int) -> _Entry | None:
        offset = self._root
        for _ in range(DEEPEST_DIRECTORY):
            node = self._node(offset)
            index = bisect_left(node.ids, id)
            if index < len(node.ids) and node.ids[index] == id:
                return node.entries[index]
            if not node.children:
                return None
            offset = node.children[index]
        raise DamageError(f"the directory loops, or is over {DEEPEST_DIRECTORY} levels deep")

    def _read_node(self, offset: int) -> _Node:
        try:
            cursor = Cursor(self._chain(offset, NODE_SIZE))
        except DamageError as error:
            raise DamageError(f"in the directory, {error}") from None
        *children, count = cursor.integers("I", NODE_ENTRIES + 2)
        if count > NODE_ENTRIES:
            raise DamageError(f"a directory node counts {count} entries, of at most {NODE_ENTRIES}")
        entries = [_Entry(*row) for row in cursor.rows("H2xIII8x", count)]
        is_leaf = children[0] in LEAF_MARKS
        return _Node([entry.id for entry in entries], entries, [] if is_leaf else children)

    def _chain(self, offset: int, size: int) -> bytes:
        pieces: dict[int, bytes] = {}
        while size > 0:
            wanted = min(size, self._block_size - LINK_SIZE)
            end = offset + LINK_SIZE + wanted
            self._check_block(offset, end)
            if offset in pieces:
                raise DamageError(f"the chain of blocks loops at offset {offset:#x}")
            pieces[offset] = self._data[offset + LINK_SIZE : end]
            size -= wanted
            offset = int.from_bytes(self._data[offset : offset + LINK_SIZE], "little")
        if offset in pieces:
            raise DamageError(f"the chain of blocks loops at offset {offset:#x}")
        return b"".join(pieces.values())

    def _check_block(self, offset: int, end: int) -> None:
        if offset == 0:
            raise DamageError("the chain of blocks ends early")
        if offset & FREE_BLOCK:
            raise DamageError("the chain of blocks runs into a free block")
        if len(self._data) < end <= self._stated_size:
            raise DamageError(
                f"the file is cut off: it has {len(self._data)} of its {self._stated_size} bytes"
            )
        if offset < FIRST_BLOCK or end > len(self._data):
            raise DamageError(f"a block at offset {offset:#x} is outside the file")


def _unpack(stored: bytes) -> bytes:
    size = Cursor(stored).u32()
    if size > LARGEST_RECORD:
        raise DamageError(f"it unpacks to {size} bytes; the limit is {LARGEST_RECORD}")
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(stored[4:], size + 1)
    except zlib.error as error:
        raise DamageError(f"it cannot be unpacked ({error})") from None
    if len(data) != size or not stream.eof:
        raise DamageError(f"it does not unpack to the {size} bytes it states")
    return data
