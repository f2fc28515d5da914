"""Walking a file and everything that is packed in it, in a fixed order and within the limits.

Whatever is unpacked to disk gets a name of our own, so a member's never decides where we write.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from io import SEEK_END, BufferedRandom, BufferedReader, BytesIO, FileIO
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from acmotion.capture.archives import limits
from acmotion.capture.archives.archive import Archive
from acmotion.capture.archives.gunzip import gunzip
from acmotion.capture.errors import BrokenArchiveError, CaptureError
from acmotion.support.files import GZIP_MAGIC

ZIP_MAGICS = (b"PK\x03\x04", b"PK\x05\x06")
SEVEN_ZIP_MAGIC = b"7z\xbc\xaf"
MAGIC_BYTES = 4
START_BYTES = 256  # enough to know the lines of `decode`, however a pipe divides them


class Entry(NamedTuple):
    """A file that is not an archive, or one that has an `error`, or a member that was not wanted.

    Its `chunks` begin with `start`, and must be read before the next entry is asked for.
    """

    name: str  # A member's name follows its archive's: `january.zip/pkt_1.pcap`.
    share: float  # The members of an archive divide its share equally, and the whole file has 1.
    start: bytes = b""
    chunks: Iterator[bytes] | None = None
    error: CaptureError | None = None


class Walker:
    """The limits count everything that is unpacked from the file.

    With `as_collection`, each member is to be read later as a file of its own. So a gzip is left
    packed, and each archive is held to the limits by itself, before any of it is unpacked.
    """

    def __init__(
        self,
        file: IO[bytes],
        name: str,
        *,
        as_collection: bool = False,
        scratch: Path | None = None,
        is_wanted: Callable[[str], bool] = lambda name: True,
        on_archive: Callable[[str, str], None] = lambda name, kind: None,
    ) -> None:
        self.name = name
        self._file = file
        self._as_collection = as_collection
        self._scratch = scratch
        self._is_wanted = is_wanted
        self._on_archive = on_archive
        self._size = _bytes_left(file)
        self._start = file.tell() if self._size else 0
        self._streamed = 0
        self._unpacked = 0
        self._members = 0

    def entries(self) -> Generator[Entry, None, None]:
        return self._visit(self._read_file(), self.name, share=1.0, depth=1)

    def fraction_read(self) -> float:
        return min((self._file.tell() - self._start) / self._size, 1.0) if self._size else 0.0

    def _visit(
        self, chunks: Iterator[bytes], name: str, share: float, depth: int
    ) -> Generator[Entry, None, None]:
        try:
            start = b""
            while len(start) < START_BYTES and (chunk := next(chunks, b"")):
                start += chunk
            chunks = chain([start], chunks)
            if start.startswith(GZIP_MAGIC) and not self._as_collection:
                limits.check_nesting(name, depth)
                yield from self._visit(self._metered(gunzip(chunks, name)), name, share, depth + 1)
            elif start.startswith((*ZIP_MAGICS, SEVEN_ZIP_MAGIC)):
                limits.check_nesting(name, depth)
                with ExitStack() as stack:
                    is_in_place = depth == 1 and self._size and not self._start
                    with unpacking(name, self._scratch):
                        file = self._file if is_in_place else self._copy(chunks, stack)
                        file.seek(0)
                        packed = _bytes_left(file)
                        archive = stack.enter_context(self._open(file, name, start))
                    self._admit(archive, name, packed)
                    self._on_archive(name, archive.kind)
                    yield from self._visit_members(archive, name, share, depth + 1)
            else:
                yield Entry(name, share, start, chunks)
        except CaptureError as error:
            yield Entry(name, share, error=error)

    def _visit_members(
        self, archive: Archive, name: str, share: float, depth: int
    ) -> Generator[Entry, None, None]:
        names = [f"{name}/{inner}" for inner in _distinct(archive.names)]
        wanted = {index for index, inner in enumerate(names) if self._is_wanted(inner)}
        with unpacking(name, self._scratch):
            archive.prepare(sorted(wanted))
        for index in sorted(range(len(names)), key=lambda index: archive.names[index]):
            if index not in wanted:
                yield Entry(names[index], share / len(names))
                continue
            with closing(archive.read(index, names[index])) as member:
                is_counted = self._as_collection or archive.is_solid
                chunks = member if is_counted else self._metered(member)
                yield from self._visit(chunks, names[index], share / len(names), depth)

    def _open(self, file: IO[bytes], name: str, start: bytes) -> Archive:
        if start.startswith(ZIP_MAGICS):
            from acmotion.capture.archives.zip import Zip

            return Zip(file, name)
        try:
            from acmotion.capture.archives.seven_zip import SevenZip
        except ImportError:
            raise BrokenArchiveError(name, "7z needs the 7z extra: `pip install py7zr`") from None
        return SevenZip(file, name, self._scratch)

    def _copy(self, chunks: Iterator[bytes], stack: ExitStack) -> IO[bytes]:
        """An archive is read from its end, so a stream must be saved first."""
        from tempfile import TemporaryDirectory

        folder = stack.enter_context(TemporaryDirectory(dir=self._scratch))
        path = Path(folder, "archive")
        with path.open("wb") as copy:
            copy.writelines(chunks)
        return stack.enter_context(path.open("rb"))

    def _admit(self, archive: Archive, name: str, packed: int) -> None:
        """Refuse an archive for what its headers declare."""
        if self._as_collection:
            limits.check_members(name, len(archive.names))
            limits.check_size(name, packed, sum(archive.sizes), max(archive.sizes, default=0))
            return
        self._members += len(archive.names)
        limits.check_members(name, self._members)
        if archive.is_solid:
            self._count(sum(archive.sizes))

    def _read_file(self) -> Iterator[bytes]:
        file = self._file
        # A live pipe must give what it has, without waiting to fill a chunk.
        read = file.read1 if isinstance(file, BufferedReader) else file.read
        while chunk := read(limits.CHUNK_BYTES):
            self._streamed += len(chunk)
            yield chunk

    def _metered(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._count(len(chunk))
            yield chunk

    def _count(self, size: int) -> None:
        self._unpacked += size
        limits.check_size(self.name, self._size or self._streamed, self._unpacked, self._unpacked)


@contextmanager
def unpacking(name: str, scratch: Path | None) -> Iterator[None]:
    """A full disk is named as such, with the file that did not fit and where it was going."""
    try:
        yield
    except OSError as error:
        from tempfile import gettempdir

        folder = scratch or gettempdir()
        raise CaptureError(f"{name}: cannot be unpacked into {folder}: {error.strerror}") from None


def _distinct(names: list[str]) -> Iterator[str]:
    """An archive may hold one name twice. The second `a` becomes `a (2)`."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _bytes_left(file: IO[bytes]) -> int:
    """Return 0 for a pipe, and for a stream that would have to be unpacked to find its end."""
    if not isinstance(file, BufferedReader | BufferedRandom | BytesIO | FileIO):
        return 0
    if not file.seekable():
        return 0
    start = file.tell()
    size = file.seek(0, SEEK_END) - start
    file.seek(start)
    return size
