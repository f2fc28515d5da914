"""A profile, or two side by side, as plain text."""

from collections.abc import Iterable
from pathlib import PurePath
from textwrap import wrap

from acmotion.core.replay.histogram import LARGEST
from acmotion.profile.figures import Figure, Profile
from acmotion.profile.measures import MEASURES, Unit
from acmotion.support.flag_names import MOVE_FLAGS, flag_names
from acmotion.support.text import aligned, counted, printable
from acmotion.support.values import clock_text, hex_id

TEXT_WIDTH = 96
FLAGS_LISTED = 3
METHOD = "Times and distances are medians. A figure with no samples is left out."
ORDER = "The largest differences come first, and a figure with few samples counts for less."


def profile_lines(profile: Profile) -> list[str]:
    names = [name for name, figure in profile.figures.items() if figure.value is not None]
    flags = [
        line
        for name in names
        for each, count in list(profile.figures[name].flags.items())[:FLAGS_LISTED]
        for line in _named(f"{MEASURES[name].label} {hex_id(each)}, {counted(count, 'time')}", each)
    ]
    return _paragraphs([_source(profile)], _table(names, profile), flags, [METHOD])


def comparison_lines(profile: Profile, other: Profile) -> list[str]:
    both = list(profile.differences_from(other))
    only_ours = [n for n, f in profile.figures.items() if f.value is not None and n not in both]
    flags = [
        line for name in both for line in _flag_changes(profile.figures[name], other.figures[name])
    ]
    return _paragraphs(
        [_source(profile), f"against {_source(other)}"],
        _table([*both, *only_ours], profile, other),
        flags,
        [METHOD, ORDER],
        wrap(other.note or "", TEXT_WIDTH),
    )


def _paragraphs(*paragraphs: list[str]) -> list[str]:
    return [printable(line) for lines in paragraphs if lines for line in ["", *lines]][1:]


def _title(profile: Profile) -> str:
    names = profile.captures
    return PurePath(names[0]).name if len(names) == 1 else counted(len(names), "capture")


def _source(profile: Profile) -> str:
    return f"{_title(profile)}: {clock_text(profile.duration_s)} of play"


def _table(names: Iterable[str], *profiles: Profile) -> list[str]:
    heading = ["", *(cell for each in profiles for cell in (_title(each), "samples"))]
    rows = [
        [MEASURES[name].label, *(cell for each in profiles for cell in _cells(each.figures[name]))]
        for name in names
    ]
    return aligned([heading, *rows], right=range(1, len(heading)))


def _cells(figure: Figure) -> tuple[str, str]:
    value, unit = figure.value, MEASURES[figure.name].unit
    if value is None:
        text = "-"
    elif unit is Unit.FLAGS:
        text = hex_id(next(iter(figure.flags))) + (f" ({value:.0%})" if value < 1 else "")
    elif unit is Unit.SHARE:
        text = f"{value:.2%}" if 0 < value < 0.1 else f"{value:.0%}"
    elif unit is Unit.PER_MINUTE:
        text = f"{value:.2f}"
    else:
        text = "no limit" if value >= LARGEST else f"{value:.2f} {unit}"
    return text, f"{figure.samples:,}"


def _flag_changes(figure: Figure, other: Figure) -> list[str]:
    """The commonest flags by name, and how they differ from the other side's."""
    if not figure.flags:
        return []
    ours, theirs = next(iter(figure.flags)), next(iter(other.flags))
    lines = _named(f"{MEASURES[figure.name].label} {hex_id(ours)}", ours)
    for verb, bits in ("adds to", ours & ~theirs), ("lacks from", theirs & ~ours):
        if bits:
            lines += _named(f"  What it {verb} {hex_id(theirs)}", bits)
    return lines


def _named(heading: str, flags: int) -> list[str]:
    names = " ".join(flag_names(flags, MOVE_FLAGS)) or "none"
    return wrap(f"{heading}: {names}", TEXT_WIDTH, subsequent_indent="    ")
