"""Comparing two traces row by row, at the tolerances of docs/spec/conformance.md."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from math import dist
from operator import itemgetter
from typing import Any

from acmotion.core.space.rotation import shorter_turn
from acmotion.export.schema import FORMAT_VERSION, Type
from acmotion.scenario.traces.format import COLUMN_INDEX, FLAT, PLACES, FlatRow, Row, row_of
from acmotion.support.json_text import finite

TICKS_BEFORE = 3
ROUNDING = 1e-9  # Numbers that are 0.01 apart in decimal can be a little further apart in binary.


def _degrees_apart(a: float, b: float) -> float:
    return abs(shorter_turn(a - b))


@dataclass(frozen=True)
class Tolerance:
    limit: float
    unit: str
    gap: Callable[[Any, Any], float]


TOLERANCES = {
    "origin": Tolerance(0.01, " m", dist),
    "heading": Tolerance(0.1, " degrees", _degrees_apart),
    "velocity": Tolerance(0.01, " m/s", dist),
    "frame": Tolerance(0.01, "", lambda a, b: abs(a - b)),
}
LEAST_LIMIT = min(tolerance.limit for tolerance in TOLERANCES.values())
TICK, ENTITY = COLUMN_INDEX["tick"], COLUMN_INDEX["entity"]
numbers = itemgetter(*(i for i, each in enumerate(FLAT.columns) if each.type is Type.FLOAT))
exact_values = itemgetter(
    *(i for i, each in enumerate(FLAT.columns) if each.type is not Type.FLOAT)
)


@dataclass(frozen=True)
class Difference:
    """The first row that differs. `a` or `b` is None if that trace has ended.

    `before` holds the same entity's last few rows, as pairs that still agreed.
    """

    tick: int
    entity: int
    fields: tuple[str, ...]
    a: Row | None = field(repr=False)
    b: Row | None = field(repr=False)
    before: tuple[tuple[Row, Row], ...] = field(repr=False)


@dataclass(frozen=True)
class Comparison:
    """True if the traces match. `rows` counts those that agree before any `difference`."""

    rows: int
    difference: Difference | None

    @property
    def matches(self) -> bool:
        return self.difference is None

    def __bool__(self) -> bool:
        return self.matches

    def to_dict(self) -> dict[str, Any]:
        """What `acmotion compare --json` prints. A number that is not finite becomes None."""
        return dict(finite({"format": FORMAT_VERSION, "matches": self.matches, **asdict(self)}))


def compare_rows(
    first: Iterable[FlatRow], second: Iterable[FlatRow], fields: Collection[str]
) -> Comparison:
    recent: dict[int, deque[tuple[FlatRow, FlatRow]]] = defaultdict(
        lambda: deque(maxlen=TICKS_BEFORE)
    )
    agreed = 0
    for pair in zip_longest(first, second):
        a, b = pair
        if a != b and not (a and b and _rows_agree(a, b)):
            tick, entity = min((row[TICK], row[ENTITY]) for row in pair if row)
            differing = tuple(name for name in fields if a and b and not _agree(name, a, b))
            before = tuple((row_of(x, fields), row_of(y, fields)) for x, y in recent[entity])
            in_a, in_b = (row_of(row, fields) if row else None for row in pair)
            return Comparison(agreed, Difference(tick, entity, differing, in_a, in_b, before))
        recent[a[ENTITY]].append(pair)
        agreed += 1
    return Comparison(agreed, None)


def _rows_agree(a: FlatRow, b: FlatRow) -> bool:
    if exact_values(a) != exact_values(b):
        return False
    # The numbers together are never nearer than any one field of them.
    is_near = dist(numbers(a), numbers(b)) <= LEAST_LIMIT
    return is_near or all(_agree(name, a, b) for name in TOLERANCES)


def _agree(name: str, a: FlatRow, b: FlatRow) -> bool:
    tolerance, x, y = TOLERANCES.get(name), a[PLACES[name]], b[PLACES[name]]
    return bool(x == y) if tolerance is None else tolerance.gap(x, y) <= tolerance.limit + ROUNDING
