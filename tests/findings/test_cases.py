"""Small captures of faults that people have met, each beside its healthy twin."""

import re

import pytest
from pytest import approx

import acmotion
from tests.kit.paths import DATA

either_content = pytest.mark.parametrize("dats", [None, "proving-ground"])


def diagnose(name, dats=None):
    return acmotion.diagnose(DATA / "cases" / f"{name}.pcap", dats=dats)


def test_a_position_in_mid_swing_is_blamed_for_the_later_snap():
    (finding,) = diagnose("snap-back")
    assert (finding.kind, finding.packet, finding.blame) == ("snap_back", 10, "server")
    assert finding.distance_m == approx(4.4, abs=0.2)


@either_content
def test_a_wrong_run_rate_is_one_finding_for_the_whole_run(dats):
    (finding,) = diagnose("wrong-run-rate", dats)
    assert finding.kind == "speed_mismatch"
    told, moved = map(float, re.findall(r"\d\.\d\d", finding.message))
    assert (told, moved) == approx((2.375, 1.69), rel=0.02)


@either_content
@pytest.mark.parametrize("name", ["snap-back-twin", "wrong-run-rate-twin", "backing-away"])
def test_the_healthy_ones_have_no_finding(name, dats):
    assert diagnose(name, dats) == []
