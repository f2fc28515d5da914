"""The JSON Lines that `decode` prints, read as a capture that arrives in chunks."""

import codecs
import io
import json
from collections.abc import Mapping
from typing import Any

from acmotion.capture.errors import CaptureError
from acmotion.capture.text import values
from acmotion.capture.text.layouts import choice, message_from, take
from acmotion.capture.text.values import FieldError
from acmotion.core.messages.codec import decode
from acmotion.core.messages.message import C2S, S2C, Message
from acmotion.core.traffic.traffic import Record, Traffic
from acmotion.errors import InputError

MAX_LINE_CHARACTERS = 4 << 20  # The largest message, of 1 MiB, is half of this in hex.
LATEST_S = 2.0**33  # pcap's own range, and as much again
RECORD_FIELDS = ("packet", "time", "direction")


def message_in(record: object) -> Message:
    """The message of a dictionary that may also have a record's own fields."""
    fields = values.mapping(record).items()
    return message_from({name: each for name, each in fields if name not in RECORD_FIELDS})


class TextParser:
    """Hands each line's message to `traffic`. Unlike a damaged packet, a wrong line is an error."""

    stopped = False

    def __init__(self, traffic: Traffic, name: str, start: bytes) -> None:
        self._traffic = traffic
        self._name = name
        characters = codecs.getincrementaldecoder(json.detect_encoding(start))(errors="replace")
        self._decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        self._unfinished = ""
        self._line = 0
        self._packet = 0

    def feed(self, chunk: bytes) -> list[Record]:
        *lines, self._unfinished = (self._unfinished + self._decoder.decode(chunk)).split("\n")
        for line in lines:
            self._read_line(line)
        if len(self._unfinished) > MAX_LINE_CHARACTERS:
            self._read_line(self._unfinished)
        return self._traffic.take_records()

    def finish(self) -> None:
        self._read_line((self._unfinished + self._decoder.decode(b"", final=True)).rstrip("\n"))

    def _read_line(self, line: str) -> None:
        self._line += 1
        try:
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            if line.strip():
                self._read_record(values.mapping(_parse(line)))
        except InputError as error:
            raise CaptureError(f"{self._name}: line {self._line}: {error}") from None

    def _read_record(self, fields: Mapping[str, Any]) -> None:
        message = message_in(fields)
        time = take(fields, "time", _seconds)
        direction = take(fields, "direction", choice((S2C, C2S)))
        if "packet" in fields:
            self._packet = take(fields, "packet", values.u32)
        data = message.encode()
        if not message.type.startswith("unknown") and not _goes(data, message, direction):
            raise FieldError("direction", f"this {message.type} cannot go {direction}")
        tally = self._traffic.tally
        tally.packets = self._packet
        tally.duration_microseconds = max(tally.duration_microseconds, round(time * 1e6))
        self._traffic.add_message(data, direction == S2C, time)


def _parse(line: str) -> object:
    try:
        return json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"is not JSON at column {error.colno} ({error.msg.lower()}); "
            "each message must be whole on one line"
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("is nested too deeply, or has too long a number") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise FieldError(name[:100], "is given twice")
        fields[name] = value
    return fields


def _seconds(value: object) -> float:
    time = values.binary64(value)
    if not abs(time) <= LATEST_S:
        raise values.wrong("a time in seconds", value)
    return time


def _goes(data: bytes, message: Message, direction: str) -> bool:
    return type(decode(data, direction == S2C, all_types=True)) is type(message)
