"""From a file, whichever kind it is, to footage."""

from collections.abc import Callable
from pathlib import Path

from acmotion.capture.arguments import Ports
from acmotion.core.replay.selection import Selection
from acmotion.errors import InputError
from acmotion.playback.session import Session
from acmotion.scenario.reading import open_text
from acmotion.sources.dats import dats_or_proving_ground, find_dats
from acmotion.support.files import StrPath, require_distinct
from acmotion.support.mix_ups import SCENARIO, SNIFFED_BYTES
from acmotion.viewer.captures import film_capture
from acmotion.viewer.footage import Footage
from acmotion.viewer.scenarios import film_scenario


def film(
    path: Path,
    selection: Selection,
    *,
    dats: StrPath | None = None,
    models: bool = False,
    client: int | None = None,
    server_ports: Ports = None,
    progress: Callable[[float], None] | None = None,
) -> Footage:
    if is_scenario(path):
        if client or server_ports:
            raise InputError(f"{path}: is a scenario, which has no clients or ports to choose")
        return film_scenario(path, dats_or_proving_ground(dats), selection, models, progress)
    content = find_dats(dats)
    session = Session(
        path,
        content=content,
        selection=selection,
        client=client,
        server_ports=server_ports,
        progress=progress,
    )
    return film_capture(session, content, models)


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
