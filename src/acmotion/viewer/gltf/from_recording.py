"""A capture or a scenario as one animation, with a key for each tick on which something changed."""

import json
from collections.abc import Sequence
from functools import cache

from acmotion.core.measure.tick_logs import PLACE_NUMBERS
from acmotion.core.space.cells import NOWHERE, world_point
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import zero
from acmotion.errors import InputError
from acmotion.viewer.gltf.document import Animation, Document, pose_of
from acmotion.viewer.gltf.shapes import Shapes
from acmotion.viewer.recording import Changes, Track
from acmotion.viewer.saved_page import SavedPage

MOST_KEYS = 5_000_000
TINTS = {  # as in page.css
    "self": 0x5AA9FF,
    "player": 0x63D6A4,
    "creature": 0xE8875A,
    "missile": 0xFFE27A,
    "item": 0x9AA5B1,
}


def recording_document(page: SavedPage) -> Document:
    return _Exporter(page).document


class _Exporter:
    """An object's node holds a node for each way that it is dressed, and those hold the parts.

    glTF cannot hide a node, so whatever is not to be seen is scaled to nothing.
    """

    def __init__(self, page: SavedPage) -> None:
        page.require_content()
        recording = page.recording
        self.document = document = Document(page.title)
        self._times = [time - recording.times[0] for time in recording.times]
        self._states = [json.loads(state) for state in recording.states.take()]
        self._assets = recording.assets.take()
        self._animation = Animation(page.title, is_stepped=True)
        self._pose = cache(self._part_poses)
        tracks = recording.seen_tracks()
        leader = min(tracks, key=lambda number: tracks[number].kind != "self")
        origin = world_point(recording.places_of(leader)[0].values[0], zero())
        self._shapes = Shapes(document, self._assets, origin)
        extras = {"start_time": recording.times[0], "origin": origin}
        document.json["nodes"][document.root]["extras"] = extras
        self._shapes.add_land()
        for number, track in tracks.items():
            label = page.labels[number]
            name = label.id if label.name == label.id else f"{label.name} {label.id}"
            node = document.node(document.root, name=name)
            cells, places = recording.places_of(number)
            self._travel(node, cells, places)
            self._act(node, track, cells, recording.frames_of(number))
        self._animation.add_to(document)

    def _travel(self, node: int, cells: Changes, places: Sequence[float]) -> None:
        for row, (tick, cell) in enumerate(zip(cells.ticks, cells.values, strict=True)):
            if cell != NOWHERE:
                x, y, z, qw, qx, qy, qz = places[PLACE_NUMBERS * row : PLACE_NUMBERS * row + 7]
                frame = Frame(self._shapes.point(cell, (x, y, z)), (qw, qx, qy, qz))
                self._animation.key(node, self._times[tick], pose_of(frame))

    def _act(self, node: int, track: Track, cells: Changes, frames: Changes) -> None:
        animation = self._animation
        outfits = self._outfits(node, track)
        for tick in sorted({0, *cells.ticks, *track.states.ticks, *frames.ticks}):
            time, state = self._times[tick], self._states[track.states.at(tick)]
            is_seen = cells.at(tick) != NOWHERE and not state["hidden"]
            animation.key(node, time, {"scale": [state["scale"] * is_seen] * 3})
            for figure, (outfit, parts) in outfits.items():
                is_worn = figure == state.get("figure")
                animation.key(outfit, time, {"scale": [float(is_worn)] * 3})
                if is_seen and is_worn:
                    poses = self._pose(state.get("clip"), frames.at(tick), state.get("rest"))
                    for number, part in parts.items():
                        animation.key(part, time, poses[min(number, len(poses) - 1)])
            if animation.key_count > MOST_KEYS:
                raise InputError(
                    f"too much happens for one file, which holds {MOST_KEYS:,} keys; "
                    "cut a clip with --from, --to and --object"
                )

    def _outfits(self, node: int, track: Track) -> dict[int, tuple[int, dict[int, int]]]:
        outfits: dict[int, tuple[int, dict[int, int]]] = {}
        for figure in (self._states[index].get("figure") for index in track.states.values):
            if figure is not None and figure not in outfits:
                outfit = self.document.node(node, name=f"figure {len(outfits) + 1}")
                parts = self._shapes.parts(outfit, self._assets.figures[figure], TINTS[track.kind])
                outfits[figure] = outfit, parts
        return outfits

    def _part_poses(
        self, clip: int | None, frame: int, rest: int | None
    ) -> list[dict[str, Sequence[float]]]:
        """The last pose is for every part that neither clip covers."""
        clips = self._assets.clips
        playing = [] if clip is None or frame >= len(clips[clip]) else clips[clip][frame]
        resting = [] if rest is None else clips[rest][0][len(playing) :]
        return list(map(pose_of, [*playing, *resting, Frame(zero(), identity())]))
