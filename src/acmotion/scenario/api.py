"""The public names for scenarios and traces."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.scenario.staging import ScenarioSource, load_scenario, naming
from acmotion.scenario.trace import ScenarioTrace
from acmotion.scenario.traces.comparison import Comparison, compare_rows
from acmotion.scenario.traces.format import Row
from acmotion.scenario.traces.reading import checked_rows, read_trace
from acmotion.support.files import StrPath

TraceSource = StrPath | Iterable[Mapping[str, Any]]


def simulate(scenario: ScenarioSource, *, dats: StrPath | None = None) -> ScenarioTrace:
    """Run a scenario, given as a file or a dictionary, on the proving ground or on `dats`."""
    with naming(scenario):
        return ScenarioTrace(load_scenario(scenario), dats_or_proving_ground(dats))


def compare(a: TraceSource, b: TraceSource) -> Comparison:
    """Compare two traces, each a file, a result of `simulate`, or rows as dictionaries."""
    return compare_rows(_rows(a, "trace A"), _rows(b, "trace B"))


def _rows(source: TraceSource, name: str) -> Iterator[Row]:
    if isinstance(source, str | os.PathLike):
        return read_trace(source)
    return checked_rows(((f"row {n}", row) for n, row in enumerate(source, start=1)), name)
