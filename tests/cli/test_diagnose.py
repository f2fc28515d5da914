"""`diagnose` as a check in a build, and on a pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import acmotion
from tests.kit.captures import PLAYER, login, position, report, saved
from tests.kit.cli import Running, run_cli
from tests.kit.paths import DEMO
from tests.kit.positions import at


def forced_by(metres):
    forced = position(PLAYER, 1, at(x=100 + metres), force_position_seq=1)
    return [*login(), (1.0, *report(at())), (2.0, *report(at())), (2.5, *forced)]


@pytest.mark.parametrize(
    ("metres", "flags", "status"),
    [
        (3, [], 0),
        (3, ["--fail-on", "error"], 1),
        (3, ["--fail-on", "warning", "--json"], 1),
        (0.5, ["--fail-on", "error"], 0),
        (0.5, ["--fail-on", "warning"], 1),
        (0.05, ["--fail-on", "warning"], 0),
        (3, ["--fail-on", "warning", "--kind", "slide"], 0),
        (3, ["--fail-on", "warning", "--kind", "slide", "--kind", "Forced position"], 1),
        (3, ["--fail-on", "warning", "--to", "1"], 0),
        (3, ["--fail-on", "warning", "--kind", "forced"], 2),
        (3, ["--fail-on", "info"], 2),
    ],
)
def test_the_exit_status(tmp_path, metres, flags, status):
    assert run_cli("diagnose", saved(tmp_path, forced_by(metres)), *flags).returncode == status


def test_a_kind_narrows_the_list():
    assert json.loads(run_cli("diagnose", DEMO, "--json", "--kind", "slide,blip").stdout) == []


def test_a_check_that_had_nothing_to_judge_says_so(tmp_path):
    done = run_cli("diagnose", saved(tmp_path, login()), "--fail-on", "error", "--json")
    assert "--fail-on proves nothing" in done.stderr


def test_a_check_fails_though_nobody_reads_it():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "acmotion", "diagnose", DEMO, "--fail-on", "error"]
    assert subprocess.run(command, stdout=writing, check=False).returncode == 1
    os.close(writing)


@pytest.mark.parametrize("ending", ["close", "ctrl-c"] if os.name == "posix" else ["close"])
def test_a_pipe_is_diagnosed_while_it_is_still_open(ending):
    data = Path(DEMO).read_bytes()
    with Running("diagnose", "-", "--fail-on", "error", stdin=subprocess.PIPE) as diagnose:
        with diagnose.process.stdin as pipe:
            pipe.buffer.write(data[: len(data) * 3 // 4])
            pipe.flush()
            assert diagnose.line_with("forced position").startswith("error  0:10.5")
            if ending == "ctrl-c":
                diagnose.press_ctrl_c()
                diagnose.process.wait(60)
        assert "1 finding: 1 error. Judged" in diagnose.rest()
        assert diagnose.process.returncode == 1


def piped(*arguments):
    with Path(DEMO).open("rb") as file:
        done = run_cli(*arguments, stdin=file)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_pipes_json_is_a_finding_a_line():
    lines = piped("diagnose", "-", "--json").splitlines()
    assert list(map(json.loads, lines)) == [each.to_dict() for each in acmotion.diagnose(DEMO)]


def test_every_other_command_reads_standard_input(tmp_path):
    assert piped("decode", "-") == run_cli("decode", DEMO).stdout
    summary = json.loads(piped("replay", "-", "--json"))
    assert summary == acmotion.replay(DEMO).summary | {"capture": "standard input"}
    assert "own player, moving" in piped("profile", "-")
    assert "1 replayed" in piped("batch", "-", "--out", tmp_path / "batch")
    piped("view", "-", "--out", tmp_path / "page.html")
    piped("cut", "-", "--finding", 1, "--out", tmp_path / "cut.pcap")
    assert (tmp_path / "page.html").stat().st_size
    assert [each.kind for each in acmotion.diagnose(tmp_path / "cut.pcap")] == ["forced_position"]
