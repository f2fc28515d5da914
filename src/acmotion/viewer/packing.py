"""A recording as the text that a page carries. page/data/unpack.js undoes this.

The text is base64 of gzip of: the header's length, the header in JSON, then the columns that it
points at. A column is stored one byte plane at a time, and ticks as gaps, which gzip shrinks best.
"""

import base64
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from operator import sub
from typing import Any, NamedTuple

import orjson
from isal import isal_zlib

from acmotion.core.measure.tick_logs import PLACE_NUMBERS
from acmotion.support.json_text import json_text
from acmotion.viewer.recording import Changes, Recording, Track
from acmotion.viewer.scene_json import Json, assets_json

GZIP_WINDOW = 16 + isal_zlib.MAX_WBITS  # The 16 asks for gzip's own header.
NUMBER_BYTES = 4

Piece = bytes | memoryview


class Label(NamedTuple):
    id: str  # It is unique in the page.
    name: str


def pack_recording(recording: Recording, labels: Mapping[int, Label], about: Json) -> str:
    """`labels` has an entry for each track, and `about` holds the header's other fields."""
    tracks = recording.seen_tracks()
    layout = Layout()
    header: list[Piece] = [_left_open(about), b',"objects":[']
    for index, (number, track) in enumerate(tracks.items()):
        places = recording.detector.places_of(number).count
        fields = {
            **labels[number]._asdict(),
            "kind": track.kind,
            "cells": layout.changes(places),
            "frames": layout.changes(recording.detector.frames_of(number).count),
            "states": layout.changes(len(track.states.ticks)),
            "places": layout.column(places * PLACE_NUMBERS, NUMBER_BYTES),
        }
        header += [b"," if index else b"", _left_open(fields)]
        header += [b',"messages":[', track.messages.between_brackets()]
        header += [b'],"reports":[', track.reports.between_brackets(), b"]}"]
    rest = {
        "states": list(map(orjson.Fragment, recording.states.take())),
        "times": layout.column(len(recording.times), recording.times.itemsize),
        "assets": assets_json(recording.assets.take()),
    }
    header += [b"],", orjson.dumps(rest).removeprefix(b"{")]
    columns = (_columns_of(recording, number, track) for number, track in tracks.items())
    return _packed(header, chain(*columns, _planes_of(recording.times)))


def pack(header: Json) -> str:
    return _packed([json_text(header).encode()], [])


class Layout:
    """Where each column will be. They are made only as they are compressed, to save memory."""

    def __init__(self) -> None:
        self._size = 0

    def column(self, length: int, item_bytes: int) -> list[int]:
        """Return the column's offset and length."""
        offset = self._size
        self._size += length * item_bytes
        return [offset, length]

    def changes(self, length: int) -> Json:
        return {name: self.column(length, NUMBER_BYTES) for name in ("gaps", "values")}


def _left_open(members: Json) -> bytes:
    """The start of a JSON object. A file's name need not be Unicode, which orjson would refuse."""
    return json_text(members).removesuffix("}").encode()


def _packed(header: list[Piece], columns: Iterable[bytes]) -> str:
    compressor = isal_zlib.compressobj(wbits=GZIP_WINDOW)
    size = sum(map(len, header)).to_bytes(4, "little")
    pieces = chain([size], header, columns)
    packed = b"".join(filter(None, map(compressor.compress, pieces))) + compressor.flush()
    return base64.b64encode(packed).decode()


def _columns_of(recording: Recording, number: int, track: Track) -> Iterator[bytes]:
    gaps, cells, places = recording.detector.places_of(number).columns()
    for column in (gaps, cells, *recording.detector.frames_of(number).columns()):
        yield from _planes_of_packed(column)
    yield from _planes_of_changes(track.states)
    yield from _planes_of_packed(places)


def _planes_of_packed(column: bytes) -> Iterator[bytes]:
    return (column[plane::NUMBER_BYTES] for plane in range(NUMBER_BYTES))


def _planes_of_changes(changes: Changes) -> Iterator[bytes]:
    yield from _planes_of(array("I", map(sub, changes.ticks, chain([0], changes.ticks))))
    yield from _planes_of(changes.values)


def _planes_of(values: "array[Any]") -> Iterator[bytes]:
    raw, planes = values.tobytes(), range(values.itemsize)
    for plane in planes if sys.byteorder == "little" else reversed(planes):
        yield raw[plane :: values.itemsize]
