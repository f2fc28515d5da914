"""A capture that is in several files, as a ring buffer leaves it."""

from collections.abc import Iterable
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple

from acmotion.capture.arguments import capture_name, is_standard_input
from acmotion.capture.errors import BrokenArchiveError, CaptureError, EmptyCaptureError
from acmotion.capture.unpacker import Unpacker
from acmotion.core.traffic.pcap import PcapParser, is_capture
from acmotion.core.traffic.tally import LEAST_HOLE_S, Tally
from acmotion.core.traffic.traffic import Traffic
from acmotion.support.files import StrPath

NO_CLIENT = -1  # Asking for this one leaves every message undecoded.


class Part(NamedTuple):
    file: StrPath
    start: float  # This is in Unix time. The lines of `decode` have none, and get 0.
    end: float
    is_text: bool = False


def open_file(path: StrPath, name: str) -> IO[bytes]:
    try:
        if Path(path).is_dir():
            raise CaptureError(f"{name}: is a folder; give one capture, or use batch")
        return Path(path).open("rb")
    except OSError as error:
        raise CaptureError(f"{name}: {error.strerror}") from None


def in_order(files: list[StrPath]) -> tuple[list[StrPath], list[StrPath]]:
    """Return the files by their first packets' times, and then the empty ones.

    Names do not give the order: a ring goes round, and `cap10` sorts before `cap2`.
    """
    found = [_part(file, wants_end=False) for file in files]
    parts = sorted(filter(None, found), key=lambda part: part.start)
    if parts and parts[0].is_text and not all(part.is_text for part in parts):
        raise CaptureError(
            f"{capture_name(parts[0].file)}: the lines of `decode` cannot be joined to a pcap"
        )
    empty = [file for file, part in zip(files, found, strict=True) if part is None]
    return [part.file for part in parts], empty


def captures_among(files: Iterable[StrPath]) -> list[list[StrPath]]:
    """Group files of which each takes up where the last left off. Any other stands alone."""
    files = list(files)
    parts, alone = [], []
    for file in files:
        part = _part(file, wants_end=True) if len(files) > 1 and _can_be_reread(file) else None
        if part is None or part.is_text:
            alone.append([file])
        else:
            parts.append(part)
    parts.sort(key=lambda part: part.start)
    groups = [[part.file] for part in parts[:1]]
    for earlier, later in pairwise(parts):
        if not 0 <= later.start - earlier.end <= LEAST_HOLE_S:
            groups.append([])
        groups[-1].append(later.file)
    return groups + alone


def _can_be_reread(file: StrPath) -> bool:
    """A file that will not open at all passes, and `open_file` says why."""
    path = Path(file)
    return not (is_standard_input(file) or path.is_fifo() or path.is_char_device())


def _part(file: StrPath, wants_end: bool) -> Part | None:
    """None if it has no packet."""
    name = capture_name(file)
    if not _can_be_reread(file):
        raise CaptureError(f"{name}: is a pipe, which cannot be one of several files")
    tally = Tally()
    parser = PcapParser(Traffic(tally, NO_CLIENT, []))
    with open_file(file, name) as opened, closing(Unpacker(opened, name).captures()) as members:
        try:
            member = next(members)
        except EmptyCaptureError:
            return None
        if not is_capture(member.start):
            return Part(file, 0.0, 0.0, is_text=True)
        try:
            for chunk in member.chunks:
                parser.feed(chunk)
                if parser.stopped or (tally.packets and not wants_end):
                    break
        except BrokenArchiveError:  # The reader warns of this, once it gets there.
            if not tally.packets:
                raise
    start = tally.start_microseconds
    end = start + tally.duration_microseconds
    return Part(file, start / 1e6, end / 1e6) if tally.packets else None
