"""From a scenario's file to a world with its entities in place, and a script ready to step."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from acmotion.core.collision.geometry import Geometry
from acmotion.core.motion.rates import Abilities
from acmotion.core.world.script import Line, Script
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World
from acmotion.errors import InputError
from acmotion.gamedata.game_data import GameFiles
from acmotion.gamedata.lookup import AbsentError, need_cell, need_motion_table, need_setup
from acmotion.scenario.format.fields import FieldError
from acmotion.scenario.format.model import Entity, Scenario, read_scenario
from acmotion.scenario.format.reading import read_document
from acmotion.support.files import StrPath

ScenarioSource = StrPath | Mapping[str, Any]


def load_scenario(source: ScenarioSource) -> Scenario:
    """Read a file, or the dictionary that its JSON would give."""
    with naming(source):
        return read_scenario(source if isinstance(source, Mapping) else read_document(source))


def build_script(scenario: Scenario, data: GameFiles, *, shortcuts: bool = True) -> Script:
    """Call its `step` once for each of the scenario's ticks. Its `world` holds the bodies."""
    geometry = Geometry(data.files, shortcuts=shortcuts)
    world = World(data.files, geometry)
    for index, entity in enumerate(scenario.entities):
        _spawn(index, entity, data, geometry, world)
    in_order = sorted(scenario.events, key=lambda event: event.tick)
    lines = [Line(event.tick, event.entity, event.cue()) for event in in_order]
    return Script(world, lines, scenario.dt)


@contextmanager
def naming(source: ScenarioSource) -> Iterator[None]:
    """Put the file's name in front of any wrong field's."""
    try:
        yield
    except FieldError as error:
        raise InputError(
            f"{'scenario' if isinstance(source, Mapping) else source}: {error}"
        ) from None


def _spawn(index: int, entity: Entity, data: GameFiles, geometry: Geometry, world: World) -> None:
    try:
        setup = need_setup(data, entity.setup)
        table = need_motion_table(data, entity.motion_table)
        need_cell(data, geometry, entity.position)
    except AbsentError as error:
        raise FieldError(str(error), "entities", index, error.argument) from None
    abilities = Abilities(entity.run_rate, float(entity.jump_skill), entity.burden)
    spawn_creature(
        world,
        entity.id,
        setup,
        table,
        entity.position,
        abilities=abilities if entity.is_local else None,
        scale=entity.scale,
        player=entity.is_local if entity.player is None else entity.player,
        ethereal=entity.ethereal,
        edge_slide=entity.edge_slide,
    )
