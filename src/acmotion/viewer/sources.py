"""From a file, whichever kind it is, to footage."""

from collections.abc import Callable
from pathlib import Path

from acmotion.capture.arguments import Ports
from acmotion.core.replay.selection import Selection
from acmotion.errors import InputError
from acmotion.gamedata.find import dats_or_proving_ground, find_dats
from acmotion.playback.run import Session
from acmotion.scenario.format.reading import open_text
from acmotion.support.file_kinds import SCENARIO, SNIFFED_BYTES
from acmotion.support.files import StrPath, require_distinct
from acmotion.viewer.from_capture import record_capture
from acmotion.viewer.from_scenario import record_scenario
from acmotion.viewer.saved_page import SavedPage


def record_page(
    path: Path,
    selection: Selection,
    *,
    dats: StrPath | None = None,
    models: bool = False,
    client: int | None = None,
    server_ports: Ports = None,
    progress: Callable[[float], None] | None = None,
) -> SavedPage:
    if is_scenario(path):
        if client or server_ports:
            raise InputError(f"{path}: is a scenario, which has no clients or ports to choose")
        return record_scenario(path, dats_or_proving_ground(dats), selection, models, progress)
    content = find_dats(dats)
    session = Session(
        path,
        content=content,
        selection=selection,
        client=client,
        server_ports=server_ports,
        progress=progress,
    )
    return record_capture(session, content, models)


def check_out(source: StrPath, out: StrPath) -> None:
    require_distinct("is the file being viewed; give the page a name of its own", source, out)


def is_scenario(path: Path) -> bool:
    """Whether it begins as JSON does. The capture reader explains whatever else it may be."""
    if not path.is_file():
        return False  # a pipe can be read only once
    try:
        with open_text(path, SCENARIO) as file:
            return file.read(SNIFFED_BYTES).lstrip().startswith(("{", "["))
    except InputError:
        return False
