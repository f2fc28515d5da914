"""Scenario and trace files as text and JSON, however they were saved."""

import io
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from isal import igzip, isal_zlib

from acmotion.errors import InputError
from acmotion.scenario.format.fields import LONGEST_QUOTE
from acmotion.support.file_kinds import SCENARIO, SNIFFED_BYTES, what_it_is
from acmotion.support.files import GZIP_MAGIC, StrPath

LARGEST_DOCUMENT = 32 * 2**20  # characters; the largest benchmark has under 2 million
LONGEST_LINE = 2**20
MOST_BLANK_LINES = 10_000  # in a row
MOST_DIGITS = 400  # of an integer; the largest float has 309


@contextmanager
def open_text(path: StrPath, wanted: str) -> Iterator[TextIO]:
    """Open a file that may be gzipped, in UTF-8 or UTF-16, whatever it is called.

    If its reader refuses it, and it is of another kind than `wanted`, the error says that instead.
    """
    start = b""
    try:
        with ExitStack() as stack:
            file: Any = stack.enter_context(Path(path).open("rb"))
            if file.peek(2).startswith(GZIP_MAGIC):
                file = stack.enter_context(igzip.IGzipFile(fileobj=file))
            start = file.peek(SNIFFED_BYTES)
            # Only descriptions can hold anything but ASCII, so a code page does no harm.
            encoding = json.detect_encoding(start)
            yield stack.enter_context(io.TextIOWrapper(file, encoding, errors="replace"))
    except (EOFError, isal_zlib.error, igzip.BadGzipFile) as error:  # type: ignore[misc]
        raise InputError(f"{path}: the gzip is cut off or damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError:
        if (kind := what_it_is(start)) in (wanted, None):
            raise
        raise InputError(f"{path}: {kind}") from None


def read_document(path: StrPath) -> object:
    with open_text(path, SCENARIO) as file:
        text = file.read(LARGEST_DOCUMENT + 1)
        if len(text) > LARGEST_DOCUMENT:
            raise InputError(f"{path}: is over the limit of {LARGEST_DOCUMENT // 2**20} MB")
        if not text.strip():
            raise InputError(f"{path}: is empty")
        return parse_json(text, path)


def numbered_lines(file: TextIO, path: StrPath) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank."""
    last_filled = 0
    for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), ""), start=1):
        if len(line) == LONGEST_LINE:
            raise InputError(f"{path}: line {number}: is over {LONGEST_LINE} characters long")
        if not line.isspace():
            last_filled = number
            yield number, line.rstrip("\n")
        elif number - last_filled > MOST_BLANK_LINES:
            raise InputError(f"{path}: line {number}: over {MOST_BLANK_LINES:,} lines are blank")


def parse_json(text: str, path: StrPath, first_line: int = 1) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{path}: {place}: not valid JSON: {_problem(error)}") from None
    except RecursionError:
        raise InputError(f"{path}: the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "it allows no comments"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "there is a trailing comma before this bracket"
    return error.msg


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        name, _ = Counter(name for name, _ in pairs).most_common(1)[0]
        raise ValueError(f"the field {name[:LONGEST_QUOTE]!r} is given twice in one object")
    return members


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise ValueError(f"a number has over {MOST_DIGITS} digits")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_members, parse_int=_integer)
