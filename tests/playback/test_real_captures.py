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
