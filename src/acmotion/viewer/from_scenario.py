"""Recording a scenario for a page."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path

from acmotion.core.body.body import Body
from acmotion.core.body.readout import speed_of
from acmotion.core.content.commands import command_name
from acmotion.core.replay.selection import Selection
from acmotion.core.space.position import Position
from acmotion.core.world.script import Script
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.format.model import Entity, Scenario
from acmotion.scenario.format.ops import Event, UpdatePosition
from acmotion.scenario.staging import build_script, load_scenario, naming
from acmotion.scenario.trace import script_warnings
from acmotion.support.places import format_loc
from acmotion.support.values import hex_id
from acmotion.values.selecting import no_such_object
from acmotion.viewer.packing import Label
from acmotion.viewer.recording import MOST_TICKS, Track, page_is_full
from acmotion.viewer.saved_page import SavedPage, new_recording

COMMAND_FIELDS = ("motion", "style", "forward", "sidestep", "turn")


def record_scenario(
    path: Path,
    data: GameFiles,
    selection: Selection,
    with_models: bool,
    progress: Callable[[float], None] | None = None,
) -> SavedPage:
    """Tick n of the scenario's trace is the page's time (n + 1) * dt."""
    scenario = load_scenario(path)
    full_at = selection.start + MOST_TICKS * scenario.dt
    if min(scenario.ticks * scenario.dt, selection.end) > full_at:
        raise page_is_full(full_at)
    with naming(path):
        script = build_script(scenario, data)
    warnings = [f"{path}: {each}" for each in script_warnings(scenario, script)]
    labels = _chosen(scenario, selection, path)
    events: defaultdict[int, list[Event]] = defaultdict(list)
    for event in _events_of_clip(scenario, selection):
        if event.entity in labels:
            events[event.tick].append(event)

    recording = new_recording(data, with_models)
    while script.tick < scenario.ticks and script.world.now <= selection.end:
        for event in events.pop(script.tick, ()):
            _note(event, script, recording.tracks[event.entity])
        script.step()
        if selection.covers(script.world.now):
            for body in _placed(script, labels):
                recording.detector.look(body.id, body, speed_of(body))
            recording.detector.end_tick(script.world.now)
        if progress is not None:
            progress(script.tick / scenario.ticks)
    return SavedPage(
        scenario.name or path.name, data, recording, labels, warnings=warnings, dt=scenario.dt
    )


def _events_of_clip(scenario: Scenario, selection: Selection) -> list[Event]:
    """Its own, and from before it each entity's last event of each kind."""
    earlier: dict[tuple[int, type[Event]], Event] = {}
    within = []
    for event in scenario.events:
        shown_at = (event.tick + 1) * scenario.dt
        if shown_at < selection.start:
            earlier.pop((event.entity, type(event)), None)
            earlier[event.entity, type(event)] = event
        elif selection.covers(shown_at):
            within.append(event)
    return [*earlier.values(), *within]


def _chosen(scenario: Scenario, selection: Selection, path: Path) -> dict[int, Label]:
    chosen = [] if selection.filters else list(scenario.entities)
    for wanted in selection.filters:
        fitting = [
            entity
            for entity in scenario.entities
            if wanted.fits(entity.id, _name(entity), entity.is_local)
            or wanted.text == str(entity.id)
        ]
        if not fitting:
            raise no_such_object(str(path), wanted, map(_name, scenario.entities))
        chosen += fitting
    return {entity.id: Label(hex_id(entity.id), _name(entity)) for entity in chosen}


def _name(entity: Entity) -> str:
    return f"Entity {entity.id}"


def _placed(script: Script, labels: dict[int, Label]) -> list[Body]:
    return [body for body in script.world.in_order if body.in_cell and body.id in labels]


def _note(event: Event, script: Script, track: Track) -> None:
    now = script.world.now
    details = {name: value for name, value in _fields(event).items() if name != "entity"}
    details["scenario_tick"] = details.pop("tick")
    track.messages.add({"time": now, "type": event.cue().op, **details})
    body = script.world.bodies.get(event.entity)
    if isinstance(event, UpdatePosition) and body is not None:
        simulated = body.position() if body.in_cell else None
        track.add_report(now, event.position, simulated, True, event.teleport)


def _fields(record: object) -> dict[str, object]:
    assert is_dataclass(record)
    return {each.name: _plain(each.name, getattr(record, each.name)) for each in fields(record)}


def _plain(name: str, value: object) -> object:
    if isinstance(value, Position):
        return format_loc(value)
    if isinstance(value, tuple):
        return [_plain(name, item) for item in value]
    if name in COMMAND_FIELDS and isinstance(value, int):
        return command_name(value) if value else []
    return _fields(value) if is_dataclass(value) else value
