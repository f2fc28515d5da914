"""Writing files so that nothing is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from acmotion.errors import InputError

StrPath = str | os.PathLike[str]

GZIP_MAGIC = b"\x1f\x8b"
SCRATCH_NAME_LENGTH = 50  # A character takes up to 4 bytes, and a file name holds 255.


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place only if the block succeeds."""
    target = Path(path)
    require_place_for(target)
    if target.exists() and not target.is_file():
        with _blaming(target, target):
            yield target  # A pipe or a device can be written but not replaced.
        return
    real = Path(os.path.realpath(target))  # Replacing what a link points at keeps the link.
    scratch = real.with_name(f".{real.name[:SCRATCH_NAME_LENGTH]}.{os.urandom(4).hex()}.part")
    try:
        with _blaming(target, scratch):
            yield scratch
            scratch.replace(real)
    finally:
        scratch.unlink(missing_ok=True)


def require_place_for(path: StrPath) -> None:
    """Refuse a file name that cannot be written, which is best known before the work is done."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target}: is a folder; give a file name")
    if not target.parent.is_dir():
        raise InputError(f"{target}: the folder {target.parent} does not exist")


def require_distinct(problem: str, *files: object) -> None:
    """Refuse to let an output take the place of an input or of another output."""
    paths = [Path(each).resolve() for each in files if isinstance(each, str | os.PathLike)]
    for first, second in combinations(paths, 2):
        if first == second or (first.exists() and second.exists() and first.samefile(second)):
            raise InputError(f"{second}: {problem}")


@contextmanager
def _blaming(target: Path, written: Path) -> Iterator[None]:
    """Have a system error name the file that the user asked for."""
    try:
        yield
    except OSError as error:
        if error.filename is None or Path(os.fsdecode(error.filename)) == written:
            error.filename = str(target)
        raise
