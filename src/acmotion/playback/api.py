"""`acmotion.replay`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from acmotion.capture.arguments import Ports, Source, capture_name, port_list
from acmotion.core.replay.selection import Selection
from acmotion.export.tables import open_table
from acmotion.gamedata.find import find_dats
from acmotion.playback.outputs import FixOutput, Output, TraceOutput
from acmotion.playback.result import Replay
from acmotion.playback.run import Session
from acmotion.playback.summary import summarise
from acmotion.support.files import StrPath, require_distinct
from acmotion.values.selecting import ObjectKey, Time, select


def replay(
    capture: Source,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    idle: bool = False,
    client: int | None = None,
    server_ports: Ports = None,
    out: StrPath | None = None,
    fixes: StrPath | None = None,
    progress: Callable[[float], None] | None = None,
) -> Replay:
    """Replay a capture, given as a path or an open binary file.

    `objects`, `start` and `end` narrow the result, and `idle` keeps the ticks on which an object
    does nothing. `out` and `fixes` name files for the traces and the predictions, which are then
    written in the same pass.
    """
    name = capture_name(capture)
    require_distinct(
        "the capture, the trace and the fixes each need their own file", capture, out, fixes
    )
    selection = select(objects, start, end)
    content = find_dats(dats)
    ports = port_list(server_ports)
    reopen = _reopener(capture)

    def begin(wanted: Selection, progress: Callable[[float], None] | None = None) -> Session:
        return Session(
            reopen(),
            content=content,
            selection=wanted,
            name=name,
            client=client,
            server_ports=ports,
            progress=progress,
        )

    session = begin(selection, progress)
    files: list[tuple[StrPath, Output]] = []
    if out is not None:
        files.append((out, TraceOutput(session, idle)))
    if fixes is not None:
        files.append((fixes, FixOutput(session)))
    _run_writing(session, files)
    return Replay(summarise(session), begin, selection, idle)


def _run_writing(session: Session, files: Sequence[tuple[StrPath, Output]]) -> None:
    """Run a session, streaming its outputs to files that appear only if it succeeds."""
    with ExitStack() as stack:
        tables = [(stack.enter_context(open_table(path, o.schema)), o) for path, o in files]
        for _ in session.turns([output.observer for _, output in files]):
            for table, output in tables:
                if output.is_full():
                    table.write(output.take())
        for table, output in tables:
            table.write(output.take())


def _reopener(capture: Source) -> Callable[[], Source]:
    """A result reads its capture again for each table, perhaps from another working folder."""
    if isinstance(capture, str | os.PathLike):
        path = Path(capture).absolute()
        return lambda: path
    data = capture.read()
    return lambda: BytesIO(data)
