"""What a scenario costs to run: CPU time and memory for each entity."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

from acmotion.build_mode import is_compiled
from acmotion.core.world.script import Script
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import build_script


@dataclass(frozen=True)
class Cost:
    entities: int
    ticks: int
    runs: int
    ns_per_entity_tick: float
    bytes_per_entity: int
    compiled: bool


def measure(scenario: Scenario, data: GameFiles, runs: int) -> Cost:
    entities, ticks = len(scenario.entities), scenario.ticks

    def build() -> Script:
        return build_script(scenario, data)

    best = min(cpu_ns(build(), ticks) for _ in range(runs))
    memory = _bytes_held_by_bodies(build, ticks)
    return Cost(
        entities, ticks, runs, round(best / entities / ticks, 1), memory // entities, is_compiled()
    )


def cpu_ns(script: Script, ticks: int) -> int:
    """This thread's CPU time for event dispatch and the tick loop."""
    gc.collect()
    cpu_start, wall_start = time.thread_time_ns(), time.perf_counter_ns()
    for _ in range(ticks):
        script.step()
    cpu, wall = time.thread_time_ns() - cpu_start, time.perf_counter_ns() - wall_start
    # Windows counts CPU time in steps of 16 ms, so there the wall clock is the better measure.
    return wall if time.get_clock_info("thread_time").implementation == "GetThreadTimes()" else cpu


def _bytes_held_by_bodies(build: Callable[[], Script], ticks: int) -> int:
    """What removing every body frees after a run, which leaves out the land and the script."""
    tracemalloc.start()
    try:
        script = build()
        for _ in range(ticks):
            script.step()
        before = _traced_bytes()
        world = script.world
        while world.in_order:
            world.remove(world.in_order[-1])
        world.take_events()
        return before - _traced_bytes()
    finally:
        tracemalloc.stop()


def _traced_bytes() -> int:
    gc.collect()
    return tracemalloc.get_traced_memory()[0]
