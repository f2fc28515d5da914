"""Diagnosing the clients of a proxy as they play. It knows no socket or clock.

The datagrams go through the capture reader's own parser, so times, packets and clients are numbered
as they are in the recording.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from acmotion.capture.writer import PcapWriter
from acmotion.core.replay.timeline import MAX_SILENCE_S
from acmotion.core.traffic.pcap import PcapParser
from acmotion.core.traffic.tally import Tally
from acmotion.core.traffic.traffic import EVERY_CLIENT, Record, Traffic
from acmotion.core.transport.datagram import DISCONNECT
from acmotion.core.transport.reassembly import MEMORY_S
from acmotion.findings.diagnosis import Diagnosis
from acmotion.findings.finding import Finding
from acmotion.findings.text import verdict_lines
from acmotion.gamedata.find import game_data_for_capture
from acmotion.gamedata.game_data import GameData
from acmotion.live.proxy import Passage
from acmotion.playback.run import Run

TIDY_INTERVAL_S = 60.0
QUIET_S = 4.0  # Each end acknowledges every 2 s. After this long, a client's world stands still.


@dataclass(frozen=True)
class Visit:
    """One client's stay, once it is over."""

    client: int
    player: str
    start: float
    end: float
    verdict: list[str]


@dataclass(frozen=True)
class Listener:
    on_arrival: Callable[[int, str], None]  # the client's number and address
    on_finding: Callable[[int, Finding], None]
    on_fault: Callable[[int, Exception], None]


class Session:
    def __init__(self, number: int, address: str, game_data: GameData, start: float) -> None:
        self.address = address
        self.start = start
        self.run = Run(f"client {number}", game_data)
        self.diagnosis = self.run.add(Diagnosis(self.run.replayer.client, self.run.selection))
        self.has_failed = False
        self._next_tidy = start

    def advance_to(self, time: float) -> None:
        replayer = self.run.replayer
        replayer.advance_to(time + replayer.timeline.offset)
        if time >= self._next_tidy:
            self._next_tidy = time + TIDY_INTERVAL_S
            replayer.forget_gone(MEMORY_S)


class Watcher:
    def __init__(self, game_data: GameData, listener: Listener) -> None:
        self.visits: list[Visit] = []
        self._game_data = game_data
        self._listener = listener
        self._traffic = Traffic(Tally(), EVERY_CLIENT, [])
        self._parser = PcapParser(self._traffic)
        self._written = BytesIO()
        self._writer = PcapWriter(self._written)
        self._sessions: dict[int, Session] = {}
        self._last_heard: dict[str, float] = {}  # The key is a client's address.

    def add(self, passage: Passage) -> None:
        self._writer.write(passage.time, *passage.ends, passage.payload)
        records = self._parser.feed(self._written.getvalue())
        self._written.seek(0)
        self._written.truncate()
        address = f"{passage.client[0]}:{passage.client[1]}"
        if int.from_bytes(passage.payload[4:8], "little") & DISCONNECT:
            self._last_heard.pop(address, None)
        elif not passage.from_server:
            self._last_heard[address] = self._elapsed(passage.time)
        if records and address in self._last_heard:
            self._play(records, address)

    def advance_to(self, unix_time: float) -> None:
        """Let time pass, and hand over the findings that have settled."""
        now = self._elapsed(unix_time)
        for address, heard in list(self._last_heard.items()):
            if now - heard > MAX_SILENCE_S:
                del self._last_heard[address]
        for number, session in list(self._sessions.items()):
            if session.address not in self._last_heard:
                self._end(number)
            elif not session.has_failed:
                with self._guarding(number):
                    time = min(now, self._last_heard[session.address] + QUIET_S)
                    session.advance_to(time)
                    self._hand_over(number, session)

    def finish(self) -> None:
        for number in list(self._sessions):
            self._end(number)

    def _elapsed(self, unix_time: float) -> float:
        return unix_time - self._traffic.tally.start_microseconds / 1e6

    def _play(self, records: list[Record], address: str) -> None:
        number = records[0].client
        if number not in self._sessions:
            data = game_data_for_capture(self._game_data, records)
            self._sessions[number] = Session(number, address, data, records[0].time)
            self._listener.on_arrival(number, address)
        session = self._sessions[number]
        if not session.has_failed:
            with self._guarding(number):
                for _ in session.run.play(records):
                    pass

    def _hand_over(self, number: int, session: Session) -> None:
        for finding in session.diagnosis.take_settled():
            self._listener.on_finding(number, finding)

    def _end(self, number: int) -> None:
        session = self._sessions[number]
        replayer = session.run.replayer
        verdict = ["Its analysis failed."]
        if not session.has_failed:
            with self._guarding(number):
                session.run.finish()
                self._hand_over(number, session)
                verdict = verdict_lines(session.diagnosis.findings(), session.diagnosis.coverage())
        player = replayer.table.player.name if replayer.table.player else ""
        self.visits.append(Visit(number, player, session.start, replayer.timeline.now, verdict))
        del self._sessions[number]

    @contextmanager
    def _guarding(self, number: int) -> Iterator[None]:
        """One client's fault, of whatever kind, must not cost the others their findings."""
        try:
            yield
        except Exception as fault:
            self._sessions[number].has_failed = True
            self._listener.on_fault(number, fault)
