"""The result of `simulate`."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from acmotion.core.world.script import Script
from acmotion.export.arrow import to_arrow
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import build_script
from acmotion.scenario.traces.format import FLAT, Row, flattened, write_trace
from acmotion.scenario.traces.recording import record
from acmotion.support.files import StrPath


class ScenarioTrace:
    """A row for each entity on each tick, as a dictionary with the fields of the trace format.

    Iterating and writing run the scenario afresh and keep nothing, so they suit any length.
    """

    def __init__(self, scenario: Scenario, data: GameFiles) -> None:
        self._scenario = scenario
        self._data = data
        self.warnings = list(script_warnings(scenario, build_script(scenario, data)))

    def __iter__(self) -> Iterator[Row]:
        return record(build_script(self._scenario, self._data), self._scenario.ticks)

    def __repr__(self) -> str:
        scenario = self._scenario
        size = f"ticks={scenario.ticks}, entities={len(scenario.entities)}"
        return f"ScenarioTrace(name={scenario.name!r}, {size})"

    @cached_property
    def rows(self) -> list[Row]:
        return list(self)

    def write(self, out: StrPath, *, progress: Callable[[float], None] | None = None) -> int:
        """Write `.jsonl`, `.csv` or `.parquet`, and return the number of rows."""
        return write_trace(out, self if progress is None else self._reporting(progress))

    def to_arrow(self) -> Any:
        """Return a `pyarrow.Table` with the columns of the CSV and Parquet formats."""
        return to_arrow(FLAT, FLAT.batches(flattened(self)))

    def _reporting(self, progress: Callable[[float], None]) -> Iterator[Row]:
        tick = -1
        for row in self:
            if row["tick"] != tick:
                tick = row["tick"]
                progress((tick + 1) / self._scenario.ticks)
            yield row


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
