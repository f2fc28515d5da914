"""What a table holds: named, typed columns, filled a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import Any

from acmotion.support.values import hex_id

FORMAT_VERSION = 1
BATCH_ROWS = 8192

# One sequence for each column, in order and of equal length: a list (where None is a missing
# value), an `array.array`, or a `memoryview` cast to its item type.
Batch = Sequence[Sequence[Any]]


class Type(Enum):
    INTEGER = auto()
    FLOAT = auto()  # A float that is not finite is written as missing.
    BOOLEAN = auto()  # bools, or 0 and 1
    TEXT = auto()
    JSON = auto()  # any JSON value: nested in JSON Lines, and text in the other formats
    TIMESTAMP = auto()  # a `datetime` with no zone; only for Parquet and Arrow


@dataclass(frozen=True)
class Column:
    """`decimals` rounds a float in the text formats; Parquet keeps every digit.

    With a `label`, a text column is given as codes, and `label` names each distinct one. So is
    a JSON column, whose `label` gives JSON text. In JSON Lines, neighbours that are `part_of` the
    same name make one list of that name.
    """

    name: str
    type: Type
    decimals: int | None = None
    label: Callable[[Any], str | None] | None = None
    part_of: str | None = None

    def text_of(self, value: Any) -> str | None:
        return value if value is None or self.label is None else self.label(value)

    def is_packed(self, values: Sequence[Any]) -> bool:
        """Whether they are laid out as the core's columns are, which it can write far faster."""
        wanted = "d" if self.type is Type.FLOAT else "q"
        return isinstance(values, memoryview) and values.format == wanted


def typed_columns(*groups: tuple[Type, str]) -> list[Column]:
    """Each group is a type, and the names of some columns between spaces."""
    return [Column(name, type) for type, names in groups for name in names.split()]


def unpacked(columns: Iterable[bytes], formats: str) -> Batch:
    """A batch of the core's packed columns. `formats` has `struct`'s letter for each."""
    packed = zip(columns, formats, strict=True)
    return [memoryview(data).cast(format) for data, format in packed]  # type: ignore[call-overload]


def bytes_of(values: Any) -> bytes:
    """The reverse, for one column. Only a part of one is copied."""
    whole = values.obj
    return whole if type(whole) is bytes and len(whole) == values.nbytes else bytes(values)


def id_column(name: str, *, zero_is_missing: bool = False) -> Column:
    """A column given as integers and written like `0x5000000A`."""
    return Column(name, Type.TEXT, label=_id_unless_zero if zero_is_missing else hex_id)


def _id_unless_zero(value: int) -> str | None:
    return hex_id(value) if value else None


@dataclass(frozen=True)
class Schema:
    """`name` says what kind of table it is, such as `trace`, in Parquet's metadata.

    Any other `metadata` is stored beside it.
    """

    name: str
    columns: Sequence[Column]
    metadata: Mapping[str, str] = field(default_factory=dict)

    def batches(self, rows: Iterable[Sequence[Any] | Mapping[str, Any]]) -> Iterator[Batch]:
        """Gather rows, as tuples in column order or as mappings by name, into batches."""
        names = [column.name for column in self.columns]
        ordered = (
            [row[name] for name in names] if isinstance(row, Mapping) else row for row in rows
        )
        while chunk := list(islice(ordered, BATCH_ROWS)):
            yield list(zip(*chunk, strict=True))

    def row_count(self, batch: Batch) -> int:
        lengths = {len(values) for values in batch}
        if len(batch) != len(self.columns) or len(lengths) != 1:
            raise ValueError(f"a batch needs {len(self.columns)} columns of equal length")
        return lengths.pop()
