"""The result of `simulate`."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TextIO

from acmotion.core.world.script import Script
from acmotion.export.schema import Batch, Schema
from acmotion.export.tables import print_table, write_table
from acmotion.export.tabular import Tabular
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import build_script
from acmotion.scenario.traces.format import Row
from acmotion.scenario.traces.recording import Recording
from acmotion.support.files import StrPath


class ScenarioTrace(Tabular):
    """A row for each entity on each tick, as a dictionary with the fields of the trace format.

    Iterating and writing run the scenario afresh and keep nothing, so they suit any length.
    """

    def __init__(self, scenario: Scenario, data: GameFiles) -> None:
        self._scenario = scenario
        self._data = data
        script = build_script(scenario, data)
        self._unused_scripts = [script]  # The first run need not build another.
        self.warnings = list(script_warnings(scenario, script))

    def __iter__(self) -> Iterator[Row]:
        return self._recording().rows()

    def __repr__(self) -> str:
        scenario = self._scenario
        size = f"ticks={scenario.ticks}, entities={len(scenario.entities)}"
        return f"ScenarioTrace(name={scenario.name!r}, {size})"

    @cached_property
    def rows(self) -> list[Row]:
        return list(self)

    def write(self, out: StrPath, *, progress: Callable[[float], None] | None = None) -> int:
        """Write `.jsonl`, `.csv` or `.parquet`, and return the number of rows."""
        schema, batches = self._table()
        reported = batches if progress is None else self._reporting(batches, progress)
        return write_table(out, schema, reported)

    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        recording = self._recording()
        return recording.schema, recording.batches()

    def _recording(self) -> Recording:
        unused = self._unused_scripts
        script = unused.pop() if unused else build_script(self._scenario, self._data)
        return Recording(script, self._scenario.ticks)

    def _reporting(
        self, batches: Iterator[Batch], progress: Callable[[float], None]
    ) -> Iterator[Batch]:
        for batch in batches:
            last_tick = batch[0][-1]
            progress((last_tick + 1) / self._scenario.ticks)
            yield batch


def print_trace(stream: TextIO, trace: ScenarioTrace) -> None:
    print_table(stream, *trace._table())


def script_warnings(scenario: Scenario, script: Script) -> Iterator[str]:
    """Ask before the script has been stepped."""
    bodies = script.world.bodies
    stuck = [index for index, each in enumerate(scenario.entities) if not bodies[each.id].in_cell]
    if stuck:
        others = f", nor will {len(stuck) - 1} more" if stuck[1:] else ""
        yield f"entities[{stuck[0]}].position: there is no room there, so it will not move{others}"
    late = [index for index, event in enumerate(scenario.events) if event.tick >= scenario.ticks]
    if late:
        others = f", nor do {len(late) - 1} more" if late[1:] else ""
        yield (
            f"events[{late[0]}].tick: the last tick is {scenario.ticks - 1}, so this event never "
            f"happens{others}"
        )
