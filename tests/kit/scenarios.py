import gzip
import json

from acmotion.export.tables import write_table
from acmotion.scenario.traces.format import FLAT, VECTOR_COLUMNS
from tests.kit.paths import SCENARIOS

CONFORMANCE = sorted(SCENARIOS.glob("*/*.json"))


def place(east=100):
    return {"cell": "0xA9B40025", "origin": [east, 100, 100.005], "heading": 0}


def reference_path(scenario):
    return scenario.with_suffix(".trace.jsonl.gz")


def reference_rows(scenario):
    return list(
        map(json.loads, gzip.decompress(reference_path(scenario).read_bytes()).splitlines())
    )


def write_trace(path, rows):
    def flat(row):
        vectors = (zip(columns, row[name], strict=True) for name, columns in VECTOR_COLUMNS.items())
        return row | {column: value for vector in vectors for column, value in vector}

    write_table(path, FLAT, FLAT.batches(map(flat, rows)))


def walk():
    """A small scenario that each test may change."""
    human = {"setup": "0x02000001", "motion_table": "0x09000001"}
    return {
        "format": 1,
        "dt": 0.0413,
        "ticks": 20,
        "entities": [
            {"id": 1, "role": "local", **human, "position": place()},
            {"id": 2, "role": "remote", **human, "position": place(104)},
        ],
        "events": [
            {"tick": 2, "entity": 1, "op": "do_motion", "motion": "WalkForward"},
            {
                "tick": 3,
                "entity": 2,
                "op": "update_motion",
                "type": "move_to_position",
                "position": place(),
                "params": {"can_run": False},
            },
        ],
    }
