"""Writing files so that nothing is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from itertools import combinations, product
from pathlib import Path

from acmotion.errors import InputError

StrPath = str | os.PathLike[str]

GZIP_MAGIC = b"\x1f\x8b"
GAME_FILES = "client_*.dat"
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
    real = real_path(target)  # Replacing what a link points at keeps the link.
    scratch = real.with_name(f".{real.name[:SCRATCH_NAME_LENGTH]}.{os.urandom(4).hex()}.part")
    try:
        with _blaming(target, scratch):
            yield scratch
            _require_free(target)  # It may have been opened meanwhile.
            scratch.replace(real)
    finally:
        scratch.unlink(missing_ok=True)


def require_place_for(path: StrPath) -> None:
    """Refuse a file name that cannot be written, which is best known before the work is done."""
    target = Path(path)
    if str(target) == "-":
        raise InputError("-: this is not written to standard output; give a file name")
    if target.is_dir():
        raise InputError(f"{target}: is a folder; give a file name")
    if not target.parent.is_dir():
        raise InputError(f"{target}: the folder {target.parent} does not exist")
    try:
        target.stat()
    except FileNotFoundError:
        return
    except OSError as error:  # A link that loops is one cause.
        raise InputError(f"{target}: {error.strerror}") from None
    if fnmatchcase(real_path(target).name.lower(), GAME_FILES):
        raise InputError(f"{target}: is one of the game's files; give another name")
    _require_free(target)


def require_distinct(problem: str, *files: object) -> None:
    """Refuse to let an output take the place of an input or of another output.

    A list counts as one input, in several files.
    """
    groups = [each if isinstance(each, list | tuple) else [each] for each in files]
    paths = [
        [real_path(each) for each in group if isinstance(each, str | os.PathLike)]
        for group in groups
    ]
    for first, second in (pair for both in combinations(paths, 2) for pair in product(*both)):
        if first == second or (first.exists() and second.exists() and first.samefile(second)):
            raise InputError(f"{second}: {problem}")


def real_path(path: StrPath) -> Path:
    """`Path.resolve` raises a RuntimeError for a link that loops. Opening it names the cause."""
    return Path(os.path.realpath(path))


def _require_free(target: Path) -> None:
    """Windows will not replace a file that is open, and says only that access is denied."""
    if os.name != "nt" or not target.is_file():
        return
    if not os.access(target, os.W_OK):
        raise InputError(f"{target}: is read-only; give another name")
    try:
        target.rename(target)  # This needs the same rights, and changes nothing.
    except PermissionError:
        raise InputError(
            f"{target}: is open in another program, or protected; close it, or give another name"
        ) from None


@contextmanager
def _blaming(target: Path, written: Path) -> Iterator[None]:
    """Have a system error name the file that the user asked for."""
    try:
        yield
    except OSError as error:
        if error.filename is None or Path(os.fsdecode(error.filename)) == written:
            error.filename = str(target)
        raise
