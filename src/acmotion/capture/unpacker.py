"""Picking out the captures in one file, and saying why if it has none."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import IO, NamedTuple

from acmotion.capture.archives.walk import Entry, Walker
from acmotion.capture.errors import (
    BrokenArchiveError,
    CaptureError,
    EmptyCaptureError,
    NotACaptureError,
)
from acmotion.core.traffic.pcap import is_capture
from acmotion.support.file_kinds import MESSAGES, what_it_is, what_its_name_says

NOT_A_CAPTURE = "is not a capture (pcap, pcapng, gzip, zip, 7z, or the JSON lines of `decode`)"


class Member(NamedTuple):
    name: str
    chunks: Iterator[bytes]
    start: bytes  # The chunks begin with this.


class Unpacker:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self.skipped: list[BrokenArchiveError] = []  # These members would not open.
        self._archive_kinds: dict[str, str] = {}
        self._walker = Walker(file, name, on_archive=self._archive_kinds.__setitem__)

    def captures(self) -> Generator[Member, None, None]:
        """Yield at least one capture, or raise. Each must be read before the next is asked for."""
        name, found = self._walker.name, False
        with closing(self._walker.entries()) as entries:
            for entry in entries:
                if isinstance(entry.error, BrokenArchiveError):
                    self.skipped.append(entry.error)
                elif entry.error is not None:
                    raise entry.error
                elif entry.chunks is not None and _is_readable(entry, name):
                    found = True
                    yield Member(entry.name, entry.chunks, entry.start)
                elif entry.name == name:  # A note or a screenshot in an archive is no fault.
                    raise _refusal(entry)
        if found:
            return
        if self.skipped:
            raise self.skipped[-1]
        raise NotACaptureError(f"{name}: is a {self._archive_kinds[name]} with no capture in it")

    def fraction_read(self) -> float:
        return self._walker.fraction_read()


def _is_readable(entry: Entry, outermost: str) -> bool:
    """In an archive, the lines of `decode` are likely to repeat a capture that is beside them."""
    is_whole_file = entry.name == outermost
    return is_capture(entry.start) or (is_whole_file and what_it_is(entry.start) == MESSAGES)


def _refusal(entry: Entry) -> CaptureError:
    if not entry.start:
        return EmptyCaptureError(f"{entry.name}: the file is empty")
    kind = what_it_is(entry.start) or what_its_name_says(entry.name) or NOT_A_CAPTURE
    return NotACaptureError(f"{entry.name}: {kind}")
