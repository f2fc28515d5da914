"""Sorting the rows of packed columns, each of 8 bytes, into groups."""

from librt.strings import BytesWriter, read_i64_le, write_i64_le

from acmotion.core.columns.line_writer import ITEM_BYTES


def rows_by_key(columns: list[bytes], keys: bytes) -> dict[int, bytes]:
    """The rows of each key, in their order, with each row's items side by side."""
    groups: dict[int, BytesWriter] = {}
    for offset in range(0, len(keys), ITEM_BYTES):
        key: int = read_i64_le(keys, offset)
        group = groups.get(key)
        if group is None:
            group = groups[key] = BytesWriter()
        for column in columns:
            write_i64_le(group, read_i64_le(column, offset))
    return {each: rows.getvalue() for each, rows in groups.items()}
