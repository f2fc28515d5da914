"""`acmotion watch`: a proxy that names glitches while someone plays."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import TYPE_CHECKING, Annotated

from typer import Option

from acmotion.cli import options
from acmotion.cli.terminal import prepare_streams, print_finding, reader_may_leave, tell, warn
from acmotion.live.conventions import HIGHEST_PORT, LOOPBACK
from acmotion.support.stops import handling_stops

if TYPE_CHECKING:
    from acmotion.analysis.watching import News
    from acmotion.findings.finding import Finding

PROXY_PORT = 9100


def run(
    server: Annotated[
        str, Option(metavar="HOST[:PORT]", help="The real server. Its port is 9000 unless given.")
    ],
    port: Annotated[
        int,
        Option(min=0, max=HIGHEST_PORT, help="Listen on this port and the next. 0 picks a pair."),
    ] = PROXY_PORT,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record a pcap here, with no password.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the 3D page here at the end.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print each finding as a line of JSON.")
    ] = False,
    explain: options.Explain = False,
    dats: options.Dats = None,
) -> None:
    """Stand between a client and a server, and print glitches as they happen, until Ctrl-C.

    Point the game, or a bot, at 127.0.0.1 and this port instead of at the server.
    """
    from acmotion.analysis.watching import carry, save_pages
    from acmotion.gamedata.find import find_game_data
    from acmotion.live.client.recording import Recording
    from acmotion.live.proxy import Proxy, server_address
    from acmotion.support.files import require_distinct, require_place_for
    from acmotion.support.side_process import SideProcess
    from acmotion.viewer.saved_page import check_page_name

    require_distinct("the page needs a file of its own", record, out)
    for path in filter(None, (record, out)):
        require_place_for(path)
    if out is not None:
        check_page_name(out)
    game_data = find_game_data(dats)
    address = server_address(server, port)
    with ExitStack() as stack:
        proxy = stack.enter_context(closing(Proxy(address, port)))
        pcap = record or (out and Path(stack.enter_context(TemporaryDirectory()), "watch.pcap"))
        recording = stack.enter_context(closing(Recording(pcap))) if pcap else None
        analysis = SideProcess(partial(_report, dats, as_json, explain))
        try:
            with _until_interrupted() as stop:
                here, there = f"{LOOPBACK}:{proxy.port}", f"{address[0]}:{address[1]}"
                _say(as_json, f"Connect to {here} to play on {there}. Ctrl-C stops.")
                duration = carry(proxy, recording, analysis, stop, warn)
        finally:
            analysis.finish()
        if pcap and duration is not None:
            pages = save_pages(pcap, duration, out, game_data, warn) if out else []
            for path in filter(None, (record, *pages)):
                tell(f"Wrote {path}")
        elif pcap:
            warn("nothing was recorded, so no file was written")


@contextmanager
def _until_interrupted() -> Iterator[Event]:
    """The first Ctrl-C ends the loop between two datagrams. A second one interrupts as usual."""
    stop = Event()
    with handling_stops(lambda *_: stop.set()):
        yield stop


def _say(as_json: bool, text: str) -> None:
    """With --json, standard output holds findings alone."""
    with reader_may_leave():
        tell(text, sys.stderr if as_json else sys.stdout)


def _report(dats: str | None, as_json: bool, explain: bool, news: "Iterator[News]") -> None:
    """This runs in the second process."""
    from acmotion.analysis.watcher import Listener, Watcher
    from acmotion.gamedata.find import find_game_data
    from acmotion.support.values import clock_text

    prepare_streams()
    clients: set[int] = set()

    def on_arrival(client: int, address: str) -> None:
        clients.add(client)
        _say(as_json, f"Client {client} has connected from {address}.")

    def on_finding(client: int, finding: "Finding") -> None:
        print_finding(finding, as_json, explain, client if as_json or len(clients) > 1 else None)

    def on_fault(client: int, fault: Exception) -> None:
        warn(f"the analysis of client {client} has failed, and its play goes on: {fault!r}")

    watcher = Watcher(find_game_data(dats), Listener(on_arrival, on_finding, on_fault))
    for item in news:
        if isinstance(item, float):
            watcher.advance_to(item)
        else:
            watcher.add(item)
    watcher.finish()
    if not watcher.visits:
        _say(as_json, "No client has played.")
    for visit in sorted(watcher.visits, key=lambda visit: visit.client):
        who = ", ".join(filter(None, [f"Client {visit.client}", visit.player]))
        when = f"{clock_text(visit.start)} to {clock_text(visit.end)}"
        for line in "", f"{who}, {when}", *visit.verdict:
            _say(as_json, line)
