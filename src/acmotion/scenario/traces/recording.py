"""Stepping a script, and writing down each entity's row after every tick."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from acmotion.core.content.animation import HOOK_NAMES
from acmotion.core.content.commands import command_name
from acmotion.core.measure.script_trace import ABSENT, COLUMN_FORMATS, ScriptRecorder
from acmotion.core.motion import events
from acmotion.core.world.script import Script
from acmotion.export.schema import BATCH_ROWS, Batch, Type, unpacked
from acmotion.scenario.traces.format import FLAT, Row
from acmotion.support.json_text import compact_json
from acmotion.support.values import hex_id


class Recording:
    """One run of a script. Take its batches or its rows, once."""

    def __init__(self, script: Script, ticks: int) -> None:
        self._recorder = ScriptRecorder(script, ticks)
        labels: dict[str, Callable[[int], Any]] = {
            "cell": hex_id,
            "style": _unless_absent(command_name),
            "substate": _unless_absent(command_name),
            "animation": _unless_absent(hex_id),
            "events": lambda number: compact_json(self._events(number)),
        }
        cached = {name: cache(label) for name, label in labels.items()}
        columns = [replace(column, label=cached.get(column.name)) for column in FLAT.columns]
        self.schema = replace(FLAT, columns=columns)

    def batches(self) -> Iterator[Batch]:
        while (columns := self._recorder.take_columns(BATCH_ROWS))[0]:
            yield unpacked(columns, COLUMN_FORMATS)

    def rows(self) -> Iterator[Row]:
        for batch in self.batches():
            fields: dict[str, Any] = {}
            vectors: dict[str, list[Any]] = {}
            for column, values in zip(self.schema.columns, batch, strict=True):
                if column.part_of:
                    vectors.setdefault(column.part_of, []).append(values)
                    fields[column.part_of] = map(list, zip(*vectors[column.part_of], strict=True))
                elif column.type is Type.JSON:
                    fields[column.name] = map(self._events, values)
                else:
                    plain = bool if column.type is Type.BOOLEAN else column.label
                    fields[column.name] = values if plain is None else map(plain, values)
            for row in zip(*fields.values(), strict=True):
                yield dict(zip(fields, row, strict=True))

    def _events(self, number: int) -> list[Row]:
        return list(map(_described, self._recorder.histories[number].events))


def _unless_absent(label: Callable[[int], str]) -> Callable[[int], str | None]:
    return lambda code: None if code == ABSENT else label(code)


def _described(event: events.Event) -> Row:
    match event.kind:
        case events.REFUSED:
            return {"type": "refused", "op": event.subject, "code": event.code}
        case events.HOOK:
            return {"type": "hook", "hook": HOOK_NAMES[event.code]}
        case events.MOVE_DONE:
            return {"type": "move_to_done", "code": event.code}
    success = event.kind == events.MOTION_DONE
    return {"type": "motion_done", "motion": command_name(event.code), "success": success}
