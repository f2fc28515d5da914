import shutil

import pytest

from acmotion.errors import InputError
from acmotion.gamedata import find
from acmotion.gamedata.find import dats_or_proving_ground, find_dats, proving_ground


@pytest.fixture(autouse=True)
def no_usual_folders(monkeypatch):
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
