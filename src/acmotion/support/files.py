"""Reading text as people save it, and writing files so that nothing is lost."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from acmotion.errors import InputError

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place only if the block succeeds."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target}: is a folder; give a file name")
    if not target.parent.is_dir():
        raise InputError(f"{target}: the folder {target.parent} does not exist")
    if target.exists() and not target.is_file():
        yield target  # a pipe or a device can be written but not replaced
        return
    scratch = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        yield scratch
        scratch.replace(target)
    except OSError as error:
        if error.filename is None or Path(os.fsdecode(error.filename)) == scratch:
            error.filename = str(target)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def text_encoding(start: bytes) -> str:
    """Name the encoding of a text file that begins with these bytes."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0":
        return "utf-16-le"
    if start[:1] == b"\0":
        return "utf-16-be"
    return "utf-8-sig"
