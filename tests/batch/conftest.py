import zipfile
from importlib.resources import files

import pytest

DEMO = files("acmotion").joinpath("data/demo.pcap").read_bytes()


@pytest.fixture
def demo():
    return DEMO


@pytest.fixture
def archive(tmp_path):
    """A folder with three good captures, two bad ones, and things that are not captures."""
    folder = tmp_path / "archive"
    (folder / "sub").mkdir(parents=True)
    (folder / "a.pcap").write_bytes(DEMO)
    (folder / "sub" / "no extension").write_bytes(DEMO[: len(DEMO) // 2])
    (folder / "empty.pcap").touch()
    (folder / "notes.txt").write_text("not a capture")
    with zipfile.ZipFile(folder / "more.zip", "w", zipfile.ZIP_DEFLATED) as more:
        more.writestr("inner/b.pcap", DEMO)
        more.writestr("inner/b_desc.txt", "a player's note")
        more.writestr("junk.pcap", "junk")
    return folder
