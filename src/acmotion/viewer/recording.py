"""Recording a world, tick by tick, as tracks that hold only what changed."""

import sys
from array import array
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import Any

import orjson

from acmotion.core.body.body import Body
from acmotion.core.columns.decimals import all_rounded
from acmotion.core.measure.changes import ChangeDetector, ChangeListener
from acmotion.core.space.position import Position
from acmotion.errors import InputError
from acmotion.scene.assets import Assets
from acmotion.support.indexed_set import IndexedSet
from acmotion.support.values import clock_text
from acmotion.viewer import states
from acmotion.viewer.scene_json import POSE_DECIMALS, Json

MOST_NUMBERS = 50_000_000  # This limits the numbers in all the tracks together.
MOST_TICKS = 1_000_000  # over nine hours, at 30 a second


class Changes:
    """Whole numbers, each with the tick from which it holds."""

    def __init__(self) -> None:
        self.ticks = array("I")
        self.values = array("I")

    def add(self, tick: int, value: int) -> None:
        self.ticks.append(tick)
        self.values.append(value)

    def at(self, tick: int) -> int:
        """It is 0 before the first change."""
        rows = bisect_right(self.ticks, tick)
        return self.values[rows - 1] if rows else 0


class JsonList:
    """It keeps its items as JSON, which takes a fraction of the memory."""

    def __init__(self) -> None:
        self._items = bytearray()  # A comma comes before each.

    def add(self, item: Json) -> None:
        self._items += b"," + orjson.dumps(item)

    def put_first(self, earlier: "JsonList") -> None:
        self._items[:0] = earlier._items

    def between_brackets(self) -> memoryview:
        return memoryview(self._items)[1:]


class Track:
    """What was recorded of one object, apart from its places and frames."""

    def __init__(self) -> None:
        self.kind = "item"
        self.states = Changes()
        self.messages = JsonList()
        self.reports = JsonList()

    def add_report(
        self,
        time: float,
        reported: Position,
        simulated: Position | None,
        from_server: bool,
        is_teleport: bool,
    ) -> None:
        """Note where the object was said to be, and where the engine had it if that is a miss."""
        report: Json = {
            "time": time,
            "by": "server" if from_server else "client",
            "reported": states.point_of(reported),
            "rotation": all_rounded(reported.rotation, POSE_DECIMALS),
        }
        if is_teleport:
            report["teleport"] = True
        elif simulated is not None:
            report["simulated"] = states.point_of(simulated)
        self.reports.add(report)


class Recording(ChangeListener):
    """Show the bodies to its `detector`.

    A track is known by a number of the caller's choosing, since a server can reuse an id.
    """

    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.times = array("d")
        self.tracks: defaultdict[int, Track] = defaultdict(Track)
        self.states = IndexedSet[str]()  # Each is JSON.
        self.detector = ChangeDetector(self, self.times, MOST_NUMBERS, MOST_TICKS)

    def seen_tracks(self) -> dict[int, Track]:
        """Those that were ever somewhere, by ascending number."""
        return {number: each for number, each in sorted(self.tracks.items()) if each.states.ticks}

    def frames_of(self, number: int) -> Changes:
        return _unpacked(*self.detector.frames_of(number).columns())

    def places_of(self, number: int) -> "tuple[Changes, array[float]]":
        """Its cells, and PLACE_NUMBERS for each entry of those."""
        gaps, cells, numbers = self.detector.places_of(number).columns()
        return _unpacked(gaps, cells), _array("f", numbers)

    def on_new_footing(self, body: Body) -> None:
        self.assets.visit(body)

    def on_new_state(self, number: int, body: Body, tick: int) -> None:
        track = self.tracks[number]
        state = orjson.dumps(states.describe(body, self.assets)).decode()
        track.states.add(tick, self.states.index(state, lambda: state))
        if track.kind == "item" or body.is_local():
            track.kind = states.kind_of(body)

    def on_full(self, time: float) -> None:
        raise page_is_full(time)


def _unpacked(gaps: bytes, values: bytes) -> Changes:
    changes = Changes()
    changes.ticks, changes.values = array("I", accumulate(_array("I", gaps))), _array("I", values)
    return changes


def _array(kind: str, little_endian: bytes) -> "array[Any]":
    values = array(kind, little_endian)
    if sys.byteorder == "big":
        values.byteswap()
    return values


def page_is_full(time: float) -> InputError:
    return InputError(
        f"too much happens for one page, which is full at {clock_text(time)}; "
        "cut a clip with --from and --to"
    )
