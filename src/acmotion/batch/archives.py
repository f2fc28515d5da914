"""Unpacking zip and 7z members into scratch files, within the limits."""

import secrets
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

from acmotion.capture.containers import (
    MAX_MEMBERS,
    MAX_UNPACKED_BYTES,
    SEVEN_ZIP_MAGIC,
    ZIP_MAGICS,
    expansion_limit,
    unzip,
)
from acmotion.errors import AcmotionError, InputError


class Archive(AbstractContextManager["Archive"], ABC):
    """`names` lists the members; a member is known by its index there."""

    def __init__(self, name: str, names: list[str], sizes: list[int]) -> None:
        self.name = name
        self.names = names
        self._sizes = sizes

    def check_limits(self, packed_bytes: int) -> None:
        name, sizes, limit = self.name, self._sizes, expansion_limit(packed_bytes)
        if len(self.names) > MAX_MEMBERS:
            raise InputError(f"{name}: has more members than the limit of {MAX_MEMBERS:,}")
        # Neither library gives more bytes than a member's header declares.
        if sum(sizes) > limit or max(sizes, default=0) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{name}: unpacks to {sum(sizes) >> 20:,} MiB, which is past the limit for a file "
                "of its size; if it really holds captures, unpack it first"
            )

    @abstractmethod
    def unpack(self, wanted: list[int], scratch: Path) -> Callable[[int], Path]:
        """Return a function that gives a wanted member's file, or raises if it is unreadable."""


class Zip(Archive):
    def __init__(self, path: Path, name: str) -> None:
        try:
            self._zip = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{name}: the zip is cut off or damaged ({error})") from None
        self._entries = [entry for entry in self._zip.infolist() if not entry.is_dir()]
        names = [entry.filename for entry in self._entries]
        super().__init__(name, names, [entry.file_size for entry in self._entries])

    def __exit__(self, *details: object) -> None:
        self._zip.close()

    def unpack(self, wanted: list[int], scratch: Path) -> Callable[[int], Path]:
        def member(index: int) -> Path:
            path = scratch / secrets.token_hex(8)
            name = f"{self.name}/{self.names[index]}"
            with path.open("wb") as file:
                file.writelines(unzip(self._zip, self._entries[index], name))
            return path

        return member


class SevenZip(Archive):
    def __init__(self, path: Path, name: str) -> None:
        try:
            import py7zr

            from acmotion.batch.seven_zip import trouble_with
        except ImportError:
            raise AcmotionError(f"{name}: 7z needs the 7z extra: `pip install py7zr`") from None
        try:
            self._archive = py7zr.SevenZipFile(path)
            self._entries = [entry for entry in self._archive.files if not entry.is_directory]
        except Exception as error:  # py7zr and its codecs share no base class
            raise InputError(f"{name}: {trouble_with(error)}") from None
        names = [entry.filename for entry in self._entries]
        sizes: list[Any] = [entry.uncompressed for entry in self._entries]
        super().__init__(name, names, sizes)

    def __exit__(self, *details: object) -> None:
        self._archive.close()

    def unpack(self, wanted: list[int], scratch: Path) -> Callable[[int], Path]:
        """All at once, since a member of a solid archive costs as much as all before it."""
        from acmotion.batch.seven_zip import extract, trouble_with

        paths = {index: scratch / secrets.token_hex(8) for index in wanted}
        problem = extract(self._archive, [(self._entries[i], paths[i]) for i in wanted])

        def member(index: int) -> Path:
            path = paths[index]
            if not path.exists():
                name = f"{self.name}/{self.names[index]}"
                raise InputError(f"{name}: {trouble_with(problem)}")
            return path

        return member


def open_archive(path: Path, name: str, start: bytes) -> Archive | None:
    """Open a file that starts with these bytes, if they are an archive's."""
    if not start.startswith((*ZIP_MAGICS, SEVEN_ZIP_MAGIC)):
        return None
    with ExitStack() as unless_refused:  # Windows cannot delete a file that is left open
        kind = Zip if start.startswith(ZIP_MAGICS) else SevenZip
        archive = unless_refused.enter_context(kind(path, name))
        archive.check_limits(path.stat().st_size)
        unless_refused.pop_all()
    return archive
