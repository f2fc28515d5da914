"""This checkout's speed against release 1.0.0 (commit 527b9f5), in CPU time, run in turn.

    python -m benchmarks.against_release PYTHON [WORD ...]

PYTHON has the release installed. With words, only the rows that contain one of them are run.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).parent
ROUNDS = 9

Cost = Callable[[str], float]  # It takes an interpreter.


class Work(NamedTuple):
    name: str
    cost: Cost
    unit: str = "s"


def run(python: str, *arguments: object) -> bytes:
    """Only this checkout's interpreter is given its PYTHONPATH."""
    env = dict(os.environ) if python == sys.executable else os.environ | {"PYTHONPATH": ""}
    line = [python, *map(str, arguments)]
    return subprocess.run(line, check=True, capture_output=True, env=env).stdout


def cpu_seconds(python: str, *arguments: object) -> float:
    """Of a whole command."""
    before = children_cpu_seconds()
    run(python, "-m", "acmotion", *arguments)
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


def crowd(name: str) -> Cost:
    def ns_per_entity_tick(python: str) -> float:
        scenario = HERE / f"{name}.json"
        report = json.loads(run(python, "-m", "acmotion", "bench", scenario, "--runs", 5, "--json"))
        if not report["compiled"]:
            raise SystemExit(f"{python}: the core is not compiled")
        return float(report["ns_per_entity_tick"])

    return ns_per_entity_tick


def works(scratch: Path) -> Iterator[Work]:
    for name in ("crowd-mixed", "crowd-obstacles", "crowd-idle"):
        yield Work(f"`{name}`", crowd(name), "ns")
    if folder := os.getenv("ACMOTION_CAPTURES"):
        capture = Path(folder, "retail-academy.pcap")
        yield Work("`replay`", command("replay", capture))
        yield Work("`diagnose`", command("diagnose", capture))
        yield Work("`view --out`", command("view", capture, "--out", scratch / "page.html"))


def row(work: Work, release: str) -> str:
    """The order reverses each round, so that a slow spell of the machine favours neither."""
    pairs = []
    for round in range(ROUNDS):
        order = [release, sys.executable][:: -1 if round % 2 else 1]
        costs = {python: work.cost(python) for python in order}
        pairs.append((costs[release], costs[sys.executable]))
    ratios = [old / new for old, new in pairs]
    old, new = (f"{median(costs):,.4g} {work.unit}" for costs in zip(*pairs, strict=True))
    gain = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    return f"| {work.name} | {old} | {new} | {gain} |"


def main(release: str, *words: str) -> None:
    print("| Work | 1.0.0 | Now | Times as fast |\n|---|--:|--:|---|")
    with TemporaryDirectory() as scratch:
        for work in works(Path(scratch)):
            if not words or any(word in work.name for word in words):
                print(row(work, release), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
