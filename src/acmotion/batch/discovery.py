"""Finding the captures in files and archives, by their first bytes, in a fixed order."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from acmotion.capture.archives.gunzip import gunzip
from acmotion.capture.archives.walk import MAGIC_BYTES, Walker, unpacking
from acmotion.capture.errors import CaptureError
from acmotion.core.traffic.pcap import is_capture
from acmotion.support.files import GZIP_MAGIC

# A file named like this is reported if it is not a capture. Any other is passed over.
CAPTURE_NAME = re.compile(r"\.(pcap|pcapng|cap|tar)(\.(gz|xz|bz2|zst))?$|\.(zip|7z|rar|tgz|etl)$")
MAC_METADATA_MAGIC = b"\x00\x05\x16\x07"  # macOS adds a `._NAME` for each file that it packs.


@dataclass(frozen=True)
class Found:
    """A capture, or something that should have been one. It has a `file` or an `error`.

    With neither, the caller has said that it has this one already.
    """

    name: str  # It is as the user would write it: `2017/january.zip/pkt_1.pcap`
    location: str  # This is the name from the root, so it does not depend on the current folder.
    stamp: str  # This holds the size and date of the outermost file.
    share: float  # Progress is shown by adding up these fractions of all the work.
    file: Path | None = None
    is_scratch: bool = False  # A scratch file was unpacked for us, and is deleted after use.
    error: str | None = None

    @property
    def id(self) -> str:
        return hashlib.sha256(self.location.encode(errors="replace")).hexdigest()[:16]

    def discard(self) -> None:
        if self.is_scratch and self.file is not None:
            self.file.unlink(missing_ok=True)


def spooled(pipe: IO[bytes], scratch: Path) -> Found:
    """Standard input as a file. It is named for its contents, so each piped capture is its own."""
    path = scratch / secrets.token_hex(8)
    with unpacking("standard input", scratch), path.open("w+b") as file:
        shutil.copyfileobj(pipe, file)
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    name = f"standard input {digest[:12]}"
    return Found(name, name, digest, 0.0, path)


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
            if found.error is not None:
                yield found
            elif self._is_done(found):
                yield replace(found, file=None)
            else:
                yield from self._examine(found, is_named)

    def _examine(self, outer: Found, is_named: bool) -> Iterator[Found]:
        assert outer.file is not None  # Whatever was listed has a file or an error.
        with ExitStack() as stack:
            try:
                file = stack.enter_context(outer.file.open("rb"))
                file.peek()
            except OSError as error:
                yield replace(outer, file=None, error=f"{outer.name}: {error.strerror}")
                return
            walker = Walker(
                file,
                outer.name,
                as_collection=True,
                scratch=self._scratch,
                is_wanted=lambda name: not self._is_done(_inside(outer, name)),
                on_archive=lambda name, _: self._on_archive(_inside(outer, name)),
            )
            for entry in stack.enter_context(closing(walker.entries())):
                found = _inside(outer, entry.name, entry.share)
                if entry.error is not None:
                    yield _failed(found, entry.error)
                elif entry.chunks is None:
                    yield found
                elif entry.name != outer.name:
                    yield from self._unpack(found, entry.start, entry.chunks)
                elif is_named or _may_be_a_capture(outer.name, entry.start):
                    yield outer

    def _unpack(self, member: Found, start: bytes, chunks: Iterator[bytes]) -> Iterator[Found]:
        """Every member is read whole, because damage may be why it does not look like a capture."""
        path = self._scratch / secrets.token_hex(8)
        member = replace(member, file=path, is_scratch=True)
        try:
            with unpacking(member.name, self._scratch), path.open("wb") as file:
                file.writelines(chunks)
        except CaptureError as error:
            yield _failed(member, error)
            return
        if _may_be_a_capture(member.name, start):
            yield member
        else:
            member.discard()


def _inside(outer: Found, name: str, share: float = 1.0) -> Found:
    """Describe what the walker calls `name`: the file `outer`, or a member of it."""
    inner = storable(name.removeprefix(outer.name))
    return Found(outer.name + inner, outer.location + inner, outer.stamp, outer.share * share)


def _may_be_a_capture(name: str, start: bytes) -> bool:
    return _starts_a_capture(start) or _is_named_like_one(name, start)


def _starts_a_capture(start: bytes) -> bool:
    if start.startswith(GZIP_MAGIC):
        try:
            start = next(gunzip(iter([start]), ""), b"")
        except CaptureError:
            return False
    return len(start) >= MAGIC_BYTES and is_capture(start)


def _is_named_like_one(name: str, start: bytes) -> bool:
    return bool(CAPTURE_NAME.search(name.lower())) and not start.startswith(MAC_METADATA_MAGIC)


def _failed(found: Found, error: CaptureError) -> Found:
    found.discard()
    return replace(found, file=None, error=storable(str(error)))


def storable(name: str) -> str:
    """A file name need not be valid Unicode, but a table's text must be."""
    return name.encode(errors="backslashreplace").decode()
