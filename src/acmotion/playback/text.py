"""A replay's summary as plain text."""

from acmotion.playback.summary import ReplayObject, Summary
from acmotion.support.text import aligned, counted, printable
from acmotion.support.values import clock_text, hex_id

OBJECTS_LISTED = 15
PLACES_LISTED = 10
NAME_WIDTH = 36
LEAST_DISTANCE_M = 0.05
OBJECT_HEADINGS = [
    ("", "", "reported", "reported", "simulated", "simulated"),
    ("name", "id", "distance", "run speed", "distance", "top speed"),
]
GROUP_TITLES = {"local": "the player, moving", "remote": "others, moving", "still": "standing"}


def report_lines(summary: Summary) -> list[str]:
    sections = (_heading, _places, _objects, _accuracy, _skipped)
    paragraphs = [lines for section in sections if (lines := section(summary))]
    return [printable(line) for lines in paragraphs for line in ["", *lines]][1:]


def _heading(summary: Summary) -> list[str]:
    duration = f"{clock_text(summary.duration_s)}, {counted(summary.messages, 'message')}"
    if summary.start_time:
        duration += f", from {summary.start_time[:16].replace('T', ' ')} UTC"
    if not summary.is_whole:
        duration += "; the rest is past --to, and was not read"
    return aligned(
        [
            ("Capture", summary.capture),
            ("Duration", duration),
            ("Player", _player(summary)),
            ("Motion", _motion(summary)),
        ]
    )


def _player(summary: Summary) -> str:
    if summary.player is not None:
        return f"{_name(summary.player)} ({hex_id(summary.player.object_id)})"
    when = "never" if summary.is_whole else "not yet"
    return f"{hex_id(summary.player_id)}, {when} placed" if summary.player_id else "not seen"


def _motion(summary: Summary) -> str:
    if summary.motion == "nominal":
        advice = "give --dats proving-ground" if summary.is_sandbox else "--dats uses game files"
        return f"nominal: measured speeds on level floors, with no walls ({advice})"
    fallbacks = summary.fallbacks()
    return (
        f"from game files; of {counted(len(summary.objects), 'object')}, "
        f"{fallbacks['nominal_motion']:,} fell back to nominal motion "
        f"and {fallbacks['level_floor']:,} to a level floor"
    )


def _places(summary: Summary) -> list[str]:
    rows = [
        (clock_text(p.time), p.map or "indoors", p.loc, "teleport" if p.by_teleport else "")
        for p in summary.places[:PLACES_LISTED]
    ]
    return _section("Places", aligned(rows, right=[0]), len(summary.places) - len(rows))


def _objects(summary: Summary) -> list[str]:
    moving = [each for each in summary.objects if max(_distances([each])) >= LEAST_DISTANCE_M]
    title = f"Moving objects: {len(moving):,} of {len(summary.objects):,}"
    groups = _grouped(moving)
    rows = [_object_row(group) for group in groups[:OBJECTS_LISTED]]
    table = aligned([*OBJECT_HEADINGS, *rows], right=[2, 3, 4, 5])
    left_out = sum(map(len, groups[OBJECTS_LISTED:]))
    return _section(title, table, left_out) if rows else [title]


def _grouped(objects: list[ReplayObject]) -> list[list[ReplayObject]]:
    """Creatures each have a row. Missiles come by the hundred, so those of a name share one."""
    groups: dict[str | int, list[ReplayObject]] = {}
    for index, each in enumerate(objects):
        groups.setdefault(index if each.is_creature else each.name or index, []).append(each)
    return sorted(groups.values(), key=_distances, reverse=True)


def _distances(group: list[ReplayObject]) -> tuple[float, float]:
    """The reported distance, and the simulated one."""
    return sum(each.reported_distance_m for each in group), sum(each.distance_m for each in group)


def _object_row(group: list[ReplayObject]) -> tuple[str, ...]:
    first = group[0]
    reported, simulated = _distances(group)
    return (
        _name(first),
        f"{len(group):,} of them" if group[1:] else hex_id(first.object_id),
        f"{reported:,.1f} m",
        _speed(first.run_speed_mps),
        f"{simulated:,.1f} m",
        _speed(max(each.top_speed_mps for each in group)),
    )


def _accuracy(summary: Summary) -> list[str]:
    rows = [
        (GROUP_TITLES[group], f"{each.reports:,}", f"{each.median_m:.2f} m", f"{each.p90_m:.2f} m")
        for group, each in summary.accuracy.items()
        if each.reports
    ]
    table = aligned([("", "reports", "median", "90% within"), *rows], right=[1, 2, 3])
    return _section("How far each position report was from its prediction", table if rows else [])


def _skipped(summary: Summary) -> list[str]:
    rows = [(f"{notice.count:,}", notice.message) for notice in summary.skipped]
    rows += [("!", notice.message) for notice in summary.warnings]
    return _section("Skipped", aligned(rows, right=[0]))


def _section(title: str, lines: list[str], left_out: int = 0) -> list[str]:
    more = [f"and {left_out:,} more, which --json lists"] if left_out else []
    return [title, *(f"  {line}" for line in (*lines, *more))] if lines else []


def _name(tracked: ReplayObject) -> str:
    if tracked.name is None:
        kind = "player" if tracked.is_player else "creature" if tracked.is_creature else "object"
        return f"unnamed {kind}"
    name = printable(tracked.name)
    return name if len(name) <= NAME_WIDTH else name[: NAME_WIDTH - 3] + "..."


def _speed(speed: float | None) -> str:
    return f"{speed:.1f} m/s" if speed else "-"
