"""The quick readers must give what the field-by-field reader gives, or leave the line to it."""

import json
from random import Random

import pyarrow.parquet
import pytest

import acmotion
from acmotion.errors import InputError
from acmotion.scenario.traces import csv_rows, json_rows, parquet_rows
from acmotion.scenario.traces.format import FIELDS
from acmotion.scenario.traces.reading import read_trace
from tests.kit.paths import SCENARIO
from tests.kit.scenarios import reference_rows, write_trace

ROWS = reference_rows(SCENARIO)
EVENTFUL = [row for row in ROWS if row["events"]][:4]
SCRAPS = [*'",;{}[]:-.0e \\', "null", "nan", '""', "1e99", ',"frame":2', "true", ""]


def outcome(path, fields):
    rows = []
    try:
        rows.extend(map(repr, read_trace(path, fields)))
    except InputError as error:
        rows.append(str(error))
    return rows


def slowly(monkeypatch, path, fields):
    with monkeypatch.context() as patch:
        patch.setattr(json_rows, "_layout_of", lambda *_: None)
        patch.setattr(csv_rows, "_layout_of", lambda *_: None)
        patch.setattr(parquet_rows, "_by_columns", lambda *_: None)
        return outcome(path, fields)


@pytest.mark.parametrize("fields", [tuple(FIELDS), ("tick", "entity", "origin")])
@pytest.mark.parametrize("name", ["ours.jsonl", "theirs.jsonl", "ours.csv"])
def test_damaged_lines_are_read_alike(tmp_path, monkeypatch, name, fields):
    path = tmp_path / name
    write_trace(path, EVENTFUL)
    lines = path.read_text(encoding="utf-8").splitlines()
    if name == "theirs.jsonl":
        extras = {"Note": {"a": [1, "x, y"]}, "time": 0.5}
        lines = [json.dumps(row | extras, sort_keys=True) for row in EVENTFUL]
    random = Random(name)
    for _ in range(300):
        line = lines[-1]
        at = random.randrange(len(line) + 1)
        damaged = line[:at] + random.choice(SCRAPS) + line[at + random.randrange(3) :]
        path.write_text("\n".join([*lines[:-1], damaged, line]), encoding="utf-8")
        assert outcome(path, fields) == slowly(monkeypatch, path, fields), damaged


@pytest.mark.parametrize("name", ["t.jsonl", "t.csv"])
def test_regular_lines_take_the_quick_way(tmp_path, monkeypatch, name):
    write_trace(tmp_path / name, ROWS)
    slow = []
    for module in (json_rows, csv_rows):
        monkeypatch.setattr(module, "standard_row", lambda *row: slow.append(row))
    assert len(list(read_trace(tmp_path / name, FIELDS))) == len(ROWS)
    assert len(slow) <= 1


@pytest.mark.parametrize(
    ("column", "change"),
    [
        ("x", lambda values: values.cast("float32")),
        ("x", lambda values: values.cast("string")),
        ("x", lambda values: pyarrow.array([None, float("inf"), *values.to_pylist()[2:]])),
        ("frame", lambda values: pyarrow.array([1e300, *values.to_pylist()[1:]])),
        ("tick", lambda values: values.cast("float64")),
        ("tick", lambda values: pyarrow.array([*values.to_pylist()[:-1], -1])),
        ("cell", lambda values: values.dictionary_encode()),
        ("animation", lambda values: pyarrow.nulls(len(values))),
        ("style", lambda values: pyarrow.array([None, *values.to_pylist()[1:]])),
        ("events", lambda values: pyarrow.array([[{"type": "hook"}]] * len(values))),
    ],
)
def test_parquet_of_other_types_is_read_alike(tmp_path, monkeypatch, column, change):
    table = acmotion.simulate(SCENARIO).to_arrow()
    index = table.schema.get_field_index(column)
    path = tmp_path / "t.parquet"
    pyarrow.parquet.write_table(table.set_column(index, column, change(table[column])), path)
    assert outcome(path, FIELDS) == slowly(monkeypatch, path, FIELDS)


def test_a_number_that_is_lost_on_both_sides_still_differs(tmp_path):
    rows = [*ROWS[:5], ROWS[5] | {"frame": float("nan")}]
    write_trace(tmp_path / "t.jsonl", rows)
    for trace in (rows, tmp_path / "t.jsonl"):
        assert acmotion.compare(trace, trace).difference.fields == ("frame",)
