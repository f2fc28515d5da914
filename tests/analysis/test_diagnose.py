"""The function and the command: order, selection, output and limits."""

import json
import pickle
import shlex
from dataclasses import FrozenInstanceError
from io import BytesIO

import pytest

import acmotion
from acmotion.findings import log
from acmotion.support.values import parse_time
from tests.findings.capture_builder import (
    MONSTER,
    OTHER,
    PLAYER,
    Scene,
    facing_east,
    with_other,
    with_runner,
)
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO

QUIET = {"ACMOTION_PURE": "1"}


@pytest.fixture
def scene():
    scene = with_other(name="Slider\x1b[2J")
    scene.create(0, MONSTER, facing_east(60), "Drudge")
    scene.positions(1, OTHER, [80, 84, 88])
    scene.positions(5, MONSTER, [60, 66, 72])
    scene.position(8, PLAYER, facing_east(98, 90), "force")
    return scene


@pytest.fixture
def path(scene, tmp_path):
    path = tmp_path / "my capture.pcap"
    path.write_bytes(scene.capture())
    return path


def ids(findings):
    return [each.object_id for each in findings]


def test_findings_are_sorted_by_severity_and_then_size(scene):
    found = [(each.severity, each.distance_m) for each in scene.findings()]
    assert found == [("error", 2), ("warning", 12), ("warning", 8)]


def test_a_finding_is_a_plain_immutable_value(scene):
    finding = scene.findings()[0]
    assert pickle.loads(pickle.dumps(finding)) == finding
    assert repr(finding) == "<Finding error forced_position: 2.0 m, 0x50000001 at 8.00 s>"
    with pytest.raises(FrozenInstanceError):
        finding.time = 0


def test_a_selection_keeps_whole_findings_that_overlap_it(scene):
    assert ids(scene.findings(objects=["drudge", "player"])) == [PLAYER, MONSTER]
    assert scene.findings(start=6, end="0:06.5") == [scene.findings()[1]]
    assert scene.findings(start=3.5, end=4.5) == []


def test_cutting_a_capture_short_changes_no_earlier_finding(scene):
    whole = scene.findings()
    scene.messages = [entry for entry in scene.messages if entry[0] < 4]
    assert scene.findings() == [whole[2]]


def test_past_the_limit_the_most_serious_are_kept(monkeypatch):
    monkeypatch.setattr(log, "MAX_FINDINGS", 2)
    scene = Scene()
    for index, x in enumerate([102, 109, 110.5, 115, 118, 120]):
        scene.position(2 * index + 1, PLAYER, facing_east(x, 90), "force")
    with pytest.warns(UserWarning, match="only the most serious"):
        assert [each.distance_m for each in scene.findings()] == [7, 4.5]
    for at_once in False, True:
        with pytest.warns(UserWarning, match="only the most serious"):
            assert len(acmotion.replay(BytesIO(scene.capture()), findings=at_once).findings) == 2


def test_a_damaged_capture_is_diagnosed_with_a_warning(scene, path):
    damaged = scene.capture()[:-5]
    with pytest.warns(UserWarning, match="packet"):
        assert acmotion.diagnose(BytesIO(damaged)) == scene.findings()
    path.write_bytes(damaged)
    result = run_cli("diagnose", path, "--json", env=QUIET)
    assert (result.returncode, len(json.loads(result.stdout))) == (0, 3)
    assert result.stderr.startswith("warning: ")


def test_json_is_the_list_of_findings(scene, path):
    result = run_cli("diagnose", path, "--json", env=QUIET)
    rows = json.loads(result.stdout)
    assert result.returncode == 0
    assert rows == [each.to_dict() for each in scene.findings()]
    assert list(rows[0].items())[:8] == [
        ("kind", "forced_position"),
        ("severity", "error"),
        ("time", 8),
        ("end_time", 8),
        ("object_id", "0x50000001"),
        ("name", "Hero"),
        ("packet", 10),
        ("distance_m", 2),
    ]


def test_text_lists_each_finding_and_says_how_to_see_the_first(path):
    result = run_cli("diagnose", path, "--dats", "proving-ground", env=QUIET)
    lines = result.stdout.splitlines()
    assert result.returncode == 0
    assert lines[0] == "3 findings: 1 error, 2 warnings"
    assert parse_time(lines[2].split()[1]) == 8
    assert "Slider\\x1b[2J" in result.stdout
    assert shlex.split(lines[-1]) == [
        *("acmotion", "view", str(path), "--dats", "proving-ground"),
        *("--from", "0:03.0", "--to", "0:13.0"),
    ]


def test_text_says_when_there_was_nothing_to_judge(path):
    result = run_cli("diagnose", path, "--object", "Drudge", "--to", "0:04", env=QUIET)
    assert result.returncode == 0
    assert result.stdout.startswith("Nothing could be judged")


def test_an_all_clear_says_what_was_judged(path):
    path.write_bytes(with_runner([80, 83.5, 87.5, 91.5]).capture())
    said = run_cli("diagnose", path, env=QUIET).stdout
    assert said == "No glitches found. Judged 4 positions of 1 object, with 3 s of movement.\n"


def test_diagnosing_past_the_end_is_no_all_clear():
    with pytest.warns(UserWarning, match="before the chosen start"):
        assert acmotion.diagnose(DEMO, start="9:00") == []


def test_an_unknown_object_is_bad_input(path):
    result = run_cli("diagnose", path, "--object", "Drudg", env=QUIET)
    assert result.returncode == 2
    assert "did you mean 'Drudge'" in result.stderr


def test_a_wrong_name_for_the_page_is_refused_before_the_work(scene, tmp_path):
    with pytest.raises(acmotion.InputError, match="a page is HTML"):
        acmotion.replay(BytesIO(scene.capture()), out=tmp_path / "a.csv", page=tmp_path / "a.glb")
    assert not (tmp_path / "a.csv").exists()
