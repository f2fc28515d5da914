"""A replay from above. Its places can be a continent apart, so each area has its own map."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from math import ceil, dist

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from acmotion.findings.finding import Finding, Severity
from acmotion.playback.outputs import TraceRow
from acmotion.playback.summary import Summary
from acmotion.support.text import printable
from acmotion.support.values import clock_text, hex_id
from acmotion.values.position import Position

Point = tuple[float, float]
Square = tuple[int, int]

SQUARE_M = 192.0  # An area is a run of neighbouring squares in which something happened.
LONGEST_STEP_M = 3.0  # An object that goes further in one tick was put there, so its line breaks.
POINT_SPACING_M = 0.25
LEAST_POINTS = 8  # An area with fewer, and no finding, is only a shuffle on the spot.
MOST_MAPS = 9
MAPS_ACROSS = 3
MAP_INCHES = 4.5
# These colours can be told apart with any kind of colour blindness.
PATH_STYLES = {"other objects": ("#999999", 0.8), "the player": ("#0072B2", 1.5)}
FINDING_STYLES = {
    Severity.INFO: ("#009E73", "."),
    Severity.WARNING: ("#E69F00", "^"),
    Severity.ERROR: ("#D55E00", "X"),
}


@dataclass
class Line:
    object_id: int
    cell: int
    time: float
    points: list[Point]


@dataclass
class Area:
    lines: list[Line] = field(default_factory=list)
    marks: list[tuple[Finding, Point]] = field(default_factory=list)

    def weight(self) -> tuple[int, int]:
        return len(self.marks), sum(len(line.points) for line in self.lines)

    def start(self) -> tuple[float, int]:
        """When something first happened here, and in which cell."""
        found = ((each.time, Position.from_loc(each.loc).cell) for each, _ in self.marks)
        return min([*((line.time, line.cell) for line in self.lines), *found])


def draw_maps(summary: Summary, rows: Iterable[TraceRow], findings: list[Finding]) -> Figure:
    areas = _areas(_lines(rows), findings)
    shown = sorted(sorted(areas, key=Area.weight)[-MOST_MAPS:], key=Area.start)
    across = max(1, min(MAPS_ACROSS, len(shown)))
    down = max(1, ceil(len(shown) / across))
    figure = pyplot.figure(figsize=(across * MAP_INCHES, down * MAP_INCHES), layout="constrained")
    for number, area in enumerate(shown, start=1):
        _draw(figure.add_subplot(down, across, number), area, summary.player_id)
    note = f": the {len(shown)} busiest of {len(areas)} areas" if areas[MOST_MAPS:] else ""
    title = f"{summary.capture}{note if areas else ': nothing moved'}"
    figure.suptitle(printable(title), parse_math=False, wrap=True)
    keys = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if keys:
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=2 * across)
    if "inline" in pyplot.get_backend():
        pyplot.close(figure)  # A notebook would show it twice: as the result, and as left open.
    return figure


def _lines(rows: Iterable[TraceRow]) -> list[Line]:
    lines: list[Line] = []
    latest: dict[int, tuple[Line, Point]] = {}
    for row in rows:
        point = row.world_x, row.world_y
        line, last_point = latest.get(row.object_id, (None, point))
        if line is None or dist(point, last_point) > LONGEST_STEP_M:
            line = Line(row.object_id, row.cell, row.time, [point])
            lines.append(line)
        elif dist(point, line.points[-1]) >= POINT_SPACING_M:
            line.points.append(point)
        latest[row.object_id] = line, point
    return [line for line in lines if line.points[1:]]


def _areas(lines: list[Line], findings: list[Finding]) -> list[Area]:
    marks = [(each, Position.from_loc(each.loc).world_coordinates[:2]) for each in findings]
    points = [*(point for line in lines for point in line.points), *(point for _, point in marks)]
    first_of = _joined({_square(point) for point in points})
    areas: dict[Square, Area] = defaultdict(Area)
    for line in lines:
        areas[first_of[_square(line.points[0])]].lines.append(line)
    for finding, point in marks:
        areas[first_of[_square(point)]].marks.append((finding, point))
    busy = [area for area in areas.values() if area.weight() >= (0, LEAST_POINTS)]
    return busy or list(areas.values())


def _square(point: Point) -> Square:
    return int(point[0] // SQUARE_M), int(point[1] // SQUARE_M)


def _joined(squares: set[Square]) -> dict[Square, Square]:
    """For each square, the first of all those that it is joined to."""
    first_of: dict[Square, Square] = {}
    for first in sorted(squares):
        waiting = [first]
        while waiting:
            x, y = square = waiting.pop()
            if square in squares and square not in first_of:
                first_of[square] = first
                waiting += product((x - 1, x, x + 1), (y - 1, y, y + 1))
    return first_of


def _draw(axes: Axes, area: Area, player_id: int | None) -> None:
    for is_player, (label, (colour, width)) in enumerate(PATH_STYLES.items()):
        if paths := [
            each.points for each in area.lines if (each.object_id == player_id) == is_player
        ]:
            axes.add_collection(LineCollection(paths, color=colour, linewidth=width, label=label))
    for severity, (colour, marker) in FINDING_STYLES.items():
        if points := [point for each, point in area.marks if each.severity is severity]:
            east, north = zip(*points, strict=True)
            axes.scatter(
                east, north, c=colour, marker=marker, label=f"finding: {severity}", zorder=3
            )
    time, cell = area.start()
    axes.set(title=f"{hex_id(cell)}, from {clock_text(time)}", xlabel="east, m", ylabel="north, m")
    axes.autoscale()
    axes.set_aspect("equal", adjustable="datalim")
    axes.ticklabel_format(useOffset=False, style="plain")
    axes.locator_params(nbins=5)
