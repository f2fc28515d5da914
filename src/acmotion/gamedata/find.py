"""Finding DAT files: the user's own, or the proving ground that comes with the package."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from acmotion.core.messages.login import SANDBOX_NAME, ServerName
from acmotion.core.messages.message import Message
from acmotion.core.traffic.traffic import Record
from acmotion.errors import GameFilesWarning, InputError
from acmotion.gamedata.dat.container import UnopenableError, close_all
from acmotion.gamedata.game_data import GameData, GameFiles
from acmotion.support.files import StrPath

PROVING_GROUND = "proving-ground"
NONE = "none"
ENVIRONMENT_VARIABLE = "ACMOTION_DATS"
USUAL_FOLDERS = (Path(r"C:\Turbine\Asheron's Call"), Path(r"C:\ACE\Dats"))
PORTAL_NAME = "client_portal.dat"
CELL_NAME = "client_cell_1.dat"
OLD_PORTAL_NAME = "portal.dat"
OPEN_FOLDERS = 8


@lru_cache(1)
def proving_ground() -> GameFiles:
    """The small invented world. It reuses real ids, so it is wrong for any real capture."""
    folder = Path(__file__).parent.parent / "data" / "proving_ground"
    files = _read(folder / PORTAL_NAME, folder / CELL_NAME)
    return replace(files, name="the proving ground", is_proving_ground=True)


def find_game_data(dats: StrPath | None = None) -> GameData:
    """The files that `find_dats` finds, or else the nominal tables."""
    files = find_dats(dats)
    return GameData(None) if files is None else replace(files, was_found=dats is None)


def find_dats(dats: StrPath | None = None) -> GameFiles | None:
    """For captures and real servers: `dats`, else the environment, else the usual folders."""
    if dats is not None:
        return _named(dats)
    if named := os.getenv(ENVIRONMENT_VARIABLE, "").strip():
        try:
            return _named(named)
        except UnopenableError as error:
            _pass_over(error)
        except InputError as error:
            raise InputError(f"{error} (from {ENVIRONMENT_VARIABLE})") from None
    for folder in USUAL_FOLDERS:
        if _child(folder, PORTAL_NAME) and _child(folder, CELL_NAME):
            try:
                return _named(folder)
            except InputError as error:
                _pass_over(error)
    return None


def close_game_files() -> None:
    """Let go of every game file that this process has open, so that the game can start.

    Whatever needs another record afterwards opens its files again.
    """
    _open.cache_clear()
    close_all()


def names_the_sandbox(message: Message) -> bool:
    return isinstance(message, ServerName) and message.name == SANDBOX_NAME


def game_data_for_capture(data: GameData, first_records: Iterable[Record]) -> GameData:
    """The sandbox's land has the game's ids, so files that were only found are wrong for it."""
    is_wrong = data.was_found and any(names_the_sandbox(each.message) for each in first_records)
    return GameData(None) if is_wrong else data


def game_data_for_server(server_name: str, named: GameData | None = None) -> GameData:
    """For a client. Unless it was given files, the name tells it that this is the sandbox."""
    if server_name == SANDBOX_NAME and (named is None or named.files is None):
        return proving_ground()
    return named or find_game_data()


def dats_or_proving_ground(dats: StrPath | None = None) -> GameFiles:
    """For scenarios, the demo and the sandbox, which use the user's files only when told to."""
    return (None if dats is None else _named(dats)) or proving_ground()


def _pass_over(error: InputError) -> None:
    warnings.warn(f"{error}. Going on without that folder.", GameFilesWarning, stacklevel=2)


def _named(dats: StrPath) -> GameFiles | None:
    # Quotes survive `set X="..."`, and a closing one survives "C:\folder\" on a command line.
    text = os.fspath(dats).strip().strip('"')
    if text.casefold() == NONE:
        return None
    if text.casefold() == PROVING_GROUND:
        return proving_ground()
    path = _existing(Path(os.path.expanduser(text)))  # noqa: PTH111 (Path's can raise)
    if path is None:
        raise InputError(
            f"{text}: no such folder; give the one that holds {PORTAL_NAME} and {CELL_NAME}, "
            f"or the word {PROVING_GROUND} or {NONE}"
        )
    folder = (path if path.is_dir() else path.parent).resolve()
    portal, cell = _game_file(folder, PORTAL_NAME), _game_file(folder, CELL_NAME)
    return _open(portal, cell, _stamp(portal), _stamp(cell))


@lru_cache(OPEN_FOLDERS)
def _open(portal: Path, cell: Path, *stamps: tuple[int, int]) -> GameFiles:
    """Share one instance for each folder, until a file in it changes."""
    return _read(portal, cell)


def _read(portal: Path, cell: Path) -> GameFiles:
    from acmotion.gamedata.dat.content import DatContent  # A job without files is spared this.

    return GameFiles(DatContent(portal, cell), str(portal.parent))


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _game_file(folder: Path, name: str) -> Path:
    found = _child(folder, name)
    if found is not None and found.is_file():
        return found
    if _child(folder, OLD_PORTAL_NAME):
        raise InputError(
            f"{folder}: holds game files from before mid-2005; acmotion reads only the later "
            f"{PORTAL_NAME} and {CELL_NAME}"
        )
    raise InputError(f"{folder}: has no {name}")


def _existing(path: Path) -> Path | None:
    """Return the path as the file system spells it, whatever letter case it was typed in."""
    if path.exists():
        return path
    parent = _existing(path.parent) if path.parent != path else None
    return None if parent is None else _child(parent, path.name)


def _child(folder: Path, name: str) -> Path | None:
    try:
        children = sorted(folder.iterdir(), key=lambda child: (child.name != name, child.name))
    except OSError:
        return None
    return next((child for child in children if child.name.casefold() == name.casefold()), None)
