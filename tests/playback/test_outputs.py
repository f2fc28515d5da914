import csv
import json

import pyarrow.parquet
import pytest

import acmotion
from acmotion.analysis.analysis import Analysis
from acmotion.core.inbound.inbound import APPLIED, STALE
from acmotion.core.motion import events
from acmotion.core.replay.observer import Observer
from acmotion.playback.options import capture_options
from acmotion.playback.outputs import FixRow, TraceRow
from tests.kit.captures import (
    DRUDGE,
    OTHER,
    PLAYER,
    create,
    motion,
    outing,
    play,
    position,
    runner,
    saved,
)
from tests.kit.cli import run_cli
from tests.kit.paths import DATA, DEMO
from tests.kit.positions import at

RELEASED = DATA / "released" / "replay-1"


@pytest.fixture
def capture(tmp_path):
    return saved(tmp_path, outing())


def test_the_summary_names_what_a_person_wants(capture):
    done = run_cli("replay", capture)
    assert done.stdout == f"{acmotion.replay(capture)}\n"
    for words in ("0:05.8", "Scout (0x50000001)", "nominal", "42.5N,33.7E", "0xA9B40025 [100.000"):
        assert words in done.stdout
    assert "Moving objects: 2 of 3" in done.stdout


def test_the_summary_leads_with_what_was_reported():
    running_on_the_spot = [(0, *create(OTHER, "Held", at(90))), (0, *motion(OTHER, 1, speed=3))]
    lines = [line.split() for line in str(play([*running_on_the_spot, *runner()])).splitlines()]
    top = lines.index(["reported", "reported", "simulated", "simulated"])
    assert lines[top + 2][:6] == ["Drudge", "0x80000001", "13.2", "m", "2.6", "m/s"]
    assert lines[top + 3][:5] == ["Held", "0x80000002", "0.0", "m", "-"]


def test_the_json_is_the_python_summary(capture):
    summary = json.loads(run_cli("replay", capture, "--json").stdout)
    assert summary == acmotion.replay(capture).summary
    assert (summary["format"], summary["player"]["object_id"]) == (1, "0x50000001")


def test_the_command_narrows_its_output(capture, tmp_path):
    out = tmp_path / "trace.jsonl"
    run_cli("replay", capture, "--out", out, "--object", "DRUDGE", "--from", "0:02", "--to", "3")
    rows = [json.loads(line) for line in out.read_text("utf-8").splitlines()]
    assert [round(row["time"] * 30) for row in rows] == list(range(60, 91))
    assert {row["object_id"] for row in rows} == {"0x80000001"}


@pytest.mark.parametrize("key", [DRUDGE, "0x80000001", "80000001", " drudge"])
def test_narrowing_changes_no_row(key):
    whole = [row for row in play(outing()).traces if row.object_id == DRUDGE and row.time >= 3]
    assert list(play(outing(), objects=key, start=3).traces) == whole
    assert list(play(outing()).trace(key, start=3)) == whole


def test_an_unknown_object_is_an_error_with_a_hint(capture, tmp_path):
    with pytest.raises(acmotion.InputError, match=r"no object 'Druge'; did you mean 'Drudge'"):
        acmotion.replay(capture, objects=["Druge"], out=tmp_path / "trace.csv")
    assert not (tmp_path / "trace.csv").exists()


def test_two_outputs_cannot_share_a_file(capture, tmp_path):
    with pytest.raises(acmotion.InputError, match="their own file"):
        acmotion.replay(capture, out=tmp_path / "a.csv", fixes=tmp_path / "a.csv")


def test_an_empty_trace_still_has_its_columns(capture, tmp_path):
    result = acmotion.replay(capture, start=100, out=tmp_path / "trace.parquet")
    assert "before the chosen start" in result.warnings[0]
    assert result.to_arrow() == pyarrow.parquet.read_table(tmp_path / "trace.parquet")
    assert result.to_arrow().column_names == list(TraceRow._fields)
    assert result.fixes.to_arrow().column_names == list(FixRow._fields)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_two_runs_give_identical_bytes(capture, tmp_path, suffix):
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    run_cli("replay", capture, "--out", first, env={"PYTHONHASHSEED": "1"})
    assert acmotion.replay(capture).write(second) > 200
    assert first.read_bytes() == second.read_bytes()


def test_a_long_trace_is_streamed_whole(tmp_path):
    events = [event for n in range(1, 9) for event in runner(DRUDGE + n, seconds=40)]
    result = play(events, out=tmp_path / "trace.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "trace.parquet") == result.to_arrow()
    assert len(result.to_arrow()) == sum(1 for _ in result.traces) > 9000


class Witness(Observer):
    def __init__(self):
        super().__init__(30, [events.FORCED])
        self.steps, self.events, self.ticks = [], [], []

    def on_message(self, step):
        self.steps.append(step)

    def on_event(self, event, tracked, packet):
        self.events.append((tracked.name, round(event.distance), packet))

    def on_tick(self, tick, time, tracked_objects):
        self.ticks.append((time, len(tracked_objects)))


def test_an_observer_sees_messages_events_and_ticks(tmp_path):
    forced = position(PLAYER, 1, at(y=104.2), force_position_seq=1)
    witness = Witness()
    analysis = Analysis(saved(tmp_path, [*outing(), (6, *forced), (6, *forced)]), capture_options())
    analysis.run.add(witness)
    analysis.play()
    step, repeat = witness.steps[-2:]
    assert (step.outcome, repeat.outcome) == (APPLIED, STALE)
    assert step.before.position.distance_to(step.after.position) == pytest.approx(4)
    assert witness.events == [("Scout", 4, step.record.packet)]
    assert witness.ticks == [(0, 0), *((second, 3) for second in range(1, 7))]


def first_row(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()[0]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file)) if path.suffix == ".csv" else json.loads(next(file))


@pytest.mark.parametrize(
    "name",
    [
        "trace.csv",
        "trace.jsonl",
        "trace.parquet",
        "fixes.csv",
        "reports.csv",
        "reports.jsonl",
        "reports.parquet",
    ],
)
def test_tables_keep_the_columns_of_version_1(tmp_path, name):
    result = acmotion.replay(RELEASED / "capture.pcap")
    tables = {"trace": result.traces, "fixes": result.fixes, "reports": result.reports}
    tables[name.partition(".")[0]].write(tmp_path / name)
    then, now = first_row(RELEASED / name), first_row(tmp_path / name)
    assert list(now.items())[: len(then)] == list(then.items())


def shape(value):
    if isinstance(value, dict):
        return {f"{key}.{inner}" for key, each in value.items() for inner in shape(each)}
    return shape(value[0]) if isinstance(value, list) and value else {""}


def test_the_summary_keeps_the_fields_of_version_1():
    then = json.loads((RELEASED / "summary.json").read_text("utf-8"))
    assert shape(then) <= shape(acmotion.replay(RELEASED / "capture.pcap").summary)


def test_a_recording_of_the_sandbox_says_which_world_it_needs():
    assert "give --dats proving-ground" in str(acmotion.replay(DEMO))


def test_a_recording_of_version_1_still_replays():
    result = acmotion.replay(RELEASED / "recording.pcap", dats="proving-ground")
    assert (result.player.name, result.warnings) == ("Runner", [])
    assert result.player.distance_m == pytest.approx(3, abs=0.3)
