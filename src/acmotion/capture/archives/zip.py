"""A zip, unpacked a member at a time. `zipfile` is slow to import, so import this lazily."""

import zlib
from collections.abc import Generator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from acmotion.capture.archives.archive import Archive
from acmotion.capture.archives.limits import CHUNK_BYTES
from acmotion.capture.errors import BrokenArchiveError
from acmotion.support.file_kinds import SPLIT_ARCHIVE, SPLIT_NAME

DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


class Zip(Archive):
    kind = "zip"
    is_solid = False

    def __init__(self, file: IO[bytes], name: str) -> None:
        try:
            self._zip = ZipFile(file)
        except DAMAGE as error:
            if SPLIT_NAME.search(name) or "multiple disks" in str(error):
                raise BrokenArchiveError(name, SPLIT_ARCHIVE) from None
            raise BrokenArchiveError(name, f"the zip is cut off or damaged ({error})") from None
        self._entries = [
            entry for entry in self._zip.infolist() if not entry.filename.endswith("/")
        ]
        self.names = [entry.filename for entry in self._entries]
        self.sizes = [entry.file_size for entry in self._entries]

    def __exit__(self, *details: object) -> None:
        self._zip.close()

    def read(self, index: int, name: str) -> Generator[bytes, None, None]:
        entry = self._entries[index]
        # Python unpacks the other methods a block at a time, however large the block turns out.
        if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BrokenArchiveError(name, "is encrypted or unusually compressed; unpack it first")
        try:
            with self._zip.open(entry) as member:
                while chunk := member.read(CHUNK_BYTES):
                    yield chunk
        except DAMAGE as error:
            raise BrokenArchiveError(name, f"the zip data is damaged ({error})") from None
