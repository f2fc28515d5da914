"""Finding paths in generated worlds: CPU time, memory, and what planning costs a crowd of bots.

Each cold figure is taken in a new process, and includes opening and decoding the DAT files.
"""

import gc
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time
from typing import TypeVar

from acmotion import Position, find_path
from acmotion.core.content.setup import HUMAN_SETUP
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.controller import Controller
from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.gamedata.lookup import need_setup
from acmotion.live.client import travelling
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.planning_time import PLANNING_TIME
from acmotion.live.client.task import Frames, Steps
from acmotion.live.sandbox.places import PLACES
from acmotion.live.simulated import SimulatedNetwork
from acmotion.navigation.planner import Place, Planner, Slices, spring_of
from benchmarks.worlds.dungeon import Dungeon
from benchmarks.worlds.maze import FIRST_BLOCK, wood

T = TypeVar("T")
Ends = tuple[Position, Position]

RUNS = 3
BOTS = 50
NEW_PAIRS = 100
WARMING_PAIRS = (100, 400)


def in_new_process(work: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def seconds_for(dats: Path, trips: list[Ends]) -> list[float]:
    times = []
    for ends in trips:
        began = process_time()
        find_path(*ends, dats)
        times.append(process_time() - began)
    return times


def peak_megabytes(dats: Path, ends: Ends) -> float:
    tracemalloc.start()
    find_path(*ends, dats)
    return tracemalloc.get_traced_memory()[1] / 1e6


def cold_and_warm(dats: Path, ends: Ends) -> tuple[float, float]:
    runs = [in_new_process(seconds_for, dats, [ends] * 4) for _ in range(RUNS)]
    return min(run[0] for run in runs), min(min(run[1:]) for run in runs)


def _errand(search: Slices[T], client: ClientMachine) -> Steps:
    def steps(controller: Controller) -> Frames:
        while not PLANNING_TIME.take_turn(search, client):
            yield

    return steps


def frames_while_planning(dats: Path, trips: list[Ends], freezes: bool) -> list[float]:
    """Each bot runs about the proving ground by paths, and also plans a trip in the dungeon."""
    network, random, data = SimulatedNetwork(), Random(0), dats_or_proving_ground(dats)
    planner = Planner(data.files, need_setup(data, HUMAN_SETUP), 1.0, spring_of(Abilities()))
    clients = [network.add(f"bot{number}") for number in range(len(trips))]
    for client in clients:
        network.wait_for(client)
    if freezes:
        gc.freeze()
    starts = [planner.stance_at(Place.given(start)) for start, _ in trips]
    goals = [place for place in PLACES.values() if place.map_coordinates]
    for client, start, (_, goal) in zip(clients, starts, trips, strict=True):
        client.begin_errand(
            "planning", _errand(planner.plan(start, Place.given(goal), 0.6), client)
        )
    frames = []
    while any(client.agenda.errands for client in clients):
        began = process_time()
        for client in clients:
            if client.agenda.move is None:
                client.begin("go_to", travelling.go_to(client, random.choice(goals)))
        network.step()
        frames.append(process_time() - began)
    return frames


def paths() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        small, random = Dungeon(Path(scratch, "small")), Random(0)
        across = f"Across a dungeon of {len(small.index):,} rooms"
        cold, warm = cold_and_warm(small.dats, small.corners)
        memory = in_new_process(peak_megabytes, small.dats, small.corners)
        length = in_new_process(find_path, *small.corners, small.dats).length_m
        yield f"{across} ({length:,.0f} m), cold", "1 s, 25 MB", f"{cold:.2f} s, {memory:.1f} MB"
        yield "The same path again", "20 ms", f"{1e3 * warm:.1f} ms"
        count = max(WARMING_PAIRS) + NEW_PAIRS
        trips = [(small.random_place(random), small.random_place(random)) for _ in range(count)]
        every_time = in_new_process(seconds_for, small.dats, trips)
        for before in WARMING_PAIRS:
            times = every_time[before : before + NEW_PAIRS]
            later = f"median {1e3 * median(times):.0f} ms, worst {1e3 * max(times):.0f} ms"
            yield f"{NEW_PAIRS} new random paths there, after {before} others", "20 ms", later

        large = Dungeon(Path(scratch, "large"), side=64)
        large_cold, large_warm = cold_and_warm(large.dats, large.corners)
        large_memory = in_new_process(peak_megabytes, large.dats, large.corners)
        yield (
            f"Across a dungeon of {len(large.index):,} rooms",
            "15 times",
            f"{large_cold / cold:.1f} times the time cold, {large_warm / warm:.1f} warm, "
            f"{large_memory / memory:.1f} times the memory",
        )

        start = Position(FIRST_BLOCK << 16 | 1, (20, 20, 100))
        cold, _ = cold_and_warm(wood(Path(scratch, "wood")), (start, start.moved(800, 600)))
        yield "1 km through a wood with walls in it, cold", "1 s", f"{cold:.2f} s"

        crowd = f"{BOTS} running bots and their sandbox, while all plan in that dungeon at once"
        for name, freezes in ((crowd, False), ("The same, after `gc.freeze()`", True)):
            frames = in_new_process(frames_while_planning, small.dats, trips[:BOTS], freezes)
            yield (
                name,
                "33 ms a frame",
                f"{1e3 * mean(frames):.1f} ms a frame, worst {1e3 * max(frames):.0f} ms, "
                f"{sum(each > 1 / 30 for each in frames)} of {len(frames)} frames late",
            )


if __name__ == "__main__":
    for row in paths():
        print(f"| {' | '.join(row)} |", flush=True)
