"""`acmotion bench`: what a scenario costs to run."""

from pathlib import Path
from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import print_json


def run(
    scenario: Annotated[Path, typer.Argument(help="A scenario in JSON.")],
    runs: Annotated[int, typer.Option(metavar="N", min=1, help="Take the best of so many.")] = 7,
    dats: options.Dats = None,
    as_json: options.Json = False,
) -> None:
    """Time a scenario's events and ticks on one thread, without loading or output."""
    from dataclasses import asdict

    from acmotion.export.schema import FORMAT_VERSION
    from acmotion.gamedata.find import dats_or_proving_ground
    from acmotion.scenario.staging import load_scenario, naming
    from acmotion.scenario.timing import measure

    loaded = load_scenario(scenario)
    with naming(scenario):
        cost = measure(loaded, dats_or_proving_ground(dats), runs)
    if as_json:
        print_json({"format": FORMAT_VERSION, **asdict(cost)})
        return
    print(f"{cost.entities:,} entities, {cost.ticks:,} ticks, best of {cost.runs}")
    print(f"{cost.ns_per_entity_tick:,.0f} ns per entity-tick")
    print(f"{cost.bytes_per_entity:,} bytes per entity")
    print("compiled" if cost.compiled else "interpreted: these are not the engine's real figures")
