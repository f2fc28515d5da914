import shutil
from pathlib import Path

import pytest

import acmotion
from acmotion.errors import GameFilesWarning, InputError
from acmotion.gamedata import find
from acmotion.gamedata.find import dats_or_proving_ground, find_dats, proving_ground
from tests.kit import captures
from tests.kit.dat_files import content_of, proving_records
from tests.kit.paths import DEMO


@pytest.fixture(autouse=True)
def no_usual_folders(monkeypatch):
    monkeypatch.delenv("ACMOTION_DATS")
    monkeypatch.setattr(find, "USUAL_FOLDERS", ())


def copy_to(folder, spell=str):
    folder.mkdir()
    for file in proving_ground().files.folder.glob("*.dat"):
        shutil.copy(file, folder / spell(file.name))
    return folder.resolve()


def test_the_order_of_the_search(tmp_path, monkeypatch):
    named, environment, usual = (copy_to(tmp_path / name) for name in "abc")
    assert find_dats() is None
    monkeypatch.setattr(find, "USUAL_FOLDERS", (tmp_path / "absent", tmp_path, usual))
    assert find_dats().files.folder == usual
    monkeypatch.setenv("ACMOTION_DATS", f'"{environment}"')
    assert find_dats().files.folder == environment
    assert find_dats(named).files.folder == named


def test_scenarios_use_the_users_files_only_when_told_to(tmp_path, monkeypatch):
    folder = copy_to(tmp_path / "mine")
    monkeypatch.setenv("ACMOTION_DATS", str(folder))
    assert dats_or_proving_ground() is proving_ground() is find_dats("Proving-Ground")
    assert dats_or_proving_ground(folder).files.folder == folder


def test_any_letter_case_and_either_file_give_the_same_instance(tmp_path):
    folder = copy_to(tmp_path / "Asheron's Çall", str.upper)
    spellings = [folder / "client_portal.dat", folder / "CLIENT_CELL_1.DAT", str(folder).swapcase()]
    assert all(find_dats(spelling) is find_dats(folder) for spelling in spellings)


def test_errors_say_what_is_missing(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="absent: no such folder"):
        find_dats(tmp_path / "absent")
    (tmp_path / "client_portal.dat").touch()
    monkeypatch.setenv("ACMOTION_DATS", str(tmp_path))
    with pytest.raises(InputError, match=r"has no client_cell_1\.dat \(from ACMOTION_DATS\)"):
        find_dats()
    (tmp_path / "portal.dat").touch()
    with pytest.raises(InputError, match="before mid-2005"):
        find_dats()


def lock(folder, monkeypatch):
    """Refuse to open a folder's files, as Windows does while the game has them."""
    really_open = Path.open

    def open_unless_locked(path, *arguments, **options):
        if path.parent == folder:
            raise PermissionError(13, "Permission denied", str(path))
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)


def test_a_folder_that_the_game_holds_is_passed_over(tmp_path, monkeypatch):
    held, copy = copy_to(tmp_path / "held"), copy_to(tmp_path / "copy")
    capture = captures.saved(tmp_path, captures.outing())
    lock(held, monkeypatch)
    monkeypatch.setattr(find, "USUAL_FOLDERS", (held, copy))
    with pytest.warns(GameFilesWarning, match="held.*Permission denied.*copy its"):
        assert find_dats().files.folder == copy
    monkeypatch.setattr(find, "USUAL_FOLDERS", ())
    monkeypatch.setenv("ACMOTION_DATS", str(held))
    with pytest.warns(GameFilesWarning):
        assert acmotion.replay(capture).summary["motion"] == "nominal"
    with pytest.raises(InputError, match="copy its"):
        acmotion.replay(capture, dats=held)


def test_none_is_as_if_there_were_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(find, "USUAL_FOLDERS", (copy_to(tmp_path / "mine"),))
    capture = captures.saved(tmp_path, captures.outing())
    assert acmotion.replay(capture).summary["motion"] == "dats"
    assert acmotion.replay(capture, dats="None").summary["motion"] == "nominal"
    assert dats_or_proving_ground("none") is proving_ground()
    monkeypatch.setenv("ACMOTION_DATS", "none")
    assert find_dats() is None


def test_found_files_are_not_applied_to_a_recording_of_the_sandbox(tmp_path, monkeypatch):
    def ends_of(engine):
        for message in acmotion.read_messages(DEMO):
            engine.feed(message)
        return [str(each.position) for each in engine.objects]

    findings, ends = acmotion.diagnose(DEMO), ends_of(acmotion.Engine())
    blocks = proving_records(find.CELL_NAME).items()
    sunken = {id: data[:170] + bytes(82) for id, data in blocks if id & 0xF000FFFF == 0xA000FFFF}
    content_of(tmp_path, cell=sunken)
    monkeypatch.setattr(find, "USUAL_FOLDERS", (tmp_path,))
    assert acmotion.diagnose(DEMO) == findings != acmotion.diagnose(DEMO, dats=tmp_path)
    assert ends_of(acmotion.Engine()) == ends != ends_of(acmotion.Engine(tmp_path))


def test_closing_lets_go_of_the_files_until_they_are_needed_again(tmp_path):
    maps = Path("/proc/self/maps")
    if not maps.exists():
        pytest.skip("only Linux lists what a process has mapped")
    folder = copy_to(tmp_path / "mine")
    world = acmotion.World(folder)
    assert str(folder) in maps.read_text()
    acmotion.close_game_files()
    assert str(folder) not in maps.read_text()
    assert world.spawn().position.origin[2] == pytest.approx(100, abs=0.01)
