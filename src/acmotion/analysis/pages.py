"""A 3D page from a file, whichever kind it is."""

import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from acmotion.analysis.analysis import Analysis
from acmotion.capture.arguments import Ports, files_of
from acmotion.core.motion.rates import Abilities
from acmotion.core.traffic.pcap import is_capture
from acmotion.errors import InputError
from acmotion.gamedata.find import dats_or_proving_ground, find_game_data
from acmotion.playback.options import Progress, capture_options
from acmotion.support.file_kinds import MESSAGES, SCENARIO, SNIFFED_BYTES, what_it_is
from acmotion.support.files import StrPath, require_distinct, require_place_for
from acmotion.values.selecting import ObjectKey, Time, select
from acmotion.viewer.saved_page import SavedPage, check_page_name


def save_page(
    source: StrPath | Sequence[StrPath],
    out: StrPath,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    client: int | None = None,
    server_ports: Ports = None,
    models: bool = False,
) -> Path:
    """Write a capture or a scenario as one HTML file, and return its path.

    `objects`, `start` and `end` cut a clip. The page holds the models and land of your game files
    only with `models=True`.
    """
    paths = [Path(each) for each in files_of(source) if isinstance(each, str | os.PathLike)]
    if not paths:
        raise InputError(f"give the path of a capture or a scenario, not a {type(source).__name__}")
    check_out(source, out)
    page = record_page(
        paths,
        dats=dats,
        objects=objects,
        start=start,
        end=end,
        client=client,
        server_ports=server_ports,
        models=models,
    )
    for warning in [*page.warnings, *page.save(out)]:
        warnings.warn(warning, stacklevel=2)
    return Path(out)


def record_page(
    paths: list[Path],
    *,
    dats: StrPath | None,
    objects: ObjectKey | Iterable[ObjectKey] | None,
    start: Time | None,
    end: Time | None,
    client: int | None,
    server_ports: Ports,
    models: bool,
    progress: Progress | None = None,
) -> SavedPage:
    path, *others = paths
    if not others and _holds_route(path):
        if client or server_ports or objects or start or end:
            raise InputError(f"{path}: is a route, which is shown whole")
        return _route_page(path, dats, models)
    if not others and is_scenario(path):
        if client or server_ports:
            raise InputError(f"{path}: is a scenario, which has no clients or ports to choose")
        from acmotion.viewer.from_scenario import record_scenario  # A capture is spared this.

        selection = select(objects, start, end)
        return record_scenario(path, dats_or_proving_ground(dats), selection, models, progress)
    options = capture_options(
        dats=dats,
        objects=objects,
        start=start,
        end=end,
        client=client,
        server_ports=server_ports,
        progress=progress,
    )
    analysis = Analysis(paths, options)
    analysis.want_page(models)
    analysis.play()
    return analysis.page()


def _start_unless_capture(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once, or for a file that cannot be read."""
    start = b""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            start = file.read(SNIFFED_BYTES)
    return b"" if is_capture(start) else start


def _holds_route(path: Path) -> bool:
    if not (start := _start_unless_capture(path)):
        return False
    from acmotion.routes.nav_file import is_route  # A capture is spared this.

    return is_route(start)


def _route_page(path: Path, dats: StrPath | None, models: bool) -> SavedPage:
    """Unless files are named, a route that does not fit the proving ground is the real world's."""
    from acmotion.routes.route import read_route
    from acmotion.viewer.from_route import record_route

    route = read_route(path)
    try:
        return record_route(route, path.name, dats_or_proving_ground(dats), models, Abilities())
    except InputError as error:
        if dats is not None or not route.nodes:
            raise InputError(f"{path}: {error}") from None
    return record_route(route, path.name, find_game_data(), models, Abilities(), anywhere=True)


def check_out(source: StrPath | Sequence[StrPath], out: StrPath) -> None:
    require_distinct("is the file being viewed; give the page a name of its own", source, out)
    check_page_name(out)
    require_place_for(out)


def is_scenario(path: Path) -> bool:
    """Whether it begins as JSON does. The capture reader explains whatever else it may be."""
    if not _start_unless_capture(path):
        return False
    from acmotion.scenario.format.reading import open_text  # A capture is spared this.

    try:
        with open_text(path, SCENARIO) as file:
            start = file.read(SNIFFED_BYTES)
    except InputError:
        return False
    return start.lstrip().startswith(("{", "[")) and what_it_is(start.encode()) != MESSAGES
