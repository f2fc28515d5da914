"""Recording a world, tick by tick, as tracks that hold only what changed."""

import sys
from array import array
from bisect import bisect_right
from collections import defaultdict

from acmotion.core.body.body import Body
from acmotion.core.measure.changes import ChangeDetector
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.position import Position
from acmotion.errors import InputError
from acmotion.scene.assets import Assets
from acmotion.support.indexed_set import IndexedSet
from acmotion.support.values import clock_text
from acmotion.viewer import states
from acmotion.viewer.scene_json import POSE_DECIMALS, Json

MOST_NUMBERS = 50_000_000  # This limits the numbers in all the tracks together.
MOST_TICKS = 1_000_000  # over nine hours, at 30 a second
PLACE_NUMBERS = 8  # x y z, w x y z, speed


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


class Track:
    """What was recorded of one object. Each entry of `cells` has PLACE_NUMBERS of `places`."""

    def __init__(self) -> None:
        self.kind = "item"
        self.cells, self.states = Changes(), Changes()
        self.places = array("f")
        self.messages: list[Json] = []
        self.reports: list[Json] = []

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
            "rotation": [round(n, POSE_DECIMALS) for n in reported.rotation],
        }
        if is_teleport:
            report["teleport"] = True
        elif simulated is not None:
            report["simulated"] = states.point_of(simulated)
        self.reports.append(report)

    def vanish(self, tick: int) -> None:
        self.cells.add(tick, NOWHERE)
        self.places.extend([0.0] * PLACE_NUMBERS)


class Recording:
    """A track is known by a number of the caller's choosing, since a server can reuse an id."""

    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.times = array("d")
        self.tracks: defaultdict[int, Track] = defaultdict(Track)
        self.states = IndexedSet[Json]()
        self._detector = ChangeDetector()
        self._numbers = 0

    def record(self, time: float, bodies: dict[int, Body], speeds: dict[int, float]) -> None:
        """Add a tick, given the bodies that are somewhere. The first one starts the recording."""
        if not (bodies or self.times):
            return
        tick = len(self.times)
        self.times.append(time)
        detector = self._detector
        detector.look(bodies, speeds, tick)
        for number in detector.vanished:
            self.tracks[number].vanish(tick)
        for number in detector.moved:
            self._record_place(bodies[number], speeds.get(number, 0.0), self.tracks[number], tick)
        for number in detector.restated:
            self._record_state(bodies[number], self.tracks[number], tick)
        if self._numbers + detector.frame_changes > MOST_NUMBERS or tick >= MOST_TICKS:
            raise page_is_full(time)

    def frames_of(self, number: int) -> Changes:
        pairs = array("I", self._detector.frames_of(number))
        if sys.byteorder == "big":
            pairs.byteswap()
        frames = Changes()
        frames.ticks, frames.values = pairs[::2], pairs[1::2]
        return frames

    def _record_place(self, body: Body, speed: float, track: Track, tick: int) -> None:
        track.cells.add(tick, body.cell)
        track.places.extend((*body.origin, *body.rotation, speed))
        self.assets.visit(body)
        self._numbers += PLACE_NUMBERS

    def _record_state(self, body: Body, track: Track, tick: int) -> None:
        state = states.describe(body, self.assets)
        track.states.add(tick, self.states.index(repr(state), lambda: state))
        if track.kind == "item" or body.is_local():
            track.kind = states.kind_of(body)


def page_is_full(time: float) -> InputError:
    return InputError(
        f"too much happens for one page, which is full at {clock_text(time)}; "
        "cut a clip with --from and --to"
    )
