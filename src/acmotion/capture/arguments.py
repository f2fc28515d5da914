"""The arguments that say which capture to read, and how."""

import os
import sys
from collections.abc import Iterable, Sequence
from io import TextIOBase
from typing import IO, Literal, cast

from acmotion.errors import InputError

File = str | os.PathLike[str] | IO[bytes]
Source = File | Sequence[str | os.PathLike[str]]  # Several files are the parts of one capture.
ClientChoice = int | Literal["all"] | None
Ports = int | Iterable[int] | None

HIGHEST_PORT = 0xFFFF


def files_of(source: Source) -> list[File]:
    if not isinstance(source, list | tuple):
        return [cast(File, source)]
    if not source or not all(isinstance(each, str | os.PathLike) for each in source):
        raise InputError("the parts of a capture must be a list of one or more paths")
    return list(dict.fromkeys(source))


def is_standard_input(source: Source) -> bool:
    first, *others = files_of(source)
    return not others and isinstance(first, str | os.PathLike) and os.fspath(first) == "-"


def capture_name(source: Source) -> str:
    """Name a capture, or refuse what is neither a path nor a binary file."""
    source, *others = files_of(source)
    if others:
        return f"{capture_name(source)} and {len(others):,} more"
    if isinstance(source, str | os.PathLike):
        return "standard input" if is_standard_input(source) else os.fspath(source)
    _check_binary(source)
    name = getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "the capture"


def standard_input() -> IO[bytes]:
    if not sys.stdin or sys.stdin.isatty():
        raise InputError("`-` is standard input, but nothing is piped to it")
    return sys.stdin.buffer


def port_list(ports: Ports) -> list[int]:
    listed = list(ports) if isinstance(ports, Iterable) else [] if ports is None else [ports]
    if not all(isinstance(port, int) and 0 < port <= HIGHEST_PORT for port in listed):
        raise InputError(f"server ports must be from 1 to {HIGHEST_PORT}, not {ports!r}")
    return listed


def _check_binary(file: object) -> None:
    if isinstance(file, TextIOBase) or not hasattr(file, "read"):
        raise InputError(
            f'a capture is a path, or a file opened with "rb", not a {type(file).__name__}'
        )
