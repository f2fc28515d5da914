"""Measure the figures of docs/performance.md, and print each beside its target."""

import json
import os
import shutil
import sys
import tempfile
import time
import timeit
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from acmotion import World
from acmotion.build_mode import is_compiled
from acmotion.capture.reader import CaptureReader
from acmotion.gamedata.find import proving_ground
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import build_script, load_scenario
from acmotion.scenario.timing import cpu_ns, measure
from benchmarks.clients import measure_clients
from benchmarks.long_capture import lengthen
from benchmarks.paths import paths
from benchmarks.process import acmotion
from benchmarks.wide_world import WideWorld, narrow, widen

Row = tuple[str, str, str]  # the work, the target, and what was measured

HERE = Path(__file__).parent
CROWDS = ("crowd-mixed", "crowd-idle", "crowd-obstacles")
DECODE_RUNS = 300
ROUNDS = 7  # workloads take turns, so that a slow spell of the machine spoils none of them
RUNS_A_ROUND = 5
PROCESS_RUNS = 10
BATCH_CAPTURES = 80
LAPS_IN_FOUR_HOURS = 11


def best_ns(scenarios: list[Scenario], data: GameFiles, runs_a_round: int) -> list[float]:
    """The least that an entity-tick of each has cost."""

    def cost(scenario: Scenario) -> float:
        runs = (cpu_ns(build_script(scenario, data), scenario.ticks) for _ in range(runs_a_round))
        return min(runs) / scenario.ticks / len(scenario.entities)

    rounds = [[cost(scenario) for scenario in scenarios] for _ in range(ROUNDS)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def crowds() -> Iterator[Row]:
    scenarios = [load_scenario(HERE / f"{name}.json") for name in CROWDS]
    costs = best_ns(scenarios, proving_ground(), RUNS_A_ROUND)
    for name, scenario, cost in zip(CROWDS, scenarios, costs, strict=True):
        memory = measure(scenario, proving_ground(), 1).bytes_per_entity
        target = "under 2 KB an entity" if name == "crowd-mixed" else ""
        yield f"`{name}`", target, f"{cost:,.0f} ns per entity-tick, {memory:,} bytes an entity"


def ten_times_the_entities() -> Iterator[Row]:
    data = GameFiles(WideWorld(), "the wide world")
    for name in ("crowd-mixed", "crowd-idle"):
        document = json.loads((HERE / f"{name}.json").read_bytes())
        sizes = [narrow(document, 10), document, widen(document, 10)]
        scenarios = [load_scenario(size) for size in sizes]
        counts = (len(scenario.entities) for scenario in scenarios)
        best = dict(zip(counts, best_ns(scenarios, data, 1), strict=True))
        for few, many in pairwise(best):
            yield (
                f"`{name}`, {many:,} entities against {few:,}, at the same density",
                "1.5 times the cost of each",
                f"{best[many] / best[few]:.2f} times ({best[many]:,.0f} ns)",
            )


def reading_positions() -> Iterator[Row]:
    world = World()
    for number in range(1000):
        east, north = divmod(number, 32)
        creature = world.spawn(f"0xA9B40025 [{10 + 5 * east} {10 + 5 * north} 130]")
        if number % 2:
            creature.do_motion("WalkForward")
    world.step(5.0)  # They land.
    step, read = (
        min(timeit.repeat(work, timer=time.thread_time, number=30, repeat=ROUNDS)) / 30
        for work in (world.step, world.positions)
    )
    measured = f"{read / step:.2f} of a step ({read * 1e6:.0f} µs)"
    yield "`World.positions()` of 1,000, half of them walking", "0.25 of a step", measured


def decoding(capture: Path) -> Iterator[Row]:
    def once() -> float:
        start = time.thread_time()
        for _ in CaptureReader(capture):
            pass
        return time.thread_time() - start

    best = min(once() for _ in range(DECODE_RUNS))
    yield f"Reading and decoding `{capture.stem}`, in process", "20 ms", f"{best * 1e3:.1f} ms"


def replaying(capture: Path, scratch: Path) -> Iterator[Row]:
    reader = CaptureReader(capture)
    for _ in reader:
        pass
    replay = acmotion("replay", capture)
    seconds = replay.best_seconds(PROCESS_RUNS)
    speed = reader.duration / seconds
    yield (
        f"`acmotion replay {capture.name}`, whole process",
        "1,500 times real time, 150 MB",
        f"{speed:,.0f} times ({seconds:.2f} s), {replay.peak_megabytes():.0f} MB",
    )
    once, tenfold = (lengthen(capture, times, scratch) for times in (1, 10))
    for suffix in ("csv", "parquet"):
        short, long = (
            acmotion("replay", each, "--out", scratch / f"out.{suffix}") for each in (once, tenfold)
        )
        yield (
            f"The same ten times as long, with `--out` to .{suffix}",
            "12 times the time, 1.5 times the memory",
            f"{long.best_seconds(2) / short.best_seconds(2):.1f} times the time, "
            f"{long.peak_megabytes() / short.peak_megabytes():.2f} times the memory",
        )


def long_page(capture: Path, scratch: Path) -> Iterator[Row]:
    long = lengthen(capture, LAPS_IN_FOUR_HOURS, scratch)
    view = acmotion("view", long, "--out", scratch / "page.html")
    yield "`acmotion view --out` on four hours", "300 MB", f"{view.peak_megabytes():.0f} MB"
    clip, whole = (acmotion("replay", long, *to).best_seconds(3) for to in (("--to", 60), ()))
    yield "`acmotion replay --to 60` on four hours", "", f"{clip:.2f} s, of {whole:.2f} s for all"


def batching(capture: Path, scratch: Path) -> Iterator[Row]:
    archive = scratch / "archive"
    archive.mkdir()
    for number in range(BATCH_CAPTURES):
        shutil.copyfile(capture, archive / f"{number}.pcap")
    one, two = (
        acmotion("batch", archive, "--out", scratch / f"jobs-{jobs}", "--jobs", jobs).seconds()
        for jobs in (1, 2)
    )
    yield (
        f"`acmotion batch` on {BATCH_CAPTURES} copies of `{capture.stem}`, two workers",
        "1.7 times one",
        f"{one / two:.2f} times ({two:.1f} s)",
    )


def clients() -> Iterator[Row]:
    cost = measure_clients()
    yield (
        "50 moving clients and their sandbox, on one core",
        "33 ms a frame",
        f"{cost.total_ms:.1f} ms a frame",
    )


def rows() -> Iterator[Row]:
    yield from crowds()
    yield from ten_times_the_entities()
    yield from reading_positions()
    if folder := os.getenv("ACMOTION_CAPTURES"):
        with tempfile.TemporaryDirectory() as scratch:
            yield from decoding(Path(folder, "retail-midsession.pcap"))
            yield from replaying(Path(folder, "retail-academy.pcap"), Path(scratch))
            yield from long_page(Path(folder, "retail-academy.pcap"), Path(scratch))
            yield from batching(Path(folder, "retail-academy.pcap"), Path(scratch))
    else:
        yield "Decoding, replay and batch", "", "not run: set ACMOTION_CAPTURES"
    yield from clients()
    yield from paths()
    yield "`acmotion --help`", "0.3 s", f"{acmotion('--help').best_seconds(PROCESS_RUNS):.2f} s"


def main() -> None:
    if not is_compiled():
        sys.exit("the core is not compiled, so there is nothing worth measuring")
    print("| Work | Target | Measured |\n|---|---|---|")
    for row in rows():
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
