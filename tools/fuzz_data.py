"""Feed mutated DAT files, scenarios and traces through to the engine.

    python tools/fuzz_data.py dat --seconds 120
    python tools/fuzz_data.py scenario --seed 4711 --cases 1

A case passes if it runs with finite results, or is refused with an AcmotionError. Each is made from
its seed alone. One that hangs ends the run with a traceback, after the seed that was last printed.
"""

import argparse
import faulthandler
import gzip
import json
import shutil
import struct
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from math import inf, nan
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from acmotion.conformance.suite import cases
from acmotion.errors import AcmotionError
from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME, dats_or_proving_ground, proving_ground
from acmotion.inspection.records import KINDS, describe
from acmotion.inspection.text import report_text
from acmotion.scenario.api import compare, simulate
from acmotion.scenario.traces.comparison_text import comparison_text
from acmotion.scene.models import DressedModel, Models
from acmotion.support.indexed_set import IndexedSet

DATA = Path(__file__).parent.parent / "tests" / "data"
SCENARIOS = [case.scenario for case in cases()]
RECORDS = json.loads((DATA / "world" / "expected.json").read_text(encoding="utf-8"))
HANG_S = 20
MOST_ROWS = 300
BLOCK_PAYLOADS = {PORTAL_NAME: 1020, CELL_NAME: 252}

NUMBERS = [
    0,
    1,
    -1,
    2,
    1e-30,
    1e-6,
    0.01,
    0.2,
    50,
    99,
    -99,
    192,
    9999,
    -9999,
    99999,
    1e30,
    inf,
    nan,
]
WORDS = [
    *(struct.pack("<f", number) for number in NUMBERS),
    *(struct.pack("<I", n) for n in (1, 2, 12, 22, 255, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFF)),
    *(b"FAEL", b"LOPB", b"NIPB", b"\0", b"\1", b"\xff"),
]
ODD_VALUES: list[Any] = [
    *(None, True, False, "", [], {}, [[]], 10**30, "\ud800", "Dead", "Magic", "0xFFFFFFFF"),
    *("0x01000030", "0x02000022", "0x09000002", "0x01F0010C", "0xA9B30101", "0x00000001"),
    *("0xFEFE0040", "0xA9B4FFFF", "A9B40025 100 100 100 1 1 1 1", "01F00100 20 -60 9999"),
]
# Each faces something to collide with: wall, crates, pillar, house, trees, gatehouse, stairs, pond.
TOUR = [
    *("A9B3000A 36 34 100", "A9B3001C 82.5 82 100", "A9B3000C 36 82 100"),
    *("A9B3002E 139 132 100 1 0 0 1", "A8B30022 100 40 100", "5050001C 84 77 100"),
    *("01F00100 20 -57 0", "01F00103 20 -43 0", "AAB30024 100 80 98"),
]


def fuzz_dat(random: Random, folder: Path) -> None:
    name = random.choice([PORTAL_NAME, PORTAL_NAME, CELL_NAME])
    ids = [int(id, 16) for id in RECORDS[name]["records"]]
    kind = random.choice(sorted({id >> 24 for id in ids}))
    id = random.choice([id for id in ids if id >> 24 == kind])
    shutil.copytree(proving_ground().files.folder, folder, dirs_exist_ok=True)
    (folder / name).write_bytes(_mutated_dat(random, name, id))
    data = dats_or_proving_ground(folder)
    content = data.files
    if name == PORTAL_NAME and kind in KINDS:
        report = describe(id, data)
        json.dumps([report, report_text(report)], allow_nan=False)
    models = Models(content, IndexedSet(), IndexedSet())
    models.model(DressedModel(id))
    models.room(id)
    _run(_tour(random), folder)


def _mutated_dat(random: Random, name: str, id: int) -> bytes:
    path = proving_ground().files.folder / name
    data = path.read_bytes()
    if random.random() < 0.1:
        return _mutated_bytes(random, data, 200)
    record = (
        DatFile(path, DataSet.PORTAL if name == PORTAL_NAME else DataSet.CELL).record(id) or b""
    )
    size = BLOCK_PAYLOADS[name]
    start = random.choice([0, random.randrange(0, len(record), size)])
    block = record[start : start + size]
    return data.replace(block, _overwritten(random, block, random.randint(1, 4)), 1)


def _overwritten(random: Random, data: bytes, times: int) -> bytes:
    changed = bytearray(data)
    for _ in range(times):
        word = random.choice([*WORDS, random.randbytes(1)])
        at = random.randrange(0, len(data), random.choice([1, 2, 4, 4, 4]))
        changed[at : at + len(word)] = word
    return bytes(changed[: len(data)])


def _mutated_bytes(random: Random, data: bytes, times: int) -> bytes:
    if random.random() < 0.2:
        return data[: random.randrange(len(data))]
    return _overwritten(random, data, random.randint(1, times))


def _tour(random: Random) -> dict[str, Any]:
    entities, events = [], []
    for id, place in enumerate(TOUR, start=1):
        creature = random.choice("1112")
        ids = {"setup": f"0200000{creature}", "motion_table": f"0900000{creature}"}
        entities.append({"id": id, "role": "remote", "position": place, **ids})
        action = {"motion": random.choice(["Wave", "AttackMed1", "StaggerBackward"]), "stamp": 1}
        update = {"entity": id, "op": "update_motion", "type": "interpreted"}
        events.append({"tick": 0, "forward": "WalkForward", **update})
        events.append({"tick": 9, "actions": [action], **update})
    return {"dt": 0.15, "ticks": 15, "entities": entities, "events": events}


def fuzz_scenario(random: Random, folder: Path) -> None:
    document = json.loads(random.choice(SCENARIOS).read_bytes())
    for _ in range(random.randint(1, 3)):
        _mutate_json(random, document)
    data = json.dumps(document).encode(random.choice(["utf-8", "utf-16"]))
    (folder / "s.json").write_bytes(
        _mutated_bytes(random, data, 3) if random.random() < 0.1 else data
    )
    _run(folder / "s.json", None)


def _mutate_json(random: Random, document: Any) -> None:
    slots = list(_slots(document))
    # By name first, or the many ticks and origins would leave the rare fields alone.
    name = random.choice(sorted({str(key) for _, key in slots}))
    holder, key = random.choice([slot for slot in slots if str(slot[1]) == name])
    if random.random() < 0.05:
        del holder[key]
    elif type(holder[key]) in (int, float) and random.random() < 0.9:
        holder[key] = random.choice(NUMBERS)
    else:
        others = [other[k] for other, k in slots if k == key]
        holder[key] = json.loads(json.dumps(random.choice(random.choice([others, ODD_VALUES]))))


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def fuzz_trace(random: Random, folder: Path) -> None:
    reference = random.choice(SCENARIOS).with_suffix(".trace.jsonl.gz")
    rows = list(map(json.loads, gzip.decompress(reference.read_bytes()).splitlines()[:20]))
    _mutate_json(random, rows)
    data = "\n".join(map(json.dumps, rows)).encode()
    if random.random() < 0.5:
        data = gzip.compress(data, mtime=0)
    (folder / "t").write_bytes(_mutated_bytes(random, data, 3) if random.random() < 0.3 else data)
    comparison = compare(folder / "t", reference)
    json.dumps([comparison.to_dict(), comparison_text(comparison, "A", "B")], allow_nan=False)


def _run(scenario: Path | dict[str, Any], dats: Path | None) -> None:
    json.dumps(list(islice(simulate(scenario, dats=dats), MOST_ROWS)), allow_nan=False)


TARGETS: dict[str, Callable[[Random, Path], None]] = {
    "dat": fuzz_dat,
    "scenario": fuzz_scenario,
    "trace": fuzz_trace,
}


def run_case(target: str, seed: int) -> str:
    """Return `ran` or `refused`. Any exception is a fault."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows keeps mapped files
        try:
            TARGETS[target](Random(seed), Path(folder))
        except AcmotionError:
            return "refused"
    return "ran"


def main() -> int:
    parser = argparse.ArgumentParser(description="Fuzz the readers of DATs, scenarios and traces.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--seconds", type=float, default=120.0, help="of processor time")
    parser.add_argument("--cases", type=int)
    arguments = parser.parse_args()
    outcomes: Counter[str] = Counter()
    for seed in islice(count(arguments.seed), arguments.cases):
        if time.process_time() > arguments.seconds:
            break
        print(f"seed {seed}", end="\r", file=sys.stderr, flush=True)
        faulthandler.dump_traceback_later(HANG_S, exit=True)
        try:
            outcomes[run_case(arguments.target, seed)] += 1
        except Exception:
            outcomes["crashed"] += 1
            print(f"seed {seed} crashed:\n{traceback.format_exc(limit=-3)}")
    faulthandler.cancel_dump_traceback_later()
    print(dict(outcomes))
    return 1 if outcomes["crashed"] else 0


if __name__ == "__main__":
    sys.exit(main())
