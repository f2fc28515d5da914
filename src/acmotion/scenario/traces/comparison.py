"""Comparing two traces row by row, at the tolerances of docs/spec/conformance.md."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from math import dist
from typing import Any

from acmotion.core.space.rotation import shorter_turn
from acmotion.export.schema import FORMAT_VERSION
from acmotion.scenario.traces.format import FIELDS, Row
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


def compare_rows(first: Iterable[Row], second: Iterable[Row]) -> Comparison:
    recent: dict[int, deque[tuple[Row, Row]]] = {}
    agreed = 0
    for a, b in zip_longest(first, second):
        fields = _differing_fields(a, b) if a and b else ()
        if fields or not (a and b):
            tick, entity = min((row["tick"], row["entity"]) for row in (a, b) if row)
            before = tuple(recent.get(entity, ()))
            return Comparison(agreed, Difference(tick, entity, fields, a, b, before))
        recent.setdefault(a["entity"], deque(maxlen=TICKS_BEFORE)).append((a, b))
        agreed += 1
    return Comparison(agreed, None)


def _differing_fields(a: Row, b: Row) -> tuple[str, ...]:
    return tuple(name for name in FIELDS if not _agree(name, a[name], b[name]))


def _agree(name: str, a: object, b: object) -> bool:
    tolerance = TOLERANCES.get(name)
    return a == b if tolerance is None else tolerance.gap(a, b) <= tolerance.limit + ROUNDING
