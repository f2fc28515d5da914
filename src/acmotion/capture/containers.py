"""Finding the captures in a file, through gzip and zip, by their first bytes and never by name."""

import zlib
from collections.abc import Generator, Iterator
from io import SEEK_END, BufferedRandom, BufferedReader, BytesIO, FileIO
from itertools import chain
from typing import IO, TYPE_CHECKING, NamedTuple

from acmotion.capture.errors import CaptureError, EmptyCaptureError, NotACaptureError
from acmotion.core.traffic.pcap import is_capture
from acmotion.support.file_kinds import what_it_is
from acmotion.support.files import GZIP_MAGIC

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

CHUNK_BYTES = 1 << 14  # few enough messages at once that the garbage collector stays idle
MAX_NESTING = 4
MAX_MEMBERS = 100_000
MAX_UNPACKED_BYTES = 8 << 30
MAX_EXPANSION = 100  # real captures shrink about fivefold
FREE_EXPANSION_BYTES = 64 << 20  # up to this size, any expansion is allowed

ZIP_MAGICS = (b"PK\x03\x04", b"PK\x05\x06")
SEVEN_ZIP_MAGIC = b"7z\xbc\xaf"
MAGIC_BYTES = 4
NOT_A_CAPTURE = "is not a capture (pcap or pcapng, or a gzip or zip)"


class BrokenArchiveError(CaptureError):
    """The compressed data stops making sense. What it gave until then is good."""

    def __init__(self, name: str, reason: str, cut_off: bool = False) -> None:
        super().__init__(name, reason, cut_off)
        self.name, self.reason, self.cut_off = name, reason, cut_off

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class Member(NamedTuple):
    name: str
    chunks: Iterator[bytes]


class Unpacker:
    """Walks one file, within the limits, which count everything unpacked from it."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.skipped: list[BrokenArchiveError] = []  # members of a zip that would not open
        self._file = file
        self._name = name
        self._size = _bytes_left(file)
        self._start = file.tell() if self._size else 0
        self._streamed = 0
        self._unpacked = 0
        self._members = 0

    def captures(self) -> Generator[Member, None, None]:
        """Yield at least one capture, or raise. Each must be read before the next is asked for."""
        return self._open(self._read_file(), self._name, depth=0)

    def fraction_read(self) -> float:
        return min((self._file.tell() - self._start) / self._size, 1.0) if self._size else 0.0

    def _open(
        self, chunks: Iterator[bytes], name: str, depth: int
    ) -> Generator[Member, None, None]:
        start = b""
        while len(start) < MAGIC_BYTES and (chunk := next(chunks, b"")):
            start += chunk
        chunks = chain([start], chunks)
        if not start:
            raise EmptyCaptureError(f"{name}: the file is empty")
        if is_capture(start):
            yield Member(name, chunks)
        elif start.startswith(SEVEN_ZIP_MAGIC):
            raise NotACaptureError(f"{name}: is a 7z archive; unpack it, or use `acmotion batch`")
        elif not start.startswith((GZIP_MAGIC, *ZIP_MAGICS)):
            raise NotACaptureError(f"{name}: {what_it_is(start) or NOT_A_CAPTURE}")
        elif depth == MAX_NESTING:
            raise CaptureError(f"{name}: archives are nested past the limit of {MAX_NESTING}")
        elif start.startswith(GZIP_MAGIC):
            yield from self._open(self._metered(gunzip(chunks, name)), name, depth + 1)
        elif depth == 0 and self._size:
            yield from self._open_zip(self._file, name, depth + 1)
        else:
            from tempfile import TemporaryFile

            with TemporaryFile() as copy:  # a zip is read from its end
                copy.writelines(chunks)
                yield from self._open_zip(copy, name, depth + 1)

    def _open_zip(self, file: IO[bytes], name: str, depth: int) -> Iterator[Member]:
        from zipfile import BadZipFile, ZipFile

        try:
            archive = ZipFile(file)
        except (BadZipFile, NotImplementedError, OSError, ValueError) as error:
            raise BrokenArchiveError(name, f"the zip is cut off or damaged ({error})") from None
        self._members += len(archive.infolist())
        if self._members > MAX_MEMBERS:
            raise CaptureError(f"{name}: has more members than the limit of {MAX_MEMBERS}")
        found = False
        failure: CaptureError = NotACaptureError(f"{name}: is a zip with no capture in it")
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            inner_name = f"{name}/{entry.filename}"
            chunks = self._metered(unzip(archive, entry, inner_name))
            try:
                yield from self._open(chunks, inner_name, depth)
                found = True
            except (EmptyCaptureError, NotACaptureError):
                continue  # a note, a folder or a screenshot
            except BrokenArchiveError as error:
                failure = error
                self.skipped.append(error)
        if not found:
            raise failure

    def _read_file(self) -> Iterator[bytes]:
        while chunk := self._file.read(CHUNK_BYTES):
            self._streamed += len(chunk)
            yield chunk

    def _metered(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._unpacked += len(chunk)
            limit = min(expansion_limit(self._size or self._streamed), MAX_UNPACKED_BYTES)
            if self._unpacked > limit:
                raise CaptureError(
                    f"{self._name}: unpacks to more than the limit of {limit >> 20} MiB for a "
                    "file of its size; if it really is a capture, unpack it first"
                )
            yield chunk


def expansion_limit(packed_bytes: int) -> int:
    """The most that a file of this size may unpack to."""
    return max(MAX_EXPANSION * packed_bytes, FREE_EXPANSION_BYTES)


def _bytes_left(file: IO[bytes]) -> int:
    """0 for a pipe, and for a stream that would have to be unpacked to find its end."""
    if not isinstance(file, BufferedReader | BufferedRandom | BytesIO | FileIO):
        return 0
    if not file.seekable():
        return 0
    start = file.tell()
    size = file.seek(0, SEEK_END) - start
    file.seek(start)
    return size


def gunzip(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    stream = zlib.decompressobj(wbits=31)
    for packed in chunks:
        while packed or not stream.eof:
            if stream.eof:  # another gzip may follow, or padding
                if not GZIP_MAGIC.startswith(packed[:2]):
                    return
                stream = zlib.decompressobj(wbits=31)
            try:
                chunk = stream.decompress(packed, CHUNK_BYTES)
            except zlib.error as error:
                raise BrokenArchiveError(name, f"the gzip data is damaged ({error})") from None
            packed = stream.unused_data if stream.eof else stream.unconsumed_tail
            if chunk:
                yield chunk
            elif not packed:
                break
    if not stream.eof:
        raise BrokenArchiveError(name, "the gzip data is cut off", cut_off=True)


def unzip(archive: "ZipFile", entry: "ZipInfo", name: str) -> Iterator[bytes]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

    # Python unpacks the other methods a block at a time, however large the block turns out.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BrokenArchiveError(name, "is encrypted or unusually compressed; unpack it first")
    try:
        with archive.open(entry) as member:
            while chunk := member.read(CHUNK_BYTES):
                yield chunk
    except (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error) as error:
        raise BrokenArchiveError(name, f"the zip data is damaged ({error})") from None
