"""This checkout's speed against release 1.0.0 (commit 527b9f5), in CPU time, run in turn.

    python -m benchmarks.against_release PYTHON [WORD ...]

PYTHON has the release installed. With words, only the rows that contain one of them are run.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from subprocess import PIPE, Popen, run
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).parent
COMMAND_ROUNDS = 21
CROWD_ROUNDS = 61
# It plays a scenario once for each line that it reads, so that two can take turns quickly.
PLAYER = """
import importlib, sys
from acmotion.build_mode import is_compiled
from acmotion.scenario.staging import build_script, load_scenario
from acmotion.scenario.timing import cpu_ns
assert is_compiled(), "the core is not compiled"
scenario, data = load_scenario(sys.argv[1]), importlib.import_module(sys.argv[2]).proving_ground()
for _ in sys.stdin:
    ns = cpu_ns(build_script(scenario, data), scenario.ticks)
    print(ns / scenario.ticks / len(scenario.entities), flush=True)
"""

Cost = Callable[[str], float]  # It takes an interpreter.


class Work(NamedTuple):
    name: str
    cost: Cost
    unit: str = "s"
    rounds: int = COMMAND_ROUNDS


def environment(python: str) -> dict[str, str]:
    """Only this checkout's interpreter is given its PYTHONPATH."""
    return dict(os.environ) if python == sys.executable else os.environ | {"PYTHONPATH": ""}


def cpu_seconds(python: str, *arguments: object) -> float:
    """Of a whole command."""
    before = children_cpu_seconds()
    line = [python, "-m", "acmotion", *map(str, arguments)]
    run(line, check=True, capture_output=True, env=environment(python))
    return children_cpu_seconds() - before


def children_cpu_seconds() -> float:
    """Windows does not count them, so there it is the clock."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def command(*arguments: object) -> Cost:
    return lambda python: cpu_seconds(python, *arguments)


def crowd(name: str, release: str, stack: ExitStack) -> Cost:
    homes = {release: "acmotion.sources.dats", sys.executable: "acmotion.gamedata.find"}
    players = {}
    for python, home in homes.items():
        line = [python, "-c", PLAYER, str(HERE / f"{name}.json"), home]
        player = Popen(line, stdin=PIPE, stdout=PIPE, text=True, env=environment(python))
        players[python] = stack.enter_context(player)

    def ns_per_entity_tick(python: str) -> float:
        player = players[python]
        assert player.stdin is not None and player.stdout is not None
        print(file=player.stdin, flush=True)
        return float(player.stdout.readline())

    return ns_per_entity_tick


def works(release: str, stack: ExitStack) -> Iterator[Work]:
    for name in ("crowd-mixed", "crowd-obstacles", "crowd-idle"):
        yield Work(f"`{name}`", crowd(name, release, stack), "ns", CROWD_ROUNDS)
    if folder := os.getenv("ACMOTION_CAPTURES"):
        capture = Path(folder, "retail-academy.pcap")
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        yield Work("`replay`", command("replay", capture))
        yield Work("`diagnose`", command("diagnose", capture))
        yield Work("`view --out`", command("view", capture, "--out", scratch / "page.html"))


def row(work: Work, release: str) -> str:
    """The order reverses each round, so that a slow spell of the machine favours neither."""
    pairs = []
    for round in range(work.rounds):
        order = [release, sys.executable][:: -1 if round % 2 else 1]
        costs = {python: work.cost(python) for python in order}
        pairs.append((costs[release], costs[sys.executable]))
    low, middle, high = quantiles(old / new for old, new in pairs)
    old, new = (f"{median(costs):,.4g} {work.unit}" for costs in zip(*pairs, strict=True))
    gain = f"{middle:.2f} ({low:.2f} to {high:.2f})"
    return f"| {work.name} | {old} | {new} | {gain} |"


def main(release: str, *words: str) -> None:
    print("| Work | 1.0.0 | Now | Times as fast (quartiles) |\n|---|--:|--:|---|")
    with ExitStack() as stack:
        for work in works(release, stack):
            if not words or any(word in work.name for word in words):
                print(row(work, release), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
