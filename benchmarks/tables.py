"""Writing and comparing 300,000 rows, and each object's trace of a capture.

Run alone, it takes the Python of another installation, and times the two in turn.
"""

import gzip
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import acmotion
from benchmarks.against_release import cpu_seconds

Row = tuple[str, str, str]  # the work, the target, and what was measured

SCENARIO = Path(__file__).with_name("crowd-mixed.json")
FORMATS = ("jsonl", "csv", "parquet", "jsonl.gz", "csv.gz")
ROUNDS = 3


def in_turn(baseline: str, theirs: list[object], ours: list[object]) -> str:
    pairs = [
        (cpu_seconds(baseline, *theirs), cpu_seconds(sys.executable, *ours)) for _ in range(ROUNDS)
    ]
    old, new = map(statistics.median, zip(*pairs, strict=True))
    return f"{statistics.median(a / b for a, b in pairs):.1f} times ({new:.2f} s, from {old:.2f} s)"


def unzipped(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def scenario_traces(baseline: str) -> Iterator[Row]:
    for suffix in FORMATS:
        with tempfile.TemporaryDirectory() as scratch:
            old, new = (Path(scratch, f"{name}.{suffix}") for name in ("old", "new"))
            simulate = ["simulate", SCENARIO, "--out"]
            speed = in_turn(baseline, [*simulate, old], [*simulate, new])
            same = "the same bytes" if unzipped(old) == unzipped(new) else "OTHER BYTES"
            yield f"`simulate --out` to .{suffix}", "8 times as fast", f"{speed}, {same}"
            compare: list[object] = ["compare", old, new]
            yield f"`compare` on .{suffix}", "4 times as fast", in_turn(baseline, compare, compare)


def each_objects_trace(capture: Path) -> Iterator[Row]:
    def once() -> float:
        start = time.process_time()
        replay = acmotion.replay(capture)
        replayed = time.process_time()
        for each in replay.objects:
            list(replay.trace(each))
        return (time.process_time() - replayed) / (replayed - start)

    once()  # This does the imports.
    ratio = statistics.median(once() for _ in range(2 * ROUNDS + 1))
    work = f"`result.trace(x)` for every object of `{capture.stem}`"
    yield work, "under 3 times one pass", f"{ratio:.1f} times"


def rows(baseline: str) -> Iterator[Row]:
    if folder := os.getenv("ACMOTION_CAPTURES"):
        yield from each_objects_trace(Path(folder, "retail-midsession.pcap"))
    yield from scenario_traces(baseline)


if __name__ == "__main__":
    for row in rows(sys.argv[1]):
        print(f"| {' | '.join(row)} |", flush=True)
