import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import acmotion
from acmotion.build_mode import is_compiled
from acmotion.cli import main
from acmotion.cli.terminal import reader_may_leave
from acmotion.errors import AcmotionError
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO, OTHER_TRACE, SCENARIO, TRACE


def test_the_version_says_which_core_runs():
    mode = "compiled" if is_compiled() else "interpreted"
    assert run_cli("--version").stdout == f"acmotion {acmotion.__version__} ({mode})\n"
    assert "(interpreted)" in run_cli("--version", env={"ACMOTION_PURE": "1"}).stdout


@pytest.mark.parametrize("compiled", [False, True])
def test_an_uncompiled_core_is_mentioned_once(compiled, monkeypatch, capsys):
    monkeypatch.delenv("ACMOTION_PURE", raising=False)
    monkeypatch.setattr(main, "is_compiled", lambda: compiled)
    main.build_app("inspect")(["inspect", "02000001"], standalone_mode=False)
    assert capsys.readouterr().err.count("is not compiled") == (0 if compiled else 1)


def test_help_lists_each_command_once_under_its_job():
    text = run_cli("--help").stdout
    assert re.findall(r"^  (\w+)  ", text, re.MULTILINE) == list(main.COMMANDS)
    assert re.search(r"^Run bots:\n  serve ", text, re.MULTILINE)
    assert not re.search(r"\w\.\.\.$", text + run_cli("conformance", "--help").stdout, re.MULTILINE)


@pytest.mark.parametrize("command", main.COMMANDS)
def test_each_command_has_help_and_refuses_an_unknown_flag(command):
    assert run_cli(command, "--help").stdout.startswith(f"Usage: acmotion {command}")
    done = run_cli(command, "--no-such-flag")
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)


@pytest.mark.parametrize("arguments", [("decode", DEMO), ("simulate", SCENARIO), ("replay", DEMO)])
def test_a_pipe_that_closes_early_is_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "acmotion", *arguments]
    environment = {**os.environ, "ACMOTION_PURE": "1"}
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("command", ["replay", "diagnose"])
def test_output_survives_a_code_page_and_has_no_colour(command, tmp_path):
    capture = tmp_path / "カ é.pcap"
    shutil.copyfile(DEMO, capture)
    done = subprocess.run(
        [sys.executable, "-m", "acmotion", command, capture],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "cp437"},
    )
    assert done.returncode == 0, done.stderr
    assert b"Scout" in done.stdout
    assert b"\x1b" not in done.stdout


def test_a_difference_is_still_the_status_when_nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-u", "-m", "acmotion", "compare", TRACE, OTHER_TRACE]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, b"Error" in done.stderr) == (1, False)


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_full_disk_leaves_earlier_output_whole(tmp_path, suffix):
    resource = pytest.importorskip("resource")
    out = tmp_path / f"trace{suffix}"
    out.write_text("earlier")
    done = run_cli(
        *("replay", DEMO, "--out", out),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert done.returncode == 2
    assert f"error: {out}: " in done.stderr
    assert "Traceback" not in done.stderr
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "earlier")


def test_another_pipe_that_breaks_is_an_error():
    with pytest.raises(AcmotionError, match="Broken pipe"), reader_may_leave():
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


@pytest.mark.skipif(os.name == "nt", reason="Windows needs a privilege to make links")
@pytest.mark.parametrize(
    "arguments",
    [
        ("replay", "loop.csv", "--out", "t.csv"),
        ("replay", DEMO, "--out", "loop.csv"),
        ("batch", DEMO, "--out", "loop.csv"),
    ],
)
def test_a_link_that_loops_is_named(arguments, tmp_path):
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    done = run_cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, f"error: loop.csv: {os.strerror(errno.ELOOP)}\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send this signal")
def test_sigterm_leaves_no_part_file(tmp_path):
    command = [sys.executable, "-m", "acmotion", "replay", "-", "--out", tmp_path / "t.csv"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(Path(DEMO).read_bytes())
        process.stdin.flush()
        while process.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.01)
        process.terminate()
        assert (process.wait(120), process.stderr.read()) == (128 + signal.SIGTERM, b"")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "nt", reason="only Windows holds on to an open file")
@pytest.mark.parametrize(("command", "name"), [("replay", "t.csv"), ("view", "t.html")])
def test_an_output_that_is_open_is_refused_before_the_work(command, name, tmp_path):
    out = tmp_path / name
    out.write_text("earlier")
    with out.open():
        done = run_cli(command, "-", "--out", out, input="not a capture")
    assert (done.returncode, out.read_text()) == (2, "earlier")
    assert f"{out}: is open in another program" in done.stderr
