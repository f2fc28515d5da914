"""Giving a file that an earlier release wrote the columns that its table has now."""

from io import BytesIO
from pathlib import Path
from typing import Any

from acmotion.export.arrow import COMPRESSION, pyarrow


def stored_fields(path: Path) -> Any:
    """A Parquet file's Arrow schema, or None if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            return pyarrow("parquet").read_schema(file)
    except (pyarrow().ArrowException, OSError):  # A power cut may leave half a file.
        return None


def padded(path: Path, fields: Any) -> bytes | None:
    """The file with nulls for the fields that it lacks, or None if there is nothing to add."""
    stored = stored_fields(path)
    missing = [] if stored is None else [each for each in fields if each.name not in stored.names]
    if not missing:
        return None
    with pyarrow("parquet").ParquetFile(path) as file:
        table = file.read()
    for field in missing:
        table = table.append_column(field, pyarrow().nulls(table.num_rows, field.type))
    content = BytesIO()
    pyarrow("parquet").write_table(table, content, compression=COMPRESSION)
    return content.getvalue()
