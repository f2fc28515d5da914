"""Reading a capture again for a result, which must be of the capture that it was made from."""

import hashlib
import os
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from acmotion.capture.arguments import Source, is_standard_input
from acmotion.errors import InputError


def keep(capture: Source, name: str) -> tuple[Source, Callable[[], Source]]:
    """Return the source for the first pass, and a function that gives it for each later one."""
    if not isinstance(capture, str | os.PathLike):
        data = capture.read()
        return BytesIO(data), lambda: BytesIO(data)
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
