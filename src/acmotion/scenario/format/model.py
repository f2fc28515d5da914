"""A scenario: its entities and events, the rules between them, and its JSON Schema."""

from dataclasses import dataclass
from typing import Annotated

from acmotion.scenario.format.fields import (
    Choice,
    FieldError,
    Flag,
    JsonSchema,
    ListOf,
    Number,
    Record,
    Text,
    folded_keys,
)
from acmotion.scenario.format.ops import (
    EVENT,
    MOST_TICKS,
    Event,
    LocalInput,
    Remove,
    UpdatePosition,
)
from acmotion.scenario.format.values import Bool, EntityId, Id, RunRate, Where
from acmotion.values import checks

SCENARIO_FORMAT = 1
MOST_ENTITIES = 10_000
MOST_EVENTS = 1_000_000
MOST_ROWS = 100_000_000  # ticks times entities
LOCAL_ONLY_FIELDS = ("run_rate", "jump_skill", "burden")


@dataclass(kw_only=True)
class Entity:
    """A creature, which enters the world before the first tick."""

    id: EntityId
    role: Annotated[str, Choice(("local", "remote")), "The player at this client is local."]
    setup: Id
    motion_table: Id
    position: Where
    scale: Annotated[float, Number(*checks.SCALE)] = 1.0
    run_rate: RunRate = 1.0
    jump_skill: Annotated[int, Number(*checks.JUMP_SKILL, whole=True)] = 100
    burden: Annotated[float, Number(*checks.BURDEN), "1 is a full load."] = 0.0
    player: Annotated[bool | None, Flag(), "Players pass through each other."] = None
    ethereal: Bool = False
    edge_slide: Annotated[bool, Flag(), "Stop at edges instead of walking off."] = True

    @property
    def is_local(self) -> bool:
        return self.role == "local"


@dataclass(kw_only=True)
class Scenario:
    """Some creatures, and what happens to them tick by tick."""

    format: Annotated[int, Number(1, SCENARIO_FORMAT, whole=True)] = SCENARIO_FORMAT
    name: Annotated[str, Text()] = ""
    description: Annotated[str, Text()] = ""
    dt: Annotated[float, Number(*checks.TICK_S), "The length of a tick in seconds."]
    ticks: Annotated[int, Number(1, MOST_TICKS, whole=True)]
    entities: Annotated[tuple[Entity, ...], ListOf(Record(Entity), 1, MOST_ENTITIES)]
    events: Annotated[tuple[Event, ...], ListOf(EVENT, 0, MOST_EVENTS)] = ()


SCENARIO = Record(Scenario)


def read_scenario(document: object) -> Scenario:
    """Check decoded JSON, or raise a FieldError that names the wrong field."""
    members = folded_keys(document)
    members.pop("$schema", None)
    version = members.get("format")
    if isinstance(version, int | float) and version >= SCENARIO_FORMAT + 1:
        raise FieldError(f"this release reads only {SCENARIO_FORMAT}; upgrade acmotion", "format")
    scenario: Scenario = SCENARIO.read(members)
    if scenario.ticks * len(scenario.entities) > MOST_ROWS:
        raise FieldError(f"ticks times entities must be at most {MOST_ROWS:,}", "ticks")
    _check_entities(scenario.entities)
    by_id = {entity.id: entity for entity in scenario.entities}
    for index, event in enumerate(scenario.events):
        if misfit := _misfit(event, by_id.get(event.entity)):
            field, problem = misfit
            raise FieldError(problem, "events", index, field)
    return scenario


def json_schema() -> JsonSchema:
    definitions: JsonSchema = {}
    schema = SCENARIO.schema(definitions)
    schema["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"acmotion scenario, format {SCENARIO_FORMAT}",
        **schema,
        "$defs": definitions,
    }


def _check_entities(entities: tuple[Entity, ...]) -> None:
    previous_id, seen_local = 0, False
    for index, entity in enumerate(entities):
        if entity.id <= previous_id:
            problem = f"ids must be distinct and ascend, but {entity.id} follows {previous_id}"
            raise FieldError(problem, "entities", index, "id")
        if entity.is_local and seen_local:
            raise FieldError("only one entity can be local", "entities", index, "role")
        for name in () if entity.is_local else LOCAL_ONLY_FIELDS:
            if getattr(entity, name) != getattr(Entity, name):
                raise FieldError("this is only for the local entity", "entities", index, name)
        previous_id, seen_local = entity.id, seen_local or entity.is_local


def _misfit(event: Event, entity: Entity | None) -> tuple[str, str] | None:
    """The field that does not suit the event's entity, and why."""
    if entity is None:
        return "entity", f"there is no entity {event.entity}"
    if entity.is_local:
        return ("op", "the local entity cannot be removed") if isinstance(event, Remove) else None
    if isinstance(event, UpdatePosition) and event.force:
        return "force", f"this is only for the local entity, but entity {entity.id} is remote"
    if isinstance(event, LocalInput):
        return "op", f"this is local input, but entity {entity.id} is remote; use update_motion"
    return None
