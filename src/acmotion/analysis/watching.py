"""The loop of `acmotion watch`: forward first, then record, then tell the analysis."""

from collections.abc import Callable
from pathlib import Path
from threading import Event

from acmotion.analysis.analysis import Analysis
from acmotion.errors import InputError
from acmotion.gamedata.game_data import GameData
from acmotion.live.client.recording import Recording
from acmotion.live.proxy import MAX_CLIENTS, Passage, Proxy
from acmotion.playback.options import CaptureOptions
from acmotion.support.side_process import SideProcess
from acmotion.support.values import clock_text
from acmotion.values.selecting import select

TICK_S = 0.1  # The analysis is told the time this often.
UNANSWERED_S = 5.0  # By then a client has sent its login three times.
PAGE_S = 3600.0  # A page has room for an hour of about 60 moving objects.

News = Passage | float  # A number is the time.
Warn = Callable[[str], None]


def carry(
    proxy: Proxy, recording: Recording | None, analysis: SideProcess[News], stop: Event, warn: Warn
) -> float | None:
    """Run until `stop` is set. Return the seconds from the first datagram to the last, if any."""
    warned: set[str] = set()
    is_analysed = True
    next_tick = 0.0
    first = last = 0.0
    is_answered = False

    def warn_once(text: str) -> None:
        if text not in warned:
            warned.add(text)
            warn(text)

    while not stop.is_set():
        passages = proxy.forward(TICK_S)
        if passages and recording is not None:
            if not first:  # An earlier file stays until there is something to put in its place.
                recording.keep()
            for passage in passages:
                recording.writer.write(passage.time, *passage.ends, passage.payload)
            recording.save()
            if recording.failure is not None:
                warn_once(f"{recording.failure}, and play goes on")
        for passage in passages:
            first, last = first or passage.time, passage.time
            is_answered = is_answered or passage.from_server
        news: list[News] = [*passages]
        if (now := proxy.now()) >= next_tick:
            news.append(now)
            next_tick = now + TICK_S
        if is_analysed and not all(map(analysis.send, news)):
            is_analysed = False
            analysis.kill()
            warn("the analysis has failed or fallen too far behind; play goes on without it")
        if first and not is_answered and now - first > UNANSWERED_S:
            warn_once(f"the server at {proxy.server[0]}:{proxy.server[1]} has not answered")
        if proxy.refused:
            warn_once(f"a client was not served: there is room for {MAX_CLIENTS} at most")
    return last - first if first else None


def save_pages(
    pcap: Path, duration: float, out: Path, game_data: GameData, warn: Warn
) -> list[Path]:
    """A page for each client that saw anything. A later client's is named as `page-2.html`.

    They are made from the recording, so that a long watch holds nothing in memory for them.
    """
    start = max(0.0, duration - PAGE_S)
    if start:
        warn(f"a page holds only the last hour, from {clock_text(start)}")
    written: list[Path] = []
    warnings: list[str] = []
    client, clients = 1, 1
    while client <= clients:
        path = out.with_stem(f"{out.stem}-{client}") if written else out
        options = CaptureOptions(game_data, select(start=start), client, name=f"client {client}")
        analysis = Analysis(pcap, options)
        analysis.want_page(with_models=False)
        try:
            analysis.play()
            warnings += analysis.page().save(path)
            written.append(path)
        except InputError as error:
            warnings.append(str(error))
        client, clients = client + 1, max(clients, analysis.reader.clients)
    for warning in dict.fromkeys(warnings):
        warn(warning)
    return written
