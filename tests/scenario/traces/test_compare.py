import csv
import gzip
import json

import pyarrow.parquet
import pytest

import acmotion
from acmotion.errors import InputError
from tests.kit.cli import run_cli
from tests.kit.scenarios import CONFORMANCE, reference_path, reference_rows, write_trace

SCENARIO = next(path for path in CONFORMANCE if path.parent.name == "jump")
REFERENCE = reference_path(SCENARIO)
ROWS = reference_rows(SCENARIO)
TEXT = "".join(json.dumps(row) + "\n" for row in ROWS)


def edited(**fields):
    return [*ROWS[:10], ROWS[10] | fields, *ROWS[11:]]


@pytest.mark.parametrize(
    ("field", "a", "within", "beyond"),
    [
        ("origin", [1, 2, 100], [1, 2, 100.01], [1.008, 2.008, 100]),
        ("velocity", [0, 0, 0], [0.007, 0.007, 0], [0, 0, -0.011]),
        ("heading", 359.96, 0.05, 0.07),
        ("frame", 3.0, 3.01, 3.011),
        ("frame", 3.0, 3, float("nan")),
        ("origin", [0, 0, 0], [0, 0, 0], [0, None, 0]),
        ("cell", "0xA9B40025", "a9b40025", "0xA9B40026"),
        ("substate", "Ready", "READY", "Unheard"),
        ("animation", "0x03000001", "3000001", None),
        ("pending_motions", 1, 1.0, 2),
        ("events", [{"type": "hook", "hook": "Attack"}], [{"hook": "attack", "Type": "Hook"}], []),
    ],
)
def test_tolerances(field, a, within, beyond):
    assert acmotion.compare(edited(**{field: a}), edited(**{field: within})).rows == len(ROWS)
    result = acmotion.compare(edited(**{field: a}), edited(**{field: beyond}))
    assert not result
    assert (result.rows, result.difference.fields) == (10, (field,))
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_line_ends_and_gzip_under_any_name(tmp_path, encoding, pack):
    (tmp_path / "t").write_bytes(pack((TEXT + "\n").replace("\n", "\r\n").encode(encoding)))
    assert acmotion.compare(tmp_path / "t", REFERENCE)


@pytest.mark.parametrize("name", ["t.jsonl", "t.csv", "t.csv.gz", "t.parquet"])
def test_every_format_that_we_write_reads_back(tmp_path, name):
    write_trace(tmp_path / name, ROWS)
    assert acmotion.compare(tmp_path / name, REFERENCE)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_csv_that_a_spreadsheet_has_saved(tmp_path, delimiter):
    write_trace(tmp_path / "t.csv", edited(frame=float("nan")))
    rows = csv.reader((tmp_path / "t.csv").read_text(encoding="utf-8").upper().splitlines())
    with (tmp_path / "t.csv").open("w", encoding="utf-8-sig", newline="") as file:
        for row in rows:
            reordered = [cell or "NaN" for cell in reversed(row)]
            csv.writer(file, delimiter=delimiter).writerows([reordered, [""] * len(row)])
    result = acmotion.compare(tmp_path / "t.csv", REFERENCE)
    assert (result.rows, result.difference.fields) == (10, ("frame",))


def test_a_newer_parquet_format_is_refused(tmp_path):
    write_trace(tmp_path / "t.parquet", ROWS)
    table = pyarrow.parquet.read_table(tmp_path / "t.parquet")
    pyarrow.parquet.write_table(
        table.replace_schema_metadata({"acmotion.format": "2"}), tmp_path / "t.parquet"
    )
    with pytest.raises(InputError, match="upgrade acmotion"):
        acmotion.compare(tmp_path / "t.parquet", REFERENCE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "is empty"),
        (TEXT.encode()[:-30], f"line {len(ROWS)}, column"),
        (gzip.compress(TEXT.encode())[:-30], "cut off"),
        (TEXT.replace('"frame"', '"playhead"').encode(), "line 1: frame: .*missing"),
        (json.dumps(ROWS[0] | {"origin": 3}).encode(), "line 1: origin: expected a list"),
        (b"x" * 2**21, "characters long"),
        (b"PAR1 and no more", "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_trace_is_an_error_and_not_a_difference(tmp_path, data, cause):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(InputError, match=f"bad: .*{cause}"):
        acmotion.compare(REFERENCE, tmp_path / "bad")


def test_the_command_shows_the_tick_and_those_before_it(tmp_path):
    write_trace(tmp_path / "b.jsonl", edited(heading=ROWS[10]["heading"] + 2))
    result = run_cli("compare", REFERENCE, tmp_path / "b.jsonl")
    assert result.returncode == 1
    assert "first differ at tick 10, entity 1" in result.stdout
    assert "2.0000 degrees apart" in result.stdout
    ticks = [line.split()[0] for line in result.stdout.splitlines() if line[:1].isdigit()]
    assert ticks == ["7", "8", "9", "10"]


def test_endless_blank_lines_are_refused(tmp_path):
    path = tmp_path / "endless"
    path.write_text("\n" * 20_000, encoding="utf-8")
    with pytest.raises(InputError, match="lines are blank"):
        acmotion.compare(REFERENCE, path)


def test_exit_statuses(tmp_path):
    write_trace(tmp_path / "short.jsonl", ROWS[:-1])
    short = run_cli("compare", REFERENCE, tmp_path / "short.jsonl")
    assert (short.returncode, "B ends there" in short.stdout) == (1, True)
    same = run_cli("compare", REFERENCE, REFERENCE, "--json")
    assert (same.returncode, json.loads(same.stdout)["matches"]) == (0, True)
    assert run_cli("compare", REFERENCE, tmp_path / "absent").returncode == 2


@pytest.mark.parametrize("name", ["t.jsonl", "t.csv", "t.parquet"])
def test_fields_can_be_chosen_or_ignored(tmp_path, name):
    path = tmp_path / name
    write_trace(path, edited(frame=99.0, velocity=[9, 9, 9]))
    assert acmotion.compare(REFERENCE, path, fields="Cell, origin").rows == len(ROWS)
    assert acmotion.compare(REFERENCE, path, ignore=["frame", "velocity"])
    assert acmotion.compare(REFERENCE, path, ignore="frame").difference.fields == ("velocity",)


def test_an_engine_with_only_positions_is_told_how_to_compare_them(tmp_path):
    rows = edited(origin=[0, 0, 0])
    lines = (json.dumps({name: row[name] for name in ("tick", "entity", "origin")}) for row in rows)
    (tmp_path / "t").write_text("\n".join(lines), encoding="utf-8")
    assert "give --fields origin" in run_cli("compare", REFERENCE, tmp_path / "t").stderr
    result = run_cli("compare", REFERENCE, tmp_path / "t", "--fields", "origin")
    assert (result.returncode, "heading" in result.stdout) == (1, False)
    assert "tick 10, entity 1, after 10 matching rows: origin." in result.stdout


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"fields": "orign"}, "did you mean 'origin'"),
        ({"fields": "x,y"}, "'x' is part of 'origin'"),
        ({"fields": ""}, "at least one"),
        ({"ignore": "tick"}, "cannot be ignored"),
        ({"fields": "frame", "ignore": "frame"}, "also ignored"),
    ],
)
def test_a_wrong_choice_of_fields(choice, cause):
    with pytest.raises(InputError, match=cause):
        acmotion.compare(REFERENCE, REFERENCE, **choice)
