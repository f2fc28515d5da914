import os

import pytest

from acmotion.errors import InputError
from acmotion.support.files import replacing


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "trace.csv"
    path.write_bytes(b"old")
    return path


def test_a_file_is_replaced_only_when_the_new_one_is_whole(target):
    with replacing(str(target)) as scratch:
        scratch.write_bytes(b"new")
        assert target.read_bytes() == b"old"
    assert target.read_bytes() == b"new"
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_behind(target, failure):
    with pytest.raises(failure), replacing(target) as scratch:
        scratch.write_bytes(b"ne")
        raise failure
    assert target.read_bytes() == b"old"
    assert list(target.parent.iterdir()) == [target]


def test_a_system_error_names_the_file_that_was_asked_for(target):
    with pytest.raises(FileNotFoundError) as caught, replacing(target) as scratch:
        scratch.read_bytes()
    assert caught.value.filename == str(target)


def test_a_folder_or_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="is a folder"), replacing(tmp_path):
        pass
    with pytest.raises(InputError, match="does not exist"), replacing(tmp_path / "no" / "a.csv"):
        pass


def test_a_dash_is_not_taken_for_a_files_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="standard output"), replacing("-"):
        pass


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with replacing(pipe) as scratch:
        assert scratch == pipe
    assert pipe.is_fifo()


def test_a_game_file_is_never_replaced(tmp_path):
    path = tmp_path / "Client_Portal.dat"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="one of the game's files"), replacing(path) as scratch:
        scratch.write_bytes(b"new")
    assert path.read_bytes() == b"old"
