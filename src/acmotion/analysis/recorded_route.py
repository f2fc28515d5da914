"""Where someone went in a capture, as a route."""

from itertools import groupby
from math import dist

from acmotion.analysis.result import Replay
from acmotion.core.replay.sent_positions import TAKEN
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, dot, lerp, sub
from acmotion.errors import InputError
from acmotion.playback.reports import ReportRow
from acmotion.values.position import Position
from acmotion.values.selecting import ObjectKey

TOLERANCE_M = 0.3  # A position is left out if the route passes this near to it anyway.


def stretches_walked(replay: Replay, who: ObjectKey | None) -> list[list[Position]]:
    """The places that someone was reported standing at, from each teleport to the next."""
    walker = replay.player if who is None else replay.object(who)
    if walker is None:
        raise InputError(f"{replay.name}: does not say who its player is; choose with --object")
    rows = [
        row
        for row in replay.reports
        if row.object_id == walker.object_id and row.status == TAKEN and row.contact is not False
    ]
    stretches = [
        _simplified([_position(row) for row in stretch])
        for _, stretch in groupby(rows, lambda row: (row.instance_seq, row.teleport_seq))
    ]
    if not stretches:
        raise InputError(f"{replay.name}: has no position for {walker.name!r}")
    return stretches


def _position(row: ReportRow) -> Position:
    return Position(row.cell, (row.x, row.y, row.z))


def _simplified(places: list[Position]) -> list[Position]:
    """By the method of Ramer, Douglas and Peucker."""
    points = [place.world_coordinates for place in places]
    kept, waiting = {0, len(points) - 1}, [(0, len(points) - 1)]
    while waiting:
        first, last = waiting.pop()
        gaps = ((_gap(points[n], points[first], points[last]), n) for n in range(first + 1, last))
        gap, furthest = max(gaps, default=(0.0, 0))
        if gap > TOLERANCE_M:
            kept.add(furthest)
            waiting += [(first, furthest), (furthest, last)]
    if len(kept) == 2 and dist(points[0], points[-1]) <= TOLERANCE_M:
        return places[-1:]
    return [places[index] for index in sorted(kept)]


def _gap(point: Vec, start: Vec, end: Vec) -> float:
    along = sub(end, start)
    share = dot(sub(point, start), along) / (dot(along, along) or 1.0)
    return dist(point, lerp(start, end, clamp(share, 0.0, 1.0)))
