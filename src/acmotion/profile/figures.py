"""A profile's figures, their JSON form, and how far apart two profiles are."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from acmotion.export.schema import FORMAT_VERSION
from acmotion.profile.measures import MEASURES, Samples, Unit
from acmotion.support.flag_names import MOVE_FLAGS, flag_names
from acmotion.support.values import hex_id, parse_id

RETAIL = "retail"
RETAIL_TABLE = files("acmotion") / "data" / "retail_profile.json"


@dataclass(frozen=True)
class Figure:
    """For flags, `value` is the share of the commonest. For a rate, `samples` counts the events."""

    name: str
    value: float | None = None
    samples: int = 0
    flags: dict[int, int] = field(default_factory=dict)  # the count of each, commonest first

    def to_dict(self) -> dict[str, Any]:
        measure = MEASURES[self.name]
        return {
            "figure": self.name,
            "label": measure.label,
            "unit": measure.unit.value,
            "value": self.value,
            "samples": self.samples,
            "flags": [
                {"flags": hex_id(flags), "names": flag_names(flags, MOVE_FLAGS), "count": count}
                for flags, count in self.flags.items()
            ],
        }

    def difference_from(self, other: "Figure") -> float | None:
        """From 0 for alike to 1 for nothing alike. A few samples count for less."""
        if self.value is None or other.value is None:
            return None
        measure = MEASURES[self.name]
        if measure.unit is Unit.FLAGS:
            apart = 1.0 - sum(
                min(count / self.samples, other.flags.get(flags, 0) / other.samples)
                for flags, count in self.flags.items()
            )
        else:
            apart = abs(self.value - other.value) / max(self.value, other.value, measure.floor)
        # That nothing happened in a long time is evidence too, so a rate goes by the busier side.
        samples = (max if measure.unit is Unit.PER_MINUTE else min)(self.samples, other.samples)
        return round(apart * samples / (samples + 1), 3)


@dataclass(frozen=True)
class Profile:
    """It has a figure for every measure, with no value if there were no samples."""

    captures: list[str]
    duration_s: float
    figures: dict[str, Figure]
    note: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT_VERSION,
            "captures": self.captures,
            "duration_s": self.duration_s,
            "note": self.note,
            "figures": [figure.to_dict() for figure in self.figures.values()],
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        """It as a flat table. Each set of flags has a row of its own, whose value is its share."""
        for figure in self.figures.values():
            row = figure.to_dict() | {"flags": None}
            if not figure.flags:
                yield row
            for flags, count in figure.flags.items():
                yield row | {"flags": hex_id(flags), "value": _ratio(count, figure.samples)}

    def differences_from(self, other: "Profile") -> dict[str, float]:
        """Of the figures that both have, the largest first."""
        pairs = [(f.name, f.difference_from(other.figures[f.name])) for f in self.figures.values()]
        known = [(name, size) for name, size in pairs if size is not None]
        return dict(sorted(known, key=lambda pair: -pair[1]))


def profile_of(samples: Samples) -> Profile:
    figures = {name: _figure(name, samples) for name in MEASURES}
    return Profile(samples.captures, round(samples.seconds, 1), figures)


def retail_profile() -> Profile:
    """The table that tools/make_retail_profile.py makes."""
    table = json.loads(RETAIL_TABLE.read_text(encoding="utf-8"))
    figures = {
        row["figure"]: Figure(
            row["figure"],
            row["value"],
            row["samples"],
            {parse_id(each["flags"]): each["count"] for each in row["flags"]},
        )
        for row in table["figures"]
    }
    return Profile([RETAIL], table["duration_s"], figures, table["note"])


def _figure(name: str, samples: Samples) -> Figure:
    match MEASURES[name].unit:
        case Unit.SECONDS | Unit.METRES:
            return Figure(name, samples.values[name].percentile(50), samples.values[name].count)
        case Unit.SHARE:
            chances = samples.chances[name]
            return Figure(name, _ratio(samples.hits[name], chances), chances)
        case Unit.PER_MINUTE:
            events = samples.hits[name]
            return Figure(name, _ratio(events, samples.seconds / 60), events)
        case Unit.FLAGS:
            counts = dict(samples.flags[name].most_common())
            total = sum(counts.values())
            return Figure(name, _ratio(max(counts.values(), default=0), total), total, counts)


def _ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
