import errno
import gzip
import json
import lzma
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import zipfile
from dataclasses import fields
from io import BytesIO
from pathlib import Path

import duckdb
import py7zr
import pyarrow.parquet
import pytest

import acmotion
from acmotion.batch.job import run_batch
from acmotion.batch.store import Store
from acmotion.batch.tables import SCHEMAS, Settings
from acmotion.capture.archives import limits
from acmotion.capture.archives.zip import Zip
from tests.kit.cli import run_cli
from tests.kit.paths import DATA, DEMO

TABLES = ("captures", "objects", "findings", "reports", "profiles", "traces")


def query(out, table, columns="*", rest=""):
    return duckdb.sql(f"select {columns} from '{out}/{table}/*.parquet' {rest}").fetchall()


def errors_by_capture(out, root):
    rows = query(out, "captures", "capture, error")
    return {name.removeprefix(f"{root.as_posix()}/"): error for name, error in rows}


def contents(out):
    files = (path for path in out.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(out): path.read_bytes() for path in files}


def batch(*arguments):
    done = run_cli("batch", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_bad_captures_are_recorded_and_stop_nothing(archive, tmp_path):
    out = tmp_path / "out"
    summary = batch(archive, "--out", out, "--traces")
    assert "3 replayed, 0 already done, 2 failed" in summary
    errors = errors_by_capture(out, archive)
    assert "is empty" in errors.pop("empty.pcap")
    assert "not a capture" in errors.pop("more.zip/junk.pcap")
    assert errors == {"a.pcap": None, "more.zip/inner/b.pcap": None, "sub/no extension": None}

    only = "where capture like '%/a.pcap'"
    replayed = acmotion.replay(archive / "a.pcap")
    assert query(out, "objects", "* exclude capture", only) == [
        tuple(each.to_dict().values()) for each in replayed.objects
    ]
    findings = query(out, "findings", "* exclude capture", only)
    assert [(*row[:-1], json.loads(row[-1])) for row in findings] == [
        tuple(each.to_dict().values()) for each in acmotion.diagnose(archive / "a.pcap")
    ]
    assert query(out, "reports", "* exclude capture", only) == [
        tuple(row.values()) for row in replayed.reports.to_arrow().to_pylist()
    ]
    assert query(out, "traces", "count(*)", only) == [(replayed.to_arrow().num_rows,)]
    assert pyarrow.parquet.read_table(out / "captures").num_rows == 5


def test_each_capture_has_the_figures_of_its_profile(tmp_path):
    batch(DEMO, "--out", tmp_path)
    expected = []
    for row in json.loads(run_cli("profile", DEMO, "--json").stdout)["figures"]:
        shares = {each["flags"]: each["count"] / row["samples"] for each in row["flags"]}
        for flags, value in (shares or {None: row["value"]}).items():
            close = pytest.approx(value, abs=1e-4)
            expected.append((row["figure"], row["unit"], flags, close, row["samples"]))
    assert any(flags for _, _, flags, _, _ in expected)
    assert query(tmp_path, "profiles", "* exclude capture") == expected


def test_the_tables_have_every_field_of_the_python_results():
    for table, kind in (("objects", acmotion.ReplayObject), ("findings", acmotion.Finding)):
        names = [column.name for column in SCHEMAS[table].columns]
        assert names == ["capture", *(field.name for field in fields(kind))]


def test_results_are_the_same_for_any_number_of_jobs(archive, tmp_path):
    for jobs in (1, 3):
        batch(archive, "--out", tmp_path / f"out{jobs}", "--jobs", jobs, "--traces")
    assert contents(tmp_path / "out1") == contents(tmp_path / "out3")


def test_a_second_run_does_only_what_is_missing_or_changed(archive, tmp_path, demo):
    out = archive / "out"  # inside the input, where it must not be searched
    batch(archive, "--out", out, "--jobs", 1)
    whole = contents(out)
    assert "0 replayed, 3 already done, 2 failed" in batch(archive, "--out", out)

    victim = max((out / "objects").glob("[0-9a-f]*.parquet"))
    (out / "captures" / victim.name).unlink()
    victim.write_bytes(b"half a file")
    (out / "objects" / ".left.1234.part").write_bytes(b"half a file")
    assert "1 replayed, 2 already done" in batch(archive, "--out", out, "--jobs", 1)
    assert contents(out) == whole

    (archive / "empty.pcap").write_bytes(demo)
    (archive / "a.pcap").write_bytes(b"spoilt")
    assert "1 replayed, 2 already done, 2 failed" in batch(archive, "--out", out, "--jobs", 1)
    assert query(out, "objects", "count(*)", "where capture like '%/a.pcap'") == [(0,)]


def test_a_change_is_noticed_whatever_the_files_date(tmp_path, demo):
    capture, out = tmp_path / "a.pcap", tmp_path / "out"
    capture.write_bytes(demo[: len(demo) // 4])
    os.utime(capture, (4e9, 4e9))  # from a machine whose clock was wrong
    batch(capture, "--out", out)
    assert "1 already done" in batch(capture, "--out", out)
    capture.write_bytes(demo)
    os.utime(capture, (1e9, 1e9))  # copying on Windows keeps the old date
    assert "1 replayed" in batch(capture, "--out", out)

    next(out.glob("captures/[0-9a-f]*.parquet")).write_bytes(b"")  # after a power cut
    assert "1 replayed" in batch(capture, "--out", out)


def test_an_archive_that_is_mended_is_no_longer_a_failure(archive, tmp_path):
    more, out = archive / "more.zip", tmp_path / "out"
    whole = more.read_bytes()
    more.write_bytes(whole[:1000])
    batch(more, "--out", out)
    assert list(errors_by_capture(out, archive)) == ["more.zip"]
    more.write_bytes(whole)
    batch(more, "--out", out, "--jobs", 1)
    assert set(errors_by_capture(out, archive)) == {"more.zip/inner/b.pcap", "more.zip/junk.pcap"}


def test_a_folder_that_cannot_be_listed_stops_nothing(archive, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("sub"):
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    *others, folder = acmotion.map_replays(lambda _: True, archive, jobs=1)
    assert [each.value for each in others] == [True, None, True, None]
    assert folder.error.startswith(f"{archive.as_posix()}/sub: ")


def test_a_refused_archive_is_closed(archive, monkeypatch):
    closed = []
    monkeypatch.setattr(limits, "MAX_MEMBERS", 1)
    monkeypatch.setattr(Zip, "__exit__", lambda self, *_: closed.append(self.kind))
    [refused] = acmotion.map_replays(repr, archive / "more.zip", jobs=1)
    assert "more members" in refused.error
    assert closed == ["zip"]


def test_a_full_disk_stops_the_run_and_the_next_one_finishes_it(archive, tmp_path, monkeypatch):
    def write_bytes(path, content, real=Path.write_bytes):
        real(path, content[:10] if path.parent.name == "findings" else content)
        if path.parent.name == "findings":
            raise OSError(errno.ENOSPC, "No space left on device")

    out, settings = tmp_path / "out", Settings(False, None, [])
    run_batch([archive / "a.pcap"], out, settings, jobs=1)
    before = contents(out)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "save_schemas", lambda *_: None)
        patch.setattr(Path, "write_bytes", write_bytes)
        with pytest.raises(OSError, match="No space"):
            run_batch([archive], out, settings, jobs=1)
    assert before.items() <= contents(out).items()
    totals = run_batch([archive], out, settings, jobs=1)
    assert (totals.replayed, totals.resumed) == (2, 1)


def test_a_result_that_cannot_be_sent_back_is_a_plain_error(archive):
    with pytest.raises(acmotion.AcmotionError, match="pickles"):
        list(acmotion.map_replays(lambda _: threading.Lock(), archive / "a.pcap", jobs=1))


def test_a_folder_with_traces_goes_on_getting_them(archive, tmp_path):
    out = tmp_path / "out"
    batch(archive / "a.pcap", "--out", out, "--traces")
    batch(archive, "--out", out, "--jobs", 1)
    assert query(out, "traces", "count(distinct capture)") == [(3,)]


def test_what_cannot_be_unpacked_is_reported_and_a_macs_litter_is_not(tmp_path, demo):
    (tmp_path / "a.pcap.xz").write_bytes(lzma.compress(demo))
    (tmp_path / "._a.pcap").write_bytes(bytes.fromhex("00051607 00020000"))
    with py7zr.SevenZipFile(tmp_path / "locked.7z", "w", password="secret") as locked:
        locked.writestr(demo, "a.pcap")
    packed, locked = acmotion.map_replays(repr, tmp_path, jobs=1)
    assert "unpack it first" in packed.error
    assert "needs a password" in locked.error


def test_other_settings_do_not_mix_in_one_folder(archive, tmp_path):
    batch(archive / "a.pcap", "--out", tmp_path / "out")
    done = run_cli("batch", archive, "--out", tmp_path / "out", "--dats", "proving-ground")
    assert done.returncode == 2
    assert "batch.json: this folder was made with no dats" in done.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_the_same_command_resumes_after_a_signal(tmp_path, demo, name):
    if sys.platform == "win32":
        pytest.skip("Windows cannot send these signals")
    folder, out = tmp_path / "many", tmp_path / "out"
    folder.mkdir()
    for number in range(60):
        (folder / f"{number}.pcap").write_bytes(demo[: len(demo) // 4])
    process = subprocess.Popen(
        [sys.executable, "-m", "acmotion", "batch", folder, "--out", out, "--jobs", "1"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and len(list(out.glob("captures/*.parquet"))) < 3:
        time.sleep(0.002)
    process.send_signal(getattr(signal, name))
    _, complaints = process.communicate(timeout=120)  # which also waits for the workers to go
    assert process.returncode == (130 if name == "SIGINT" else -9)
    assert b"Traceback" not in complaints

    assert " 0 already done" not in batch(folder, "--out", out)
    batch(folder, "--out", tmp_path / "clean")
    assert contents(out) == contents(tmp_path / "clean")


def test_a_members_name_never_decides_where_we_write(tmp_path, demo):
    folder = tmp_path / "deep" / "in"
    folder.mkdir(parents=True)
    names = ["../../escaped.pcap", f"{tmp_path.as_posix()}/absolute.pcap", "C:\\con.pcap"]
    with zipfile.ZipFile(folder / "odd.zip", "w") as odd:
        for name in names:
            odd.writestr(zipfile.ZipInfo(name), demo)
    with py7zr.SevenZipFile(folder / "odd.7z", "w") as odd:
        for number, name in enumerate([*names, names[0]]):
            odd.writestr(demo, str(number))
            odd.header.files_info.files[-1]["filename"] = name
    out = tmp_path / "deep" / "out"
    assert "7 replayed" in batch(folder, "--out", out, "--jobs", 1)
    written = {
        path for path in tmp_path.rglob("*") if path.is_file() and folder not in path.parents
    }
    assert {path.suffix for path in written - {out / ".lock"}} == {".parquet", ".json"}
    assert all(out in path.parents for path in written)


def test_archives_nest_and_a_damaged_one_is_recorded(tmp_path, demo):
    folder = tmp_path / "in"
    folder.mkdir()
    nested = gzip.compress(demo)
    for depth in range(1, 6):
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w") as layer:
            layer.writestr("x", nested)
        nested = packed.getvalue()
        if depth == 1:
            with py7zr.SevenZipFile(folder / "good.7z", "w") as seven:
                seven.writestr(nested, "inner.zip")
                seven.writestr(b"", "empty.pcap")
    (folder / "deep.zip").write_bytes(nested)
    (folder / "cut.zip").write_bytes(nested[:1000])
    seven = (folder / "good.7z").read_bytes()
    (folder / "cut.7z").write_bytes(seven[:1000])
    (folder / "spoilt.7z").write_bytes(seven[:500] + bytes(100) + seven[600:])
    with zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("zeros.pcap", bytes(100 << 20))

    batch(folder, "--out", tmp_path / "out", "--jobs", 1)
    errors = errors_by_capture(tmp_path / "out", folder)
    assert errors["good.7z/inner.zip/x"] is None
    assert "empty" in errors["good.7z/empty.pcap"]
    assert "nested past the limit" in errors["deep.zip/x/x/x/x"]
    assert "more than the limit" in errors["bomb.zip"]
    assert "it is cut off" in errors["cut.7z"]
    for name in ("cut.zip", "spoilt.7z/inner.zip"):
        assert "damaged" in errors[name]


def test_nothing_to_do_is_an_error(tmp_path):
    for path, cause in ((tmp_path / "absent", "no such file"), (tmp_path, "found no captures")):
        done = run_cli("batch", path, "--out", tmp_path / "out")
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_function_is_mapped_in_order_and_its_failures_are_results(archive):
    def name_of_player(replay):
        if replay.name.endswith("b.pcap"):
            raise KeyError("mine")
        return replay.player.name

    results = list(acmotion.map_replays(name_of_player, archive, jobs=2))
    assert [each.capture.removeprefix(f"{archive.as_posix()}/") for each in results] == [
        "a.pcap",
        "empty.pcap",
        "more.zip/inner/b.pcap",
        "more.zip/junk.pcap",
        "sub/no extension",
    ]
    assert [each.value for each in results] == ["Scout", None, None, None, "Scout"]
    assert "KeyError: 'mine'" in results[2].error


def test_a_worker_that_dies_stops_nothing(archive, tmp_path):
    marker = tmp_path / "died once"

    def fragile(replay):
        if replay.name.endswith("/a.pcap"):
            os._exit(1)
        if replay.name.endswith("b.pcap") and not marker.exists():
            marker.touch()
            os._exit(1)
        return len(replay.objects) > 0

    results = list(acmotion.map_replays(fragile, archive, jobs=2))
    assert "its worker died" in results[0].error
    assert [each.value for each in results] == [None, None, True, None, True]


def column_lists(out, table):
    return {tuple(pyarrow.parquet.read_schema(path).names) for path in (out / table).iterdir()}


@pytest.mark.parametrize(
    "name", ["batch-1", "batch-1-reports", "batch-1-profiles", "batch-1-start"]
)
def test_a_released_folder_still_resumes_and_keeps_its_rows(tmp_path, demo, name):
    released = DATA / "released" / name
    out = shutil.copytree(released, tmp_path / "out")
    (tmp_path / "new.pcap").write_bytes(demo)
    batch(tmp_path / "new.pcap", "--out", out, "--traces")
    for table in (path.name for path in released.iterdir() if path.is_dir()):
        old = pyarrow.parquet.read_table(released / table)
        (columns,) = column_lists(out, table)
        assert list(columns[: old.num_columns]) == old.schema.names
        kept = query(out, table, ", ".join(old.schema.names), "where capture not like '%new.pcap'")
        assert kept == query(released, table)
        assert len(query(out, table)) > old.num_rows
    for table in (path for path in out.iterdir() if path.is_dir()):
        first, *others = map(pyarrow.parquet.read_schema, table.iterdir())
        assert all(first.equals(other) for other in others)
    starts = query(out, "captures", "start_time, start_utc", "where error is null")
    assert len(starts) > 1
    assert all(text == f"{stamp:%Y-%m-%dT%H:%M:%SZ}" for text, stamp in starts)


def test_a_file_that_is_damaged_inside_is_named(tmp_path, demo):
    out = shutil.copytree(DATA / "released" / "batch-1", tmp_path / "out")
    damaged = next(path for path in (out / "objects").iterdir() if path.stem != "schema")
    content = damaged.read_bytes()
    damaged.write_bytes(content[:4] + bytes(196) + content[200:])
    (tmp_path / "new.pcap").write_bytes(demo)
    result = run_cli("batch", tmp_path / "new.pcap", "--out", out, "--traces")
    assert result.returncode == 2
    assert f"{damaged.name}: cannot be read" in result.stderr
    damaged.unlink()
    assert "1 replayed" in batch(tmp_path / "new.pcap", "--out", out, "--traces")


@pytest.mark.parametrize("lacks_a_table", [True, False])
def test_captures_of_an_earlier_release_are_named_and_then_redone(tmp_path, demo, lacks_a_table):
    captures = [tmp_path / "a.pcap", tmp_path / "b.pcap"]
    for capture in captures:
        capture.write_bytes(demo)
    out = tmp_path / "out"
    batch(*captures, "--out", out)
    fresh = contents(out)
    first_columns = pyarrow.parquet.read_schema(DATA / "released/batch-1/objects/schema.parquet")
    if lacks_a_table:
        shutil.rmtree(out / "reports")
    for path in (out / "objects").iterdir():
        table = pyarrow.parquet.read_table(path, columns=first_columns.names)
        pyarrow.parquet.write_table(table, path)

    assert "Outdated  1 capture" in batch(captures[0], "--out", out)
    assert len(column_lists(out, "objects")) == 1
    assert query(out, "objects", "count(scale)", "where capture like '%b.pcap'") == [(0,)]
    summary = batch(*captures, "--out", out)
    assert "1 replayed, 1 already done" in summary
    assert "Outdated" not in summary
    assert contents(out) == fresh


@pytest.fixture
def scheduler(tmp_path):
    """A real Dask scheduler and two worker processes, all on loopback."""
    distributed = pytest.importorskip("distributed")
    address_file = tmp_path / "scheduler.json"
    dask = [sys.executable, "-m", "dask"]
    shared = ["--host", "127.0.0.1", "--scheduler-file", address_file, "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", *shared, "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
        for command in ([*dask, "scheduler", "--port", "0", *shared], worker, worker)
    ]
    try:
        with distributed.Client(scheduler_file=str(address_file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(address_file.read_bytes())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_results(archive, tmp_path, scheduler):
    batch(archive, "--out", tmp_path / "here", "--traces")
    batch(archive, "--out", tmp_path / "there", "--traces", "--scheduler", scheduler)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")

    results = acmotion.map_replays(lambda _: os.getpid(), [archive] * 2, scheduler=scheduler)
    workers = {each.value for each in results} - {None}
    assert workers
    assert os.getpid() not in workers
