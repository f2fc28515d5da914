"""The arguments that say which capture to read, and how."""

import os
import sys
from collections.abc import Iterable
from io import TextIOBase
from typing import IO, Literal

from acmotion.errors import InputError

Source = str | os.PathLike[str] | IO[bytes]
ClientChoice = int | Literal["all"] | None
Ports = int | Iterable[int] | None

HIGHEST_PORT = 0xFFFF


def is_standard_input(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and os.fspath(source) == "-"


def capture_name(source: Source) -> str:
    """Name a capture, or refuse what is neither a path nor a binary file."""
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
