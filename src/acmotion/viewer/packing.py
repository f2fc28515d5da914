"""A recording as the text that a page carries. page/data/unpack.js undoes this.

The text is base64 of gzip of: the header's length, the header in JSON, then the columns that it
points at. A column is stored one byte plane at a time, and ticks as gaps, which gzip shrinks best.
"""

import base64
import gzip
import sys
from array import array
from collections.abc import Mapping
from itertools import chain
from operator import sub
from typing import Any, NamedTuple

from acmotion.support.json_text import json_text
from acmotion.viewer.recording import Changes, Recording
from acmotion.viewer.scene_json import Json, assets_json

GZIP_LEVEL = 6


class Label(NamedTuple):
    id: str  # It is unique in the page.
    name: str


def pack_recording(recording: Recording, labels: Mapping[int, Label], about: Json) -> str:
    """`labels` has an entry for each track, and `about` holds the header's other fields."""
    columns = Columns()
    objects = [
        {
            **labels[number]._asdict(),
            "kind": track.kind,
            "cells": columns.add_changes(track.cells),
            "frames": columns.add_changes(recording.frames_of(number)),
            "states": columns.add_changes(track.states),
            "places": columns.add(track.places),
            "messages": track.messages,
            "reports": track.reports,
        }
        for number, track in sorted(recording.tracks.items())
        if track.cells.ticks
    ]
    header = {
        **about,
        "times": columns.add(recording.times),
        "objects": objects,
        "states": recording.states.take(),
        "assets": assets_json(recording.assets.take()),
    }
    return pack(header, columns.data)


def pack(header: Json, columns: bytes | bytearray = b"") -> str:
    text = json_text(header).encode()
    whole = len(text).to_bytes(4, "little") + text + columns
    return base64.b64encode(gzip.compress(whole, GZIP_LEVEL, mtime=0)).decode()


class Columns:
    def __init__(self) -> None:
        self.data = bytearray()

    def add(self, values: "array[Any]") -> list[int]:
        """Return the column's offset and length."""
        offset = len(self.data)
        raw = values.tobytes()
        planes = range(values.itemsize)
        for plane in planes if sys.byteorder == "little" else reversed(planes):
            self.data += raw[plane :: values.itemsize]
        return [offset, len(values)]

    def add_changes(self, changes: Changes) -> Json:
        gaps = array("I", map(sub, changes.ticks, chain([0], changes.ticks)))
        return {"gaps": self.add(gaps), "values": self.add(changes.values)}
