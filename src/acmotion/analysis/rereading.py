"""Reading a capture again for a result, which must be of the capture that it was made from."""

import hashlib
import os
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from acmotion.capture.arguments import Source, capture_name, files_of, is_standard_input
from acmotion.errors import InputError
from acmotion.support.files import StrPath


def keep(capture: Source, name: str) -> tuple[Source, Callable[[], Source]]:
    """Return the source for the first pass, and a function that gives it for each later one."""
    files = files_of(capture)
    if not isinstance(files[0], str | os.PathLike):
        data = files[0].read()
        return BytesIO(data), lambda: BytesIO(data)
    paths = [each for each in files if isinstance(each, str | os.PathLike)]
    if len(paths) == 1:
        return _keep_path(paths[0], name)
    kept = [_keep_path(path, capture_name(path)) for path in paths]
    return paths, lambda: [again() for _, again in kept]


def _keep_path(capture: StrPath, name: str) -> tuple[Path, Callable[[], Path]]:
    is_piped = is_standard_input(capture)
    path = Path(capture) if is_piped else Path(capture).absolute()  # The folder may change.
    digest = None if is_piped else _digest(path)

    def again() -> Path:
        if digest is None:
            raise InputError(f"{name}: can be read only once; replay an open file, or a copy")
        if _digest(path) != digest:
            raise InputError(f"{name}: has changed or gone since it was replayed; replay it again")
        return path

    return path, again


def _digest(path: Path) -> bytes | None:
    """None for a pipe, and for a file that cannot be read, which the capture reader explains."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None
