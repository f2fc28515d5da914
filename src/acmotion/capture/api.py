"""The public way to read captures and single messages."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from acmotion.capture.arguments import ClientChoice, Ports, Source
from acmotion.capture.notices import Notice
from acmotion.capture.reader import CaptureReader
from acmotion.capture.text.parser import message_in
from acmotion.core.messages.codec import decode
from acmotion.core.messages.message import C2S, S2C, Message
from acmotion.core.messages.on_request import read_further
from acmotion.core.traffic.traffic import Record
from acmotion.errors import InputError

if TYPE_CHECKING:
    from acmotion import messages


class Messages:
    """A capture's records. The properties are complete once an iteration has ended."""

    def __init__(self, reader: CaptureReader, all_types: bool = False) -> None:
        self._reader = reader
        self._all_types = all_types

    def __iter__(self) -> "Iterator[messages.Record]":
        records = map(with_all_types, self._reader) if self._all_types else iter(self._reader)
        return cast("Iterator[messages.Record]", records)

    def __repr__(self) -> str:
        return f"<Messages of {self.name!r}>"

    @property
    def name(self) -> str:
        return self._reader.name

    @property
    def start_time(self) -> float:
        """Unix time of the first packet, from which every record's time is counted."""
        return self._reader.start_time

    @property
    def duration_s(self) -> float:
        return self._reader.duration

    @property
    def clients(self) -> int:
        return self._reader.clients

    @property
    def counts(self) -> dict[str, Any]:
        return self._reader.counts

    @property
    def warnings(self) -> list[Notice]:
        return self._reader.warnings


def read_messages(
    capture: Source,
    *,
    client: ClientChoice = None,
    server_ports: Ports = None,
    all_types: bool = False,
) -> Messages:
    """Stream the messages of a capture, given as a path, a list of its parts, or a binary file.

    Iterating gives records with `packet`, `time`, `direction`, `client` and `message`; after that
    the result's `counts` and `warnings` are complete. `client` is a number from 1 (the default)
    or "all". `server_ports` is for a server that the traffic does not give away.

    With `all_types`, chat, using things and making a character are decoded too.
    """
    return Messages(CaptureReader(capture, client=client, server_ports=server_ports), all_types)


def decode_message(
    data: bytes | bytearray | memoryview, direction: str, *, all_types: bool = False
) -> "messages.AnyMessage":
    """Decode one whole message, opcode first, going "s2c" (from the server) or "c2s"."""
    if direction not in (S2C, C2S):
        raise InputError(f"direction must be {S2C!r} or {C2S!r}, not {direction!r}")
    return cast("messages.AnyMessage", decode(bytes(memoryview(data)), direction == S2C, all_types))


def with_all_types(record: Record) -> Record:
    """A message that is too short for its type stays unknown, with all its bytes."""
    try:
        message = read_further(record.message, record.from_server)
    except IndexError:
        return record
    return Record(record.packet, record.time, record.from_server, record.client, message)


def encode_message(message: Message | Mapping[str, Any]) -> bytes:
    """The bytes of a message, opcode first, as its fields now stand.

    It also takes a dictionary, as `to_dict()` gives or `decode` prints.
    """
    if not isinstance(message, Message):
        message = message_in(message)
    try:
        return message.encode()
    except (OverflowError, ValueError) as error:
        raise InputError(f"cannot encode this {message.type}: {error}") from None
