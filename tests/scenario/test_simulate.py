import json
from itertools import islice

import pytest

import acmotion
from tests.kit.cli import run_cli
from tests.kit.paths import DATA
from tests.kit.scenarios import walk

RELEASED = DATA / "released" / "scenario-1"


def saved(folder, document):
    (folder / "s.json").write_text(json.dumps(document), encoding="utf-8")
    return folder / "s.json"


def test_the_command_prints_what_it_would_write_and_python_gives_the_same(tmp_path):
    path = saved(tmp_path, walk())
    printed = run_cli("simulate", path).stdout
    assert run_cli("simulate", path, "--out", tmp_path / "t.jsonl").stdout == ""
    assert (tmp_path / "t.jsonl").read_text(encoding="utf-8") == printed
    assert list(map(json.loads, printed.splitlines())) == acmotion.simulate(walk()).rows


def test_an_error_names_file_and_field_and_leaves_no_output(tmp_path):
    document = walk()
    document["events"][0]["motion"] = "Wvae"
    result = run_cli("simulate", saved(tmp_path, document), "--out", tmp_path / "t.csv")
    assert result.returncode == 2
    assert "s.json: events[0].motion: unknown motion 'Wvae'; did you mean 'Wave'?" in result.stderr
    assert not (tmp_path / "t.csv").exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("setup", "0x02000099"),
        ("motion_table", "0x02000001"),
        ("position", "0x7D64000D [31 105 12]"),
        ("position", "0x01F00150 [20 -60 0]"),
    ],
)
def test_what_the_game_data_lacks_is_named(field, value):
    document = walk()
    document["entities"][1][field] = value
    with pytest.raises(acmotion.InputError, match=rf"entities\[1\]\.{field}: there is no .*--dats"):
        acmotion.simulate(document)


def test_warnings():
    assert acmotion.simulate(walk()).warnings == []
    document = walk() | {"ticks": 3}
    document["entities"][1]["position"] = "0x01F0010A [9 -60 0]"  # too low for a human
    places = [warning.split(":")[0] for warning in acmotion.simulate(document).warnings]
    assert places == ["entities[1].position", "events[1].tick"]


def test_events_are_played_by_tick_in_whatever_order_they_are_listed():
    backwards = walk() | {"events": walk()["events"][::-1]}
    assert acmotion.simulate(backwards).rows == acmotion.simulate(walk()).rows


@pytest.mark.parametrize("dt", [0.0333, 1 / 30, 0.2])
def test_every_tick_moves_the_playhead_at_the_ends_of_the_range(dt):
    rows = acmotion.simulate(walk() | {"dt": dt, "ticks": 200, "events": []}).rows[::2]
    for row in rows:
        expected = (row["tick"] + 1) * dt * 30
        assert (row["frame"] - expected + 15) % 30 == pytest.approx(15, abs=1e-3)


def test_rows_are_streamed():
    endless = acmotion.simulate(walk() | {"ticks": 10_000_000})
    assert [row["tick"] for row in islice(endless, 4)] == [0, 0, 1, 1]


def test_arrow_has_flat_columns():
    trace = acmotion.simulate(walk())
    assert trace.to_arrow()["y"].to_pylist() == [row["origin"][1] for row in trace]


@pytest.mark.parametrize("name", ["trace.jsonl", "trace.jsonl.gz", "trace.csv", "trace.parquet"])
def test_files_of_format_1_still_open(name):
    comparison = acmotion.compare(acmotion.simulate(RELEASED / "scenario.json"), RELEASED / name)
    assert comparison.matches and comparison.rows > 0
