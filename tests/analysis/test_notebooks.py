"""Results as tables, maps and pages."""

import dataclasses
import pickle
import sys

import duckdb
import matplotlib
import pandas
import polars
import pyarrow
import pytest

import acmotion
from acmotion.analysis import stored_traces
from acmotion.analysis.analysis import Analysis
from tests.kit.paths import DEMO, SCENARIO

matplotlib.use("agg")


@pytest.fixture(scope="module")
def replay():
    return acmotion.replay(DEMO, findings=True)


TABLES = {
    "replay": lambda replay: replay,
    "one trace": lambda replay: replay.trace("Brawler"),
    "fixes": lambda replay: replay.fixes,
    "reports": lambda replay: replay.reports,
    "objects": lambda replay: replay.objects,
    "findings": lambda replay: replay.findings,
    "scenario": lambda replay: acmotion.simulate(SCENARIO),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_library_reads_the_same_rows(replay, name):
    result = TABLES[name](replay)
    arrow = result.to_arrow()
    rows = [tuple(row.values()) for row in arrow.to_pylist()]
    assert len(rows) == len(list(replay.traces if result is replay else result)) > 0
    assert pyarrow.RecordBatchReader.from_stream(result).read_all().equals(arrow)
    if not isinstance(result, list):
        assert duckdb.sql("select * from result").fetchall() == rows
        assert polars.DataFrame(result).rows() == rows
    pandas.testing.assert_frame_equal(result.to_pandas(), arrow.to_pandas())
    assert "<table>" in result._repr_html_()


def test_findings_are_still_a_list_and_their_text_stays_text(replay):
    findings = acmotion.diagnose(DEMO)
    assert findings == list(replay.findings) == pickle.loads(pickle.dumps(findings))
    assert repr(findings) == repr(list(findings))
    findings[0] = dataclasses.replace(findings[0], name="<img src=x> $1$")
    assert "&lt;img src=x&gt; <span>$</span>1" in findings._repr_html_()
    findings.clear()
    assert findings.to_pandas().shape == (0, 12)
    assert "0 rows" in findings._repr_html_()


@pytest.mark.parametrize("idle", [False, True])
def test_every_objects_trace_comes_from_a_pass_or_two(monkeypatch, idle):
    monkeypatch.setattr(stored_traces, "IN_MEMORY_BYTES", 1000)
    monkeypatch.setattr(stored_traces, "BATCH_BYTES", 1000)
    replay = acmotion.replay(DEMO, idle=idle)
    everything = list(replay.traces)
    passes, batches = [], Analysis.batches
    monkeypatch.setattr(Analysis, "batches", lambda *given: passes.append(1) or batches(*given))
    for each in replay.objects:
        own = [row for row in everything if row.object_id == each.object_id]
        assert list(replay.trace(each)) == own
        within = [row for row in own if 5 <= row.time <= 12]
        assert list(replay.trace(each, start=5, end=12)) == within
    assert len(passes) == 1 + idle


def test_a_trace_can_reach_past_the_replays_own_times(replay):
    early = acmotion.replay(DEMO, end=5)
    assert list(early.trace("Brawler", end=20)) == list(replay.trace("Brawler", end=20)) != []


def test_the_map_has_the_paths_and_each_finding(replay, tmp_path):
    figure = replay.plot()
    drawn = [each for axes in figure.axes for each in axes.collections]
    marks = [
        tuple(p) for each in drawn if "finding" in each.get_label() for p in each.get_offsets()
    ]
    places = [acmotion.Position.from_loc(each.loc) for each in replay.findings]
    assert sorted(marks) == sorted(place.world_coordinates[:2] for place in places)
    (player, *_) = (each for each in drawn if each.get_label() == "the player")
    trace = {(row.world_x, row.world_y) for row in replay.trace("player")}
    assert set(map(tuple, player.get_segments()[0])) <= trace
    figure.savefig(tmp_path / "map.png")
    assert "nothing moved" in acmotion.replay(DEMO, start=9000).plot().get_suptitle()


def test_a_shuffle_on_the_spot_gets_no_map_of_its_own(captures):
    """At the end the player arrives outdoors, and moves 0.3 m."""
    assert len(acmotion.replay(captures / "retail-midsession.pcap").plot().axes) == 1


@pytest.mark.parametrize(("module", "call"), [("pandas", "to_pandas"), ("matplotlib", "plot")])
def test_a_missing_library_is_named(replay, monkeypatch, module, call):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(acmotion.AcmotionError, match=f"pip install {module}"):
        getattr(replay, call)()
