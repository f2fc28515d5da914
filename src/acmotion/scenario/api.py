"""The public names for scenarios and traces."""

import os
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from typing import Any

from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.scenario.staging import ScenarioSource, load_scenario, naming
from acmotion.scenario.trace import ScenarioTrace
from acmotion.scenario.traces.comparison import Comparison, compare_rows
from acmotion.scenario.traces.format import FlatRow, chosen_fields
from acmotion.scenario.traces.reading import checked_rows, read_trace
from acmotion.support.files import StrPath

TraceSource = StrPath | Iterable[Mapping[str, Any]]


def simulate(scenario: ScenarioSource, *, dats: StrPath | None = None) -> ScenarioTrace:
    """Run a scenario, given as a file or a dictionary, on the proving ground or on `dats`."""
    with naming(scenario):
        return ScenarioTrace(load_scenario(scenario), dats_or_proving_ground(dats))


def compare(
    a: TraceSource,
    b: TraceSource,
    *,
    fields: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
) -> Comparison:
    """Compare two traces, each a file, a result of `simulate`, or rows as dictionaries.

    Only the `fields` are compared, less those to `ignore`. A trace need not have the others.
    """
    chosen = chosen_fields(fields, ignore)
    with (
        closing(_rows(a, "trace A", chosen)) as first,
        closing(_rows(b, "trace B", chosen)) as second,
    ):
        return compare_rows(first, second, chosen)


def _rows(
    source: TraceSource, name: str, fields: tuple[str, ...]
) -> Generator[FlatRow, None, None]:
    if isinstance(source, str | os.PathLike):
        return read_trace(source, fields)
    return checked_rows(source, name, fields)
