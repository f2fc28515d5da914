"""A batch says what went wrong when the machine, and not a capture, is at fault."""

import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import acmotion
from acmotion.batch import pools
from acmotion.batch.job import run_batch
from acmotion.batch.store import open_store
from acmotion.batch.tables import Settings
from acmotion.cli import main
from acmotion.errors import AcmotionError
from tests.kit.cli import run_cli, running_python

SETTINGS = Settings(False, None, [])
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows needs a privilege to make links")


def test_workers_that_cannot_be_spawned_are_an_error(archive, tmp_path, monkeypatch):
    def broken(_):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr(pools, "_start_worker", broken)
    with pytest.raises(AcmotionError, match=r"worker processes cannot start: .*Broken pipe"):
        main.build_app("batch")(["batch", str(archive), "--out", str(tmp_path / "out")])


def test_workers_that_die_as_they_start_blame_no_capture(archive, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif 'popen_loky' in ' '.join(sys.orig_argv): os._exit(1)"
    )
    path = os.pathsep.join([str(tmp_path), os.getenv("PYTHONPATH", "")])
    done = run_cli("batch", archive / "a.pcap", "--out", tmp_path / "out", env={"PYTHONPATH": path})
    assert done.returncode == 2
    assert "error: the worker processes cannot start" in done.stderr


def test_a_folder_is_held_until_its_batch_is_killed(archive, tmp_path):
    out = tmp_path / "out"
    holder = (
        "import sys, time, pathlib; from acmotion.batch.store import open_store\n"
        "with open_store(pathlib.Path(sys.argv[1]), False, {}) as s:\n"
        "    (s.scratch / 'member').touch(); print(flush=True); time.sleep(600)"
    )
    with running_python("-c", holder, out) as first:
        first.stdout.readline()
        with pytest.raises(AcmotionError, match="another batch is writing here"):
            run_batch([archive], out, SETTINGS, jobs=1)
        assert (out / ".unpacked" / "member").exists()
    with open_store(out, False, {}) as store:
        assert list(store.scratch.iterdir()) == []


@needs_links
def test_each_link_that_is_not_followed_has_a_row_until_it_is(tmp_path, demo):
    folder, elsewhere, out = (tmp_path / name for name in ("in", "elsewhere", "out"))
    folder.mkdir()
    elsewhere.mkdir()
    (elsewhere / "a.pcap").write_bytes(demo)
    for name, target in ("linked", elsewhere), ("dangling", "nothing"), ("loop", "loop"):
        (folder / name).symlink_to(target)
    dangling, linked, loop = run_batch([folder], out, SETTINGS, jobs=1).failures
    assert "dangling: is a link to nothing" in dangling
    assert "linked: is a link to a folder" in linked
    assert loop.endswith(f"loop: {os.strerror(errno.ELOOP)}")
    totals = run_batch([folder, folder / "linked"], out, SETTINGS, jobs=1)
    assert (totals.replayed, totals.failures) == (1, [dangling, loop])
    assert len(list(out.glob("captures/*.parquet"))) == 4  # with the schema


def test_a_folder_that_can_be_listed_but_not_entered_stops_nothing(archive, monkeypatch):
    def stat(path, real=Path.stat, **options):
        if path.parent.name == "sub":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, **options)

    monkeypatch.setattr(Path, "stat", stat)
    *others, locked = acmotion.map_replays(lambda _: True, archive, jobs=1)
    assert [each.value for each in others] == [True, None, True, None]
    assert locked.error.endswith("sub/no extension: Permission denied")


def test_a_member_that_does_not_fit_on_the_disk_is_named(archive, tmp_path):
    resource = pytest.importorskip("resource")
    done = run_cli(
        *("batch", archive / "more.zip", "--out", tmp_path / "out"),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)),
    )
    assert f"more.zip/inner/b.pcap: cannot be unpacked into {tmp_path / 'out'}" in done.stdout


def test_a_scheduler_that_dies_is_one_plain_error(archive, tmp_path):
    address_file = tmp_path / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", 0, "--scheduler-file", address_file]
    options += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    distributed = pytest.importorskip("distributed")
    with (
        running_python("-m", "dask", "scheduler", *options) as scheduler,
        distributed.Client(scheduler_file=str(address_file), timeout=120) as client,
    ):
        address = json.loads(address_file.read_bytes())["address"]
        command = ["-m", "acmotion", "batch", archive, "--out", tmp_path / "out"]
        batch = subprocess.Popen(
            [sys.executable, *command, "--scheduler", address], stderr=subprocess.PIPE, text=True
        )
        while batch.poll() is None and not client.run_on_scheduler(
            lambda dask_scheduler: len(dask_scheduler.tasks)
        ):
            time.sleep(0.05)
        client.close()
        scheduler.kill()
        _, complaints = batch.communicate(timeout=120)
    assert batch.returncode == 2
    assert f"error: {address}: the Dask scheduler has stopped answering" in complaints
    assert "Traceback" not in complaints
