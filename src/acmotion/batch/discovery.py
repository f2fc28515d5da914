"""Finding the captures in folders and archives, by their first bytes, in a fixed order.

An archive's members are unpacked under names of our own, so theirs never decide where we write.
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from acmotion.batch.archives import Archive, open_archive
from acmotion.capture.containers import MAGIC_BYTES, MAX_NESTING, gunzip
from acmotion.core.traffic.pcap import is_capture
from acmotion.errors import AcmotionError, InputError
from acmotion.support.file_kinds import SNIFFED_BYTES
from acmotion.support.files import GZIP_MAGIC, StrPath

# A file named like this is reported if it is not a capture. Any other is passed over.
CAPTURE_NAME = re.compile(r"\.(pcap|pcapng|cap|tar)(\.(gz|xz|bz2|zst))?$|\.(zip|7z|rar|tgz)$")
MAC_METADATA_MAGIC = b"\x00\x05\x16\x07"  # macOS adds a `._NAME` for each file that it packs


@dataclass(frozen=True)
class Found:
    """A capture, or something that should have been one. It has a `file` or an `error`.

    With neither, the caller has said that it has this one already.
    """

    name: str  # as the user would write it: `2017/january.zip/pkt_1.pcap`
    location: str  # the same from the root, whatever the current folder
    stamp: str  # the size and date of the outermost file
    share: float  # of all the work, for showing progress
    file: Path | None = None
    is_scratch: bool = False  # unpacked for us, and to be deleted after use
    error: str | None = None

    @property
    def id(self) -> str:
        return hashlib.sha256(self.location.encode(errors="replace")).hexdigest()[:16]

    def discard(self) -> None:
        if self.is_scratch and self.file is not None:
            self.file.unlink(missing_ok=True)


def list_files(paths: Iterable[StrPath], without: Path | None = None) -> list[tuple[Found, bool]]:
    """Every file under `paths`, once, and whether the user named it outright."""
    files: dict[Path, tuple[Path, bool]] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        for file in _walk(path, without) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), (file, file == path))
    stats = {location: location.stat() for location in files}
    total = sum(stat.st_size + 1 for stat in stats.values())
    return [
        (
            Found(
                _storable(file.as_posix()),
                location.as_posix(),
                f"{stats[location].st_size} {stats[location].st_mtime_ns}",
                (stats[location].st_size + 1) / total,
                file,
            ),
            is_named,
        )
        for location, (file, is_named) in files.items()
    ]


class Search:
    """Yields captures one at a time, so that only those being worked on take up `scratch`."""

    def __init__(
        self,
        scratch: Path,
        is_done: Callable[[Found], bool] = lambda _: False,
        on_archive: Callable[[Found], None] = lambda _: None,
    ) -> None:
        self._scratch = scratch
        self._is_done = is_done
        self._on_archive = on_archive

    def captures(self, files: list[tuple[Found, bool]]) -> Generator[Found, None, None]:
        for found, is_named in files:
            if self._is_done(found):
                yield replace(found, file=None)
            else:
                yield from self._examine(found, is_named, depth=0)

    def _examine(self, found: Found, is_named: bool, depth: int) -> Iterator[Found]:
        if found.file is None:
            yield found
            return
        try:
            with found.file.open("rb") as file:
                start = file.read(SNIFFED_BYTES)
            archive = open_archive(found.file, found.name, start)
        except (AcmotionError, OSError) as error:
            yield _failed(found, error)
            return
        if archive is not None:
            with archive:
                self._on_archive(found)
                yield from self._members(found, archive, depth)
            found.discard()
        elif is_named or _starts_a_capture(start) or _is_named_like_one(found.name, start):
            yield found
        else:
            found.discard()

    def _members(self, outer: Found, archive: Archive, depth: int) -> Iterator[Found]:
        if depth == MAX_NESTING:
            problem = f"{outer.name}: archives are nested past the limit of {MAX_NESTING}"
            yield replace(outer, file=None, error=problem)
            return
        members = _name_members(outer, archive.names)
        wanted = [index for index, member in enumerate(members) if not self._is_done(member)]
        unpacked = archive.unpack(wanted, self._scratch)
        is_wanted = set(wanted)
        for index in sorted(range(len(members)), key=lambda index: members[index].name):
            member = members[index]
            if index not in is_wanted:
                yield member
                continue
            try:
                member = replace(member, file=unpacked(index), is_scratch=True)
            except AcmotionError as error:
                yield _failed(member, error)
            else:
                yield from self._examine(member, False, depth + 1)


def _walk(folder: Path, without: Path | None) -> Iterator[Path]:
    """The files, and then any folder that cannot be listed, which will fail to open in its turn."""
    refusals: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=refusals.append):
        folders[:] = sorted(name for name in folders if Path(parent, name).resolve() != without)
        yield from (file for name in sorted(names) if (file := Path(parent, name)).is_file())
    yield from (Path(error.filename) for error in refusals)


def _name_members(outer: Found, names: list[str]) -> list[Found]:
    seen: Counter[str] = Counter()
    members = []
    for name in map(_storable, names):
        seen[name] += 1
        inner = name if seen[name] == 1 else f"{name} ({seen[name]})"
        location = f"{outer.location}/{inner}"
        members.append(
            Found(f"{outer.name}/{inner}", location, outer.stamp, outer.share / len(names))
        )
    return members


def _starts_a_capture(start: bytes) -> bool:
    if start.startswith(GZIP_MAGIC):
        try:
            start = next(gunzip(iter([start]), ""), b"")
        except AcmotionError:
            return False
    return len(start) >= MAGIC_BYTES and is_capture(start)


def _is_named_like_one(name: str, start: bytes) -> bool:
    return bool(CAPTURE_NAME.search(name.lower())) and not start.startswith(MAC_METADATA_MAGIC)


def _failed(found: Found, error: Exception) -> Found:
    found.discard()
    reason = f"{found.name}: {error.strerror}" if isinstance(error, OSError) else str(error)
    return replace(found, file=None, error=reason)


def _storable(name: str) -> str:
    """A file name need not be valid Unicode, but a table's text must be."""
    return name.encode(errors="backslashreplace").decode()
