"""The glitches of docs/spec/nominal.md, section 6, and the one in the demo."""

import json
import warnings
from functools import cache
from io import BytesIO

import pytest

import acmotion
from tests.kit.paths import DEMO

ACADEMY, MIDSESSION = "retail-academy", "retail-midsession"
GLITCHES = [
    (MIDSESSION, "forced_position", 0x500BA598, 277.09, 277.09, 6.0),
    (ACADEMY, "forced_position", 0x501417CA, 936.97, 936.97, 1.3),
    (ACADEMY, "forced_position", 0x501417CA, 1046.67, 1046.67, 0.36),
    (MIDSESSION, "forced_position", 0x500BA598, 578.37, 578.37, 0.27),
    (ACADEMY, "client_stall", 0x501417CA, 837.5, 838.34, 2.8),
    (MIDSESSION, "sticky_lunge", 0xABAFA870, 60.56, 61.38, 25),
    (MIDSESSION, "sticky_lunge", 0xABAFA7AE, 475.57, 475.81, 11),
    (ACADEMY, "stuck_move_to", 0xDCBE58E5, 1040.4, 1052.9, None),
]


@cache
def findings_of(folder, name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a real capture loses packets
        return acmotion.diagnose(folder / f"{name}.pcap")


@pytest.mark.parametrize("glitch", GLITCHES, ids=lambda glitch: f"{glitch[1]}-{glitch[3]}")
def test_each_known_glitch_is_one_finding(captures, glitch):
    name, kind, object_id, start, end, distance = glitch
    (finding,) = [
        each
        for each in findings_of(captures, name)
        if (each.kind, each.object_id) == (kind, object_id)
        and each.time <= end + 1
        and each.end_time >= start - 1
    ]
    assert finding.severity != "info"
    assert distance is None or finding.distance_m == pytest.approx(distance, rel=0.05)


def test_the_six_metre_rubber_band_comes_first(captures):
    first = findings_of(captures, MIDSESSION)[0]
    assert (first.severity, round(first.time, 2)) == ("error", 277.09)


@pytest.mark.parametrize(
    ("name", "most"),
    [
        (ACADEMY, 25),
        (MIDSESSION, 25),
        ("ace-login", 0),
        ("ace-enter-world", 0),
        ("emulator-standing", 0),
    ],
)
def test_it_does_not_cry_wolf(captures, name, most):
    assert sum(each.severity != "info" for each in findings_of(captures, name)) <= most


@pytest.mark.parametrize("dats", [None, "proving-ground"])
def test_the_demo_has_one_rubber_band(dats):
    findings = acmotion.diagnose(DEMO, dats=dats)
    serious = [
        (each.kind, each.severity, each.name) for each in findings if each.severity != "info"
    ]
    assert serious == [("forced_position", "error", "Scout")]


def test_each_distance_in_a_runners_rubber_band_says_what_it_is_from():
    assert [line.note for line in acmotion.diagnose(DEMO)[0].evidence[1:]] == [
        "the client reported the player 0.3 m from the place that it is later forced to",
        "the server forced the player 4.0 m away from where it had got to",
    ]


def test_a_stuck_move_to_stays_one_through_cancels(captures):
    stuck = [each for each in findings_of(captures, ACADEMY) if each.kind == "stuck_move_to"]
    (finding,) = [each for each in stuck if each.object_id == 0xDCBE58E5]
    assert (finding.time, finding.end_time) == pytest.approx((1034.9, 1052.9), abs=0.1)


def test_the_rubber_band_is_told_from_the_jump_on(captures):
    evidence = findings_of(captures, MIDSESSION)[0].evidence
    assert [each.packet for each in evidence] == [3440, 3459, 3464, 3466]


@pytest.mark.parametrize("factor", [0.4, 0.6, 1, 2])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_wrong_run_rate_for_every_monster_is_a_speed_mismatch(captures, factor):
    lines = []
    for record in acmotion.read_messages(captures / f"{MIDSESSION}.pcap"):
        row = record.to_dict()
        if row["type"] == "update_motion" and int(row["object_id"], 16) >> 28 != 5:
            scale_rates(row, factor)
        lines.append(json.dumps(row))
    kinds = {each.kind for each in acmotion.diagnose(BytesIO("\n".join(lines).encode()))}
    assert ("speed_mismatch" in kinds) == (factor != 1)


def scale_rates(row, factor):
    for key, value in row.items():
        if key == "run_rate":
            row[key] = value * factor
        elif isinstance(value, dict):
            scale_rates(value, factor)
