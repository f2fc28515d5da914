"""Recordings of ACE's own server, healthy and with bugs planted in it."""

import json

import pytest

import acmotion
from tools.score_findings import NOT_JUDGED, is_excused, is_found

pytestmark = [
    pytest.mark.parametrize("dats", [None, "proving-ground"]),
    pytest.mark.filterwarnings("ignore::UserWarning"),
]


def loud(path, dats):
    findings = acmotion.diagnose(path, dats=dats)
    return [it.to_dict() for it in findings if it.severity != "info" and it.kind not in NOT_JUDGED]


def test_each_planted_bug_is_found_and_the_clean_ones_raise_no_alarm(ace_sessions, dats):
    folder = ace_sessions / "planted"
    truths = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    assert len(truths) >= 20
    for truth in truths:
        findings = loud(folder / truth["file"], dats)
        if truth["bug"] is None:
            assert [each for each in findings if not is_excused(truth, each)] == [], truth["file"]
        else:
            assert any(is_found(truth, each) for each in findings), truth["file"]


def test_stamina_that_returns_is_no_glitch(ace_sessions, dats):
    assert loud(ace_sessions / "stamina-returns.pcap", dats) == []


def test_a_move_to_with_run_rate_zero_is_no_slide(captures, dats):
    assert loud(captures / "run-rate-zero.pcap", dats) == []
