import json
import subprocess
import sys
from io import BytesIO

import pytest

import acmotion
from benchmarks.long_capture import lengthen
from tests.kit.captures import capture_of, outing, saved
from tests.kit.paths import ROOT

# The most that each group may err: the median and the 90th percentile, in metres.
TARGETS = {
    "retail-academy": {"local": (0.14, 0.35), "remote": (0.40, 1.85), "still": (0.35, 0.35)},
    "retail-midsession": {"local": (0.15, 0.55), "remote": (0.75, 4.00), "still": (0.50, 0.50)},
}


@pytest.mark.parametrize("name", TARGETS)
def test_retail_captures_meet_the_targets(captures, tmp_path, name):
    fixes = tmp_path / "fixes.csv"
    result = acmotion.replay(captures / f"{name}.pcap", fixes=fixes)
    expected = captures / f"{name}.expected.jsonl.gz"
    command = [sys.executable, ROOT / "tools" / "score_replay.py", expected, fixes, "--json"]
    score = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for group, (median, p90) in TARGETS[name].items():
        figures = score[group]["replay"]
        assert figures["missing"] == 0
        assert figures["median_m"] <= median
        assert figures["p90_m"] <= p90
        own = result.summary["accuracy"][group]
        assert own["reports"] == figures["n"]
        assert own["p90_m"] == pytest.approx(figures["p90_m"], abs=0.002)


def assert_causal(data, fractions):
    whole = list(acmotion.replay(BytesIO(data)).fixes)
    for fraction in fractions:
        early = list(acmotion.replay(BytesIO(data[: int(len(data) * fraction)])).fixes)
        assert 0 < len(early) < len(whole)
        assert early == whole[: len(early)]


def test_cutting_a_capture_short_changes_no_earlier_prediction():
    assert_causal(capture_of(outing()), (0.6, 0.7, 0.8, 0.9))


@pytest.mark.parametrize("name", TARGETS)
def test_cutting_a_retail_capture_short_changes_no_earlier_prediction(captures, name):
    assert_causal((captures / f"{name}.pcap").read_bytes(), (0.13, 0.55))


@pytest.mark.parametrize("name", ["ace-login", "ace-enter-world", "emulator-standing"])
def test_emulator_captures_replay_cleanly(captures, name):
    result = acmotion.replay(captures / f"{name}.pcap")
    assert result.warnings == []
    assert all(each.distance_m < 50 for each in result.objects)


def test_a_lengthened_capture_is_really_replayed(tmp_path):
    capture = saved(tmp_path, outing())
    once, thrice = acmotion.replay(capture), acmotion.replay(lengthen(capture, 3, tmp_path))
    assert len(list(thrice.fixes)) == 3 * len(list(once.fixes))
    assert thrice.player.distance_m == pytest.approx(3 * once.player.distance_m, rel=0.05)


@pytest.mark.parametrize("name", TARGETS)
def test_the_reports_are_every_position_that_was_decoded(captures, name):
    sent = []
    for record in acmotion.read_messages(captures / f"{name}.pcap"):
        fields = record.message.to_dict()
        if place := fields.get("physics", fields).get("position"):
            sent.append((record.packet, int(place["cell"], 16), *place["origin"]))
    result = acmotion.replay(captures / f"{name}.pcap")
    rows = [(row.packet, row.cell, row.x, row.y, row.z) for row in result.reports]
    assert rows == [pytest.approx(each, abs=1e-4) for each in sent]
    assert all(each.first_loc and each.last_loc for each in result.objects if each.is_creature)


def test_retail_objects_have_the_figures_that_their_messages_give(captures):
    held = acmotion.replay(captures / "retail-academy.pcap").object(0xDCBE58E5)
    assert held.reported_distance_m == pytest.approx(25.8, abs=0.05)
    assert (held.scale, held.run_rate) == (0.8, 1.131)
    result = acmotion.replay(captures / "retail-midsession.pcap")
    assert max(row.time for row in result.trace(0xABA49811, idle=True)) < 363.1
    for name, speed in {"Drudge Ravener": 8.3, "Drudge Stalker": 8.3, "Drudge Lurker": 6.1}.items():
        speeds = [o.run_speed_mps for o in result.objects if o.name == name and o.run_samples]
        assert speeds == pytest.approx([speed] * max(1, len(speeds)), rel=0.08)


@pytest.mark.parametrize("name", ["ace-monster", "stamina-returns", "planted/clean-players-2"])
def test_on_ace_a_human_runs_at_four_times_its_rate(ace_sessions, name):
    objects = acmotion.replay(ace_sessions / f"{name}.pcap").objects
    runners = [each for each in objects if each.reported_distance_m > 30]
    assert len(runners) >= 2
    for each in runners:
        assert each.run_speed_mps == pytest.approx(4 * each.run_rate, rel=0.03)
