"""Having py7zr unpack members into files that we choose. It is an extra: import this lazily."""

from pathlib import Path
from typing import BinaryIO

from py7zr import PasswordRequired, SevenZipFile
from py7zr.io import Py7zIO, WriterFactory
from py7zr.py7zr import ArchiveFile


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


def extract(archive: SevenZipFile, members: list[tuple[ArchiveFile, Path]]) -> Exception | None:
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
    except Exception as error:  # py7zr and its codecs share no base class
        if isinstance(error, OSError) and error.errno is not None:
            raise  # our disk, not their archive
        return error
    finally:
        for sink in sinks.made:
            sink.file.close()
    return None


def trouble_with(error: Exception | None) -> str:
    if isinstance(error, PasswordRequired):
        return "the 7z needs a password; unpack it first"
    return f"the 7z is damaged ({error})"
