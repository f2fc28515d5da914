"""Giving a file that an earlier release wrote the columns that its table has now."""

from io import BytesIO
from pathlib import Path
from typing import Any

from acmotion.errors import InputError
from acmotion.export.arrow import COMPRESSION, pyarrow

START_COLUMN = "start_utc"


def stored_fields(path: Path) -> Any:
    """A Parquet file's Arrow schema, or None if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            return pyarrow("parquet").read_schema(file)
    except (pyarrow().ArrowException, OSError):  # A power cut may leave half a file.
        return None


def missing_fields(path: Path, fields: Any) -> list[Any]:
    stored = stored_fields(path)
    return [] if stored is None else [each for each in fields if each.name not in stored.names]


def padded(path: Path, missing: list[Any]) -> bytes:
    """The file with these fields added: null, unless its other columns tell."""
    table = read_table(path)
    for field in missing:
        if field.name == START_COLUMN:
            values = table["start_time"].cast(pyarrow().timestamp("us", "UTC")).cast(field.type)
        else:
            values = pyarrow().nulls(table.num_rows, field.type)
        table = table.append_column(field, values)
    return _encoded(table)


def with_metadata(path: Path, metadata: dict[bytes, bytes]) -> bytes:
    table = read_table(path)
    return _encoded(table.replace_schema_metadata((table.schema.metadata or {}) | metadata))


def read_table(path: Path) -> Any:
    try:
        with pyarrow("parquet").ParquetFile(path) as file:
            return file.read()
    except (pyarrow().ArrowException, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"{path}: cannot be read ({cause}); if it is damaged, delete it, "
            "and its capture will be replayed again"
        ) from None


def _encoded(table: Any) -> bytes:
    content = BytesIO()
    pyarrow("parquet").write_table(table, content, compression=COMPRESSION)
    return content.getvalue()
