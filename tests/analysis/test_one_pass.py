import os

import pytest

import acmotion
from acmotion.capture.reader import CaptureReader
from tests.kit.captures import PLAYER, capture_of, outing, position, saved
from tests.kit.positions import at


def rubber_band(y):
    return [*outing(), (6, *position(PLAYER, 1, at(y=y), force_position_seq=1))]


@pytest.fixture
def capture(tmp_path):
    return saved(tmp_path, rubber_band(104.2))


def test_one_pass_gives_what_separate_passes_give(capture, tmp_path, monkeypatch):
    apart = acmotion.replay(capture)
    apart.write(tmp_path / "trace.csv")
    apart.fixes.write(tmp_path / "fixes.csv")
    acmotion.save_page(capture, tmp_path / "page.html")
    findings = acmotion.diagnose(capture)
    assert apart.findings == findings != []

    passes, batches = [], CaptureReader.batches
    monkeypatch.setattr(CaptureReader, "batches", lambda it: (passes.append(it), batches(it))[1])
    folder = tmp_path / "together"
    folder.mkdir()
    together = acmotion.replay(
        capture, out=folder / "trace.csv", fixes=folder / "fixes.csv", page=folder / "page.html"
    )
    assert (together.summary, together.findings) == (apart.summary, findings)
    assert len(passes) == 1
    for name in ("trace.csv", "fixes.csv", "page.html"):
        assert (folder / name).read_bytes() == (tmp_path / name).read_bytes()


def test_a_result_refuses_a_capture_that_has_changed(capture):
    result, status = acmotion.replay(capture), capture.stat()
    capture.write_bytes(capture_of(rubber_band(101.2)))
    os.utime(capture, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert capture.stat().st_size == status.st_size
    for use in (lambda: list(result.traces), lambda: list(result.fixes), lambda: result.findings):
        with pytest.raises(acmotion.InputError, match=r"capture\.pcap: has changed"):
            use()


def test_a_capture_that_was_only_saved_again_still_serves(capture):
    result = acmotion.replay(capture)
    capture.write_bytes(capture.read_bytes())
    assert len(result.findings) == 1


def test_the_page_may_not_replace_the_capture(capture):
    with pytest.raises(acmotion.InputError, match="a file of its own"):
        acmotion.replay(capture, page=capture)
