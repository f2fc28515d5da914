"""Table files, whose format is chosen by the extension."""

import codecs
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum
from pathlib import Path
from typing import IO, TextIO

from isal import igzip

from acmotion.errors import InputError
from acmotion.export import arrow
from acmotion.export.lines import CSV, JSON_LINES, header, lines
from acmotion.export.schema import Batch, Schema
from acmotion.support.files import StrPath, replacing

GZIP_LEVEL = 2  # ISA-L's highest, 3, saves a thirtieth of the size and takes three times as long.


class Format(Enum):
    CSV = ".csv"
    JSON_LINES = ".jsonl"
    PARQUET = ".parquet"


class TableWriter:
    """Takes batches, and counts their rows."""

    def __init__(self, schema: Schema, write: Callable[[Batch], None]) -> None:
        self._schema = schema
        self._write = write
        self.rows = 0

    def write(self, batch: Batch) -> None:
        self.rows += self._schema.row_count(batch)
        self._write(batch)


def table_format(path: StrPath) -> Format:
    """Return the format that a name asks for. Call it before long work, to fail early."""
    name = Path(path).name.lower()
    if name.endswith(Format.PARQUET.value):
        arrow.pyarrow()
        return Format.PARQUET
    for format in (Format.CSV, Format.JSON_LINES):
        if name.removesuffix(".gz").endswith(format.value):
            return format
    raise InputError(f"{path}: the name must end in .csv, .jsonl, .parquet, .csv.gz or .jsonl.gz")


@contextmanager
def open_table(path: StrPath, schema: Schema) -> Iterator[TableWriter]:
    """Yield a writer. The file appears, or replaces an older one, only if the block succeeds."""
    format = table_format(path)
    with replacing(path) as scratch:
        if format is Format.PARQUET:
            with scratch.open("wb") as file, arrow.parquet_writer(file, schema) as write:
                yield TableWriter(schema, write)
        else:
            packed = Path(path).suffix.lower() == ".gz"
            with _text_writer(scratch, schema, format, packed) as write:
                yield TableWriter(schema, write)


def write_table(path: StrPath, schema: Schema, batches: Iterable[Batch]) -> int:
    """Write every batch, and return the number of rows."""
    with open_table(path, schema) as table:
        for batch in batches:
            table.write(batch)
    return table.rows


def print_table(stream: TextIO, schema: Schema, batches: Iterable[Batch]) -> None:
    """Write JSON Lines, which are plain ASCII, to a stream such as standard output."""
    for batch in batches:
        stream.writelines(map(bytes.decode, lines(schema, batch, JSON_LINES)))


@contextmanager
def _text_writer(
    path: Path, schema: Schema, format: Format, packed: bool
) -> Iterator[Callable[[Batch], None]]:
    dialect = CSV if format is Format.CSV else JSON_LINES
    is_ascii = True

    def write(batch: Batch) -> None:
        nonlocal is_ascii
        for text in lines(schema, batch, dialect):
            is_ascii = is_ascii and text.isascii()
            file.write(text)

    with ExitStack() as stack:
        file: IO[bytes] | igzip.IGzipFile = stack.enter_context(path.open("wb"))
        if packed:  # The header has no name or time, so equal tables give equal bytes.
            file = stack.enter_context(igzip.IGzipFile("", "wb", GZIP_LEVEL, file, mtime=0))
        file.write(header(schema, dialect).encode())
        yield write
    if not is_ascii and not packed and path.is_file():
        _mark_as_utf8(path)


def _mark_as_utf8(path: Path) -> None:
    """Add a byte-order mark, without which Excel garbles accents. Plain ASCII is left unmarked."""
    with replacing(path) as marked, marked.open("wb") as target, path.open("rb") as source:
        target.write(codecs.BOM_UTF8)
        shutil.copyfileobj(source, target)
