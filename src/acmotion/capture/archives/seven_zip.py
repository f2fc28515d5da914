"""A 7z, unpacked into files that we name. py7zr is an extra, so import this lazily."""

import struct
import zlib
from collections.abc import Generator
from io import SEEK_END, BufferedRandom, BufferedReader
from lzma import LZMAError
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, BinaryIO

from py7zr import PasswordRequired, SevenZipFile
from py7zr.exceptions import UnsupportedCompressionMethodError
from py7zr.io import Py7zIO, WriterFactory
from py7zr.py7zr import ArchiveFile

from acmotion.capture.archives.archive import Archive
from acmotion.capture.archives.limits import CHUNK_BYTES
from acmotion.capture.errors import BrokenArchiveError

START_HEADER = struct.Struct("<8xIQQ4x")
CHECKED_FROM = 12


class SevenZip(Archive):
    kind = "7z"
    is_solid = True  # One member costs as much to unpack as all that come before it.

    def __init__(self, file: IO[bytes], name: str, scratch: Path | None) -> None:
        # Only when it has a path does py7zr go on to the other blocks after a damaged one.
        is_on_disk = isinstance(file, BufferedReader | BufferedRandom) and isinstance(
            file.name, str
        )
        source: Any = file.name if is_on_disk else file
        if missing := _missing_bytes(file):
            raise BrokenArchiveError(
                name,
                f"the 7z lacks its last {missing:,} bytes: it is cut off, or is the first part of "
                "a split archive, which 7-Zip can unpack",
            )
        try:
            self._archive = SevenZipFile(source)
            self._entries = [entry for entry in self._archive.files if not entry.is_directory]
        except Exception as error:  # py7zr and its codecs share no base class.
            raise BrokenArchiveError(name, _trouble_with(error)) from None
        self.names = [entry.filename for entry in self._entries]
        sizes: list[Any] = [entry.uncompressed for entry in self._entries]
        self.sizes = sizes
        self._folder = TemporaryDirectory(dir=scratch)
        self._problem: Exception | None = None

    def __exit__(self, *details: object) -> None:
        self._archive.close()
        self._folder.cleanup()

    def prepare(self, wanted: list[int]) -> None:
        self._problem = _extract(self._archive, [(self._entries[i], self._path(i)) for i in wanted])

    def read(self, index: int, name: str) -> Generator[bytes, None, None]:
        path = self._path(index)
        if not path.exists():
            raise BrokenArchiveError(name, _trouble_with(self._problem))
        with path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
        path.unlink()

    def _path(self, index: int) -> Path:
        return Path(self._folder.name, str(index))


class _Sink(Py7zIO):
    """Its path comes to exist only once the member is whole."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._partial = path.with_suffix(".part")
        self.file: BinaryIO = self._partial.open("w+b")

    def write(self, s: bytes | bytearray) -> int:
        return self.file.write(s)

    def read(self, size: int | None = None) -> bytes:
        return self.file.read(-1 if size is None else size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def flush(self) -> None:
        self.file.flush()

    def size(self) -> int:
        return self.file.tell()

    def close(self) -> None:
        if not self.file.closed:
            self.file.close()
            self._partial.replace(self._path)


class _Sinks(WriterFactory):
    def __init__(self, paths: dict[str, Path]) -> None:
        self._paths = paths
        self.made: list[_Sink] = []

    def create(self, filename: str) -> Py7zIO:
        self.made.append(_Sink(self._paths[Path(filename).name]))
        return self.made[-1]


def _extract(archive: SevenZipFile, members: list[tuple[ArchiveFile, Path]]) -> Exception | None:
    """Unpack as many members as can be, and return whatever stopped that."""
    for number, entry in enumerate(archive.files):
        # py7zr goes by name, and refuses a whole archive for one name that it dislikes.
        entry.file_properties()["filename"] = str(number)
    for entry, path in members:
        if entry.emptystream:
            path.touch()
    paths = {entry.filename: path for entry, path in members if not entry.emptystream}
    sinks = _Sinks(paths)
    try:
        if paths:
            archive.extract(targets=set(paths), factory=sinks)
    except Exception as error:  # py7zr and its codecs share no base class.
        if isinstance(error, OSError) and error.errno is not None:
            raise  # Our disk has failed, and not the archive.
        return error
    finally:
        for sink in sinks.made:
            sink.file.close()
    return None


def _missing_bytes(file: IO[bytes]) -> int:
    """The first header says where the last one ends. One that fails its checksum is damage."""
    start = file.read(START_HEADER.size).ljust(START_HEADER.size, b"\0")
    size = file.seek(0, SEEK_END)
    file.seek(0)
    checksum, offset, length = START_HEADER.unpack(start)
    is_sound = zlib.crc32(start[CHECKED_FROM:]) == checksum
    return max(0, int(START_HEADER.size + offset + length) - size) if is_sound else 0


def _trouble_with(error: Exception | None) -> str:
    is_odd_chain = isinstance(error, LZMAError) and "unsupported options" in str(error)
    if is_odd_chain or isinstance(error, UnsupportedCompressionMethodError):
        return "the 7z uses a method that acmotion cannot unpack, such as BCJ2; unpack it first"
    if isinstance(error, PasswordRequired):
        return "the 7z needs a password; unpack it first"
    return f"the 7z is damaged ({error})"
