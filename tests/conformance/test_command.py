import gzip
import json
import re
import shutil
import sys

import psutil
import pytest

import acmotion
from acmotion.conformance.suite import cases
from tests.kit.cli import run_cli
from tests.kit.paths import SCENARIOS
from tests.kit.scenarios import reference_rows, write_trace

# It answers from the reference traces, after doing whatever a test adds.
ENGINE = """
import gzip, json, pathlib, subprocess, sys, time
scenario, out = map(pathlib.Path, sys.argv[1:3])
trace = pathlib.Path({folder!r}, scenario.parent.name, scenario.stem + ".trace.jsonl.gz")
rows = [json.loads(line) for line in gzip.open(trace)]
{change}
out.write_text("".join(json.dumps(row) + "\\n" for row in rows))
"""


def run_engine(tmp_path, change, *options):
    script = tmp_path / "my engine.py"
    script.write_text(ENGINE.format(folder=str(SCENARIOS), change=change), encoding="utf-8")
    command = [sys.executable, "-S", script, "{scenario}", "{out}", "--dats={dats}"]
    return run_cli("conformance", "run", "--group", "Jump", *options, "--", *command)


def test_an_export_is_enough_to_run_and_compare(tmp_path):
    folder = tmp_path / "new" / "suite"
    assert "133 scenarios" in run_cli("conformance", "export", folder).stdout
    assert len(list(folder.glob("*/*.json"))) == len(list(folder.glob("*/*.jsonl.gz"))) == 133
    assert "## Trace format" in (folder / "spec" / "conformance.md").read_text(encoding="utf-8")
    scenario = folder / "jump" / "running-jump.json"
    trace = acmotion.simulate(scenario, dats=folder / "proving-ground")
    assert acmotion.compare(trace, scenario.with_suffix(".trace.jsonl.gz"))
    acmotion.close_game_files()

    assert run_cli("conformance", "export", folder).returncode == 0
    scenario.write_text("my own", encoding="utf-8")
    assert "running-jump.json: is there already" in run_cli("conformance", "export", folder).stderr
    assert scenario.read_text(encoding="utf-8") == "my own"


def test_a_right_engine_passes(tmp_path):
    check = "assert pathlib.Path(sys.argv[3][7:], 'client_portal.dat').is_file()"
    result = run_engine(tmp_path, check)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "9 of 9 pass.")


def test_a_wrong_rule_is_named(tmp_path):
    change = "for row in rows:\n if row['velocity'][2] < -1: row['velocity'][2] *= 1.1"
    result = run_engine(tmp_path, change, "--json", "--keep", tmp_path / "kept")
    board = json.loads(result.stdout)
    worst = board["failures"][0]
    assert result.returncode == 1
    assert (worst["field"], worst["doing"]) == ("velocity", "in the air")
    assert worst["section"] == "body.md §4.2"
    ticks = {each["name"]: each["ticks"] for each in board["scenarios"]}
    assert ticks[worst["shortest"]] == min(ticks[name] for name in worst["scenarios"])

    again = run_cli("compare", SCENARIOS / "jump", tmp_path / "kept" / "jump")
    assert f"{len(worst['scenarios'])} failures: velocity differs first" in again.stdout
    assert "spec/body.md §4.2" in again.stdout


def test_an_engine_with_only_positions(tmp_path):
    change = "rows = [{k: row[k] for k in ('tick', 'entity', 'origin')} for row in rows]"
    text = run_engine(tmp_path, change).stdout
    assert all(each in text for each in ("{out}: line 1", "give --fields origin", "give --keep"))
    result = run_engine(tmp_path, change, "--fields", "origin")
    assert result.returncode == 0
    assert "9 of 9 pass. Compared only: origin." in result.stdout
    assert "Compared only: tick, entity." in run_engine(tmp_path, change, "--fields", "tick").stdout


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("sys.exit('no \\x1b[2J table')", ["exited with status 1", r"no \x1b[2J table"]),
        ("sys.exit(0)", ["9 failures: the engine wrote nothing to {out}"]),
        ("rows = []", ["9 failures: the trace cannot be read", "is empty"]),
        ("rows.pop()", ["9 failures: a row is missing", "B ends there"]),
    ],
)
def test_a_broken_engine(tmp_path, change, words):
    stale = tmp_path / "kept" / "jump" / "running-jump.jsonl"
    stale.parent.mkdir(parents=True)
    write_trace(stale, reference_rows(SCENARIOS / "jump" / "running-jump.json"))
    result = run_engine(tmp_path, change, "--keep", tmp_path / "kept")
    assert result.returncode == 1
    assert all(each in result.stdout for each in words), result.stdout


def test_an_engine_that_hangs_is_ended_with_its_children(tmp_path):
    change = (
        "child = subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(600)'])\n"
        "print('child', child.pid, flush=True); time.sleep(600)"
    )
    result = run_engine(tmp_path, change, "--timeout", 3, "--jobs", 9)
    assert "9 failures: the engine ran past the limit of 3 s" in result.stdout
    child = int(re.search(r"child (\d+)", result.stdout)[1])
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", sys.executable, "{scenario}"], "lacks {out}"),
        (["--", "no-such-engine", "{scenario}", "{out}"], "no such program"),
        (["--", "engine {scenario} {out}"], "separate words"),
        (["--group", "jumps", "--", "x"], "did you mean 'jump'"),
        (["--timeout", "nan", "--", "x"], "--timeout"),
    ],
)
def test_a_wrong_command(arguments, cause):
    result = run_cli("conformance", "run", *arguments)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no executable scripts")
@pytest.mark.parametrize(("mode", "cause"), [(0o644, "is not executable"), (0o755, "carriage")])
def test_a_script_that_cannot_be_started(tmp_path, mode, cause):
    script = tmp_path / "engine.sh"
    script.write_bytes(b"#!/bin/sh\r\ntrue\r\n")
    script.chmod(mode)
    result = run_cli("conformance", "run", "--group", "jump", "--", script, "{scenario}", "{out}")
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


def test_two_folders_are_paired_whatever_the_format(tmp_path):
    ours, theirs = shutil.copytree(SCENARIOS / "jump", tmp_path / "a" / "jump"), tmp_path / "b"
    (ours.parent / "notes.csv").write_text("not a trace", encoding="utf-8")
    theirs.mkdir()
    first, *others = cases(["jump"])
    for case in others:
        write_trace(theirs / f"{case.scenario.stem}.csv", reference_rows(case.scenario))
    result = run_cli("compare", ours.parent, theirs)
    assert result.returncode == 1
    assert "1 failure: B has no such trace" in result.stdout
    assert first.name in result.stdout

    last = theirs / f"{first.scenario.stem}.jsonl"
    last.write_bytes(gzip.decompress(first.reference.read_bytes()))
    assert run_cli("compare", ours.parent, theirs).returncode == 0
    assert "two files or two folders" in run_cli("compare", ours, last).stderr
