"""Reading a capture's messages as a stream, in bounded memory."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from operator import truediv
from typing import TYPE_CHECKING, Any

from acmotion.capture.arguments import (
    ClientChoice,
    File,
    Ports,
    Source,
    capture_name,
    files_of,
    is_standard_input,
    port_list,
    standard_input,
)
from acmotion.capture.errors import (
    BrokenArchiveError,
    CaptureError,
    EmptyCaptureError,
    NoTrafficError,
)
from acmotion.capture.notices import Notice, notice_of, notices_of, unread_text
from acmotion.capture.parts import in_order, open_file
from acmotion.capture.unpacker import Member, Unpacker
from acmotion.core.messages.message import C2S, GAME_ACTION, GAME_EVENT, S2C
from acmotion.core.traffic import tally as kinds
from acmotion.core.traffic.pcap import PcapParser, is_capture
from acmotion.core.traffic.tally import Tally
from acmotion.core.traffic.traffic import EVERY_CLIENT, Record, Traffic
from acmotion.errors import InputError

if TYPE_CHECKING:
    from acmotion.capture.text.parser import TextParser

CLIENTS_LISTED = 5


class CaptureReader:
    """Iterate over it for the records; `counts` and `warnings` are complete after that.

    Clients are numbered from 1 by their first message, and on through the captures of an archive.
    """

    def __init__(
        self,
        source: Source,
        *,
        name: str | None = None,
        client: ClientChoice = None,
        server_ports: Ports = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        if client not in (None, "all") and not (isinstance(client, int) and client >= 1):
            raise InputError(f"client must be a number from 1, or 'all', not {client!r}")
        self._server_ports = port_list(server_ports)
        self.name = name or capture_name(source)
        self.clients = 0
        self.is_text = False  # It is the lines of `decode`. The first batch tells.
        self.is_stopped = False  # It was told to stop, so its counts are of only a part.
        self._source = source
        self._is_chosen = client is not None
        self._wanted = EVERY_CLIENT if client == "all" else client or 1
        self._progress = progress
        self._tally = Tally()
        self._wants_more = True
        self._latest = 0  # The latest chunk began with this packet.
        self._begun: Iterator[list[Record]] | None = None

    def __iter__(self) -> Iterator[Record]:
        for batch in self.batches():
            yield from batch

    def peek(self) -> list[Record]:
        """The first records. The next call of `batches` still begins with them."""
        batches = self.batches()
        first = next(filter(None, batches), [])
        self._begun = chain([first], batches)
        return first

    def batches(self) -> Iterator[list[Record]]:
        """The same records, a hundred or so at a time."""
        begun, self._begun = self._begun, None
        yield from begun or self._from_the_start()

    def stop(self) -> None:
        """Read no more. What has been read already still comes."""
        self._wants_more = False

    def _from_the_start(self) -> Iterator[list[Record]]:
        self.is_stopped, self._wants_more = False, True
        self.clients = 0
        self._tally = Tally()
        files = files_of(self._source)
        yield from self._read_file(files[0]) if len(files) == 1 else self._read_parts(files)
        self._require_traffic()
        if self._progress:
            self._progress(1.0)

    def _read_file(self, file: File) -> Iterator[list[Record]]:
        """Each capture in an archive has clients of its own."""
        with self._unpacked(file, self.name) as (unpacker, members):
            for member in members:
                if self._wanted != EVERY_CLIENT:
                    self._tally = Tally()  # The captures before this one were not wanted.
                traffic = self._new_traffic()
                yield from self._read(member, traffic, unpacker.fraction_read)
                self._finish(traffic)
                if self.is_stopped:
                    break
                if 0 < self._wanted <= self.clients:
                    self._warn_of_more(member, members)
                    break

    def _read_parts(self, files: list[File]) -> Iterator[list[Record]]:
        """Several files are one stream of packets."""
        paths, empty = in_order([each for each in files if isinstance(each, str | os.PathLike)])
        traffic = self._new_traffic()
        for done, file in enumerate(paths):
            with self._unpacked(file, capture_name(file)) as (_, members):
                for member in members:
                    yield from self._read(member, traffic, partial(truediv, done, len(paths)), True)
                    if self.is_stopped:
                        break
            if self.is_stopped:
                break
        self._finish(traffic)
        for file in empty:
            self._tally.warn(kinds.EMPTY_PART, capture_name(file))

    @property
    def tally(self) -> Tally:
        return self._tally

    @property
    def start_time(self) -> float:
        """Unix time of the first packet, from which every record's time is counted."""
        return self._tally.start_microseconds / 1e6

    @property
    def duration(self) -> float:
        return self._tally.duration_microseconds / 1e6

    @property
    def warnings(self) -> list[Notice]:
        return notices_of(self._tally)

    @property
    def counts(self) -> dict[str, Any]:
        """`rows` and `types` are of the chosen client, and the rest of the whole capture."""
        tally = self._tally
        return {
            "start_time": self.start_time,
            "duration": self.duration,
            "datagrams": tally.datagrams_c2s + tally.datagrams_s2c,
            "datagrams_c2s": tally.datagrams_c2s,
            "datagrams_s2c": tally.datagrams_s2c,
            "retransmitted_datagrams": tally.retransmitted_datagrams,
            "fragments": tally.fragments,
            "duplicate_fragments": tally.duplicate_fragments,
            "messages": tally.messages,
            "multi_fragment_messages": tally.multi_fragment_messages,
            "incomplete_messages": tally.incomplete_messages,
            "rows": sum(tally.types.values()),
            "types": dict(sorted(tally.types.items())),
            "opcodes": {C2S: _named(tally.opcodes_c2s), S2C: _named(tally.opcodes_s2c)},
        }

    @contextmanager
    def _unpacked(self, file: File, name: str) -> Iterator[tuple[Unpacker, Iterator[Member]]]:
        with ExitStack() as stack:
            if is_standard_input(file):
                file = standard_input()
            elif isinstance(file, str | os.PathLike):
                file = stack.enter_context(open_file(file, name))
            unpacker = Unpacker(file, name)
            yield unpacker, stack.enter_context(closing(unpacker.captures()))
            for error in unpacker.skipped:
                self._tally.warn(kinds.UNREADABLE_MEMBER, str(error))

    def _new_traffic(self) -> Traffic:
        return Traffic(self._tally, self._wanted, self._server_ports, self.clients)

    def _read(
        self, member: Member, traffic: Traffic, fraction: Callable[[], float], is_part: bool = False
    ) -> Iterator[list[Record]]:
        parser = self._parser_for(member, traffic, is_part and self._tally.packets > 0)
        where = [f"in {member.name}"] if is_part else []
        try:
            for chunk in member.chunks:
                if not self._wants_more:
                    self.is_stopped = True
                    return
                self._latest = self._tally.packets
                yield parser.feed(chunk)
                if parser.stopped:
                    break
                if self._progress:
                    self._progress(fraction())
        except BrokenArchiveError as error:
            kind = kinds.CUT_OFF if error.cut_off else kinds.DAMAGED_FILE
            self._tally.warn(kind, " ".join([error.reason, *where]))
        else:
            if isinstance(parser, PcapParser) and parser.is_cut_off():
                self._tally.warn(kinds.CUT_OFF, "".join(where))
        if not isinstance(parser, PcapParser):
            parser.finish()
            yield traffic.take_records()  # The last line need not end in a line break.

    def _finish(self, traffic: Traffic) -> None:
        traffic.finish()
        if self.is_stopped:
            self._forget_troubles_from(self._latest)
        self.clients = traffic.last_client
        if len(traffic.newcomers) > 1 and not self._is_chosen:
            self._warn_of_clients(traffic.newcomers)

    def _forget_troubles_from(self, packet: int) -> None:
        """What looks lost just before a stop may only be in the part that was not read."""
        troubles = self._tally.troubles
        for kind in [kind for kind, each in troubles.items() if each.first_packet >= packet]:
            del troubles[kind]

    def _parser_for(
        self, member: Member, traffic: Traffic, continues: bool
    ) -> "PcapParser | TextParser":
        self.is_text = not is_capture(member.start)
        if not self.is_text:
            return PcapParser(traffic, continues)
        from acmotion.capture.text.parser import TextParser

        return TextParser(traffic, member.name, member.start)

    def _warn_of_clients(self, newcomers: list[tuple[int, str]]) -> None:
        listed = ", ".join(
            f"{number} is {address} from packet {packet}"
            for number, (packet, address) in enumerate(newcomers[:CLIENTS_LISTED], start=1)
        )
        detail = f"read the first of {len(newcomers)}: {listed}"
        self._tally.warn(kinds.SEVERAL_CLIENTS, detail, len(newcomers), newcomers[1][0])

    def _warn_of_more(self, member: Member, members: Iterator[Member]) -> None:
        if not self._is_chosen and (following := next(members, None)):
            detail = f"read {member.name}; client {self.clients + 1} would be in {following.name}"
            self._tally.warn(kinds.SEVERAL_CAPTURES, detail)

    def _require_traffic(self) -> None:
        tally = self._tally
        if self.clients:
            if self._wanted > self.clients:
                raise CaptureError(
                    f"{self.name}: has no client {self._wanted}; the last is {self.clients}"
                )
            return
        others = [each for each in self.warnings if each.kind != kinds.UNREAD_FRAMES]
        trouble = "".join(f"; {warning}" for warning in others)
        if kinds.SHORT_SNAP_LENGTH in tally.troubles:
            warning = notice_of(tally.troubles[kinds.SHORT_SNAP_LENGTH])
            raise CaptureError(f"{self.name}: has no whole message, because {warning}")
        if tally.packets == 0:
            raise EmptyCaptureError(f"{self.name}: the capture is empty, with no packets{trouble}")
        if tally.datagrams_c2s + tally.datagrams_s2c == 0:
            if tally.truncated_packets:
                trouble += f"; a short snap length truncated {tally.truncated_packets} of them"
            if unread := sum(tally.unread.values()):
                rest = ", and the game is not in the rest" if unread < tally.packets else ""
                raise NoTrafficError(
                    f"{self.name}: acmotion cannot read {unread:,} of its {tally.packets:,} "
                    f"packets ({unread_text(tally.unread)}){rest}{trouble}"
                )
            raise NoTrafficError(
                f"{self.name}: holds no Asheron's Call traffic in {tally.packets} packets{trouble}"
            )


def _named(opcodes: dict[int, int]) -> dict[str, int]:
    names = {}
    for key, count in opcodes.items():
        inner_type, opcode = divmod(key, 1 << 32)
        inner = f"/0x{inner_type:04X}" if opcode in (GAME_EVENT, GAME_ACTION) else ""
        names[f"0x{opcode:04X}{inner}"] = count
    return dict(sorted(names.items()))
