"""`acmotion.map_replays`."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from acmotion.analysis.api import replay_with
from acmotion.analysis.result import Replay
from acmotion.batch.discovery import Found, Search
from acmotion.batch.dispatch import dispatch, in_order
from acmotion.batch.listing import Listing
from acmotion.batch.pools import open_pool
from acmotion.capture.arguments import Ports, port_list
from acmotion.gamedata.find import NONE, find_dats
from acmotion.playback.options import capture_options
from acmotion.support.files import StrPath

Value = TypeVar("Value")


@dataclass(frozen=True)
class Mapped(Generic[Value]):
    """What a function made of one capture: a `value`, or else the `error` that prevented one."""

    capture: str
    value: Value | None
    error: str | None


def map_replays(
    function: Callable[[Replay], Value],
    paths: StrPath | Iterable[StrPath],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    dats: StrPath | None = None,
    server_ports: Ports = None,
) -> Iterator[Mapped[Value]]:
    """Call `function` on the replay of every capture in some files, folders and archives.

    It runs in `jobs` processes (one for each core by default) or on the Dask cluster at
    `scheduler`. Results come in the same order either way, and a failure stops nothing.
    """
    if find_dats(dats) is None:  # A wrong folder is one error now, not one for each capture.
        dats = NONE
    files = Listing([paths] if isinstance(paths, str | os.PathLike) else paths).files()
    task = partial(_apply, function, dats, port_list(server_ports))
    return _results(task, files, jobs, scheduler)


def _results(
    task: Callable[[Path, str], Value],
    files: list[tuple[Found, bool]],
    jobs: int | None,
    scheduler: str | None,
) -> Iterator[Mapped[Value]]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Search(Path(scratch)).captures(files)) as captures,
        open_pool(jobs, scheduler) as pool,
    ):
        for done in in_order(dispatch(lambda _: task, captures, pool)):
            yield Mapped(done.found.name, done.value, done.error)


def _apply(
    function: Callable[[Replay], Value],
    dats: StrPath | None,
    server_ports: list[int],
    file: Path,
    name: str,
) -> Value:
    options = capture_options(dats=dats, server_ports=server_ports, name=name)
    return function(replay_with(file, options))
