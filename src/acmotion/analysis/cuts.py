"""`acmotion.cut`. A cut is diagnosed before it is written, and widened until it agrees.

A new world cannot be given everything that the old one had, such as the phase of an animation, and
a detector has no history in it. How much lead-in makes up for that depends on the glitch.

No lead-in restores the beat on which a target tells its chasers where it is, twice a second. That
beat begins with the cut, so the last resort is to begin at each tick of it.
"""

import gzip
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import product
from math import floor
from pathlib import Path

from acmotion.analysis.analysis import Analysis, diagnosed
from acmotion.analysis.rereading import keep
from acmotion.capture.arguments import (
    Ports,
    Source,
    capture_name,
    is_standard_input,
    standard_input,
)
from acmotion.capture.writer import MADE_UP_START
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.motion.tracker import CHECK_INTERVAL_S
from acmotion.core.world.clock import TICKS_PER_SECOND
from acmotion.cutting.footage import Footage, Line
from acmotion.cutting.packets import pcap_of
from acmotion.cutting.privacy import Aliases, rebuilt
from acmotion.errors import InputError
from acmotion.findings.finding import Finding, Severity
from acmotion.playback.options import CaptureOptions, capture_options
from acmotion.support.files import StrPath, replacing, require_distinct, require_place_for
from acmotion.support.text import counted
from acmotion.support.values import clock_text, hex_id
from acmotion.values.selecting import EVERYTHING, ObjectKey, Time, select

MARGINS_S = (0, 2, 3, 5, 10, 20, 40)  # These lead-ins are tried in turn.
BEAT_MARGINS_S = (0, 2, 5)
BEAT_TICKS = round(CHECK_INTERVAL_S * TICKS_PER_SECOND) + 1  # Rounding can cost a beat one tick.
LONGEST_TAIL_S = 5  # The end is put back by the margin too, up to this much.
CONTEXT_S = 2.0  # A finding is cut with this much on each side.
SIZE_TOLERANCE = 0.1
SAME_SIZE_M = 0.05
SAME_TIME_S = 1.0

Stretch = tuple[int, float]  # the tick of the start, and the time of the end


@dataclass(frozen=True)
class Cut:
    """`start` and `end` are in the capture's time. The cut's own time begins at 0."""

    data: bytes
    start: float
    end: float
    repeated: list[Finding]
    missing: list[Finding]
    invented: list[Finding]
    about_capture: list[str]

    def notes(self) -> list[str]:
        return [f"It repeats the {_words(each)}." for each in self.repeated]

    def warnings(self) -> list[str]:
        return [
            *self.about_capture,
            *(f"the cut does not repeat the {_words(each)}" for each in self.missing),
            *(f"the cut shows a {_words(each)} that the capture lacks" for each in self.invented),
        ]


def cut(
    capture: Source,
    out: StrPath,
    *,
    start: Time | None = None,
    end: Time | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    finding: int | None = None,
    anonymise: bool = False,
    dats: StrPath | None = None,
    client: int | None = None,
    server_ports: Ports = None,
) -> Path:
    """Write a stretch of a capture as a small pcap that is safe to publish, and return its path.

    Give `start` and `end`, or `finding`: a place, from 1, in what `diagnose` lists for the same
    arguments. `anonymise` replaces the names and ids of players. If the cut's findings are not the
    capture's, or the capture is damaged, a Python warning says so.
    """
    require_a_choice(start, end, objects or None, finding)
    options = capture_options(
        dats=dats, objects=objects, start=start, end=end, client=client, server_ports=server_ports
    )
    for warning in save_cut(capture, out, options, finding, anonymise).warnings():
        warnings.warn(warning, stacklevel=2)
    return Path(out)


def require_a_choice(*given: object) -> None:
    if all(each is None for each in given):
        raise InputError("say what to cut: a start or an end, an object, or a finding")


def save_cut(
    capture: Source, out: StrPath, options: CaptureOptions, number: int | None, anonymise: bool
) -> Cut:
    selection = options.selection
    require_distinct("is the capture itself; give the cut a name of its own", capture, out)
    require_place_for(out)
    name = capture_name(capture)
    source, again = keep(standard_input() if is_standard_input(capture) else capture, name)
    options = replace(options, name=name)
    wanted = diagnosed(source, options).findings()
    if number is not None:
        wanted = [_numbered(wanted, number, name)]
        selection = select(wanted[0].object_id, wanted[0].time, wanted[0].end_time)
    cutter = Cutter(again(), replace(options, selection=selection), wanted, anonymise)
    best = cutter.best()
    if Path(out).suffix.lower() == ".gz":
        best = replace(best, data=gzip.compress(best.data, mtime=0))
    with replacing(out) as scratch:
        scratch.write_bytes(best.data)
    return best


class Cutter:
    """The stretch is the selection's, widened to hold the whole of each wanted finding."""

    def __init__(
        self, source: Source, options: CaptureOptions, wanted: list[Finding], anonymise: bool
    ) -> None:
        self._selection = selection = options.selection
        self._wanted = wanted
        self._anonymise = anonymise
        self._start = min([selection.start, *(_beginning(each) - CONTEXT_S for each in wanted)])
        self._end = max([selection.end, *(each.end_time + CONTEXT_S for each in wanted)])
        self._whole = whole = Analysis(source, replace(options, selection=EVERYTHING))
        whole.want_findings()
        starts = (start for start, _ in [*self._widenings(), *self._beats()])
        footage = Footage(whole.run.replayer.client, starts, self._end + LONGEST_TAIL_S)
        self._footage = whole.run.add(footage)
        whole.play()

    def best(self) -> Cut:
        """The smallest that agrees with the capture, or else the one that comes nearest."""
        tried = []
        for each in self._attempts():
            if not (each.missing or each.invented):
                return each
            tried.append(each)
        return min(tried, key=lambda each: (len(each.missing), len(each.invented)))

    def _widenings(self) -> Iterator[Stretch]:
        """Each begins on a whole second, which keeps the two clocks easy to compare."""
        for margin in MARGINS_S:
            start = floor(self._start - margin) * TICKS_PER_SECOND
            yield max(0, start), self._end + min(margin, LONGEST_TAIL_S)

    def _beats(self) -> Iterator[Stretch]:
        for margin, ticks in product(BEAT_MARGINS_S, range(BEAT_TICKS)):
            start = floor((self._start - margin) * TICKS_PER_SECOND) - ticks
            yield max(0, start), self._end + margin

    def _attempts(self) -> Iterator[Cut]:
        """Other creatures are added if need be, since they can block an object."""
        run = self._whole.run
        casts: list[set[int] | None] = [None]
        if self._selection.filters:
            chosen = {each.id for each in run.objects if self._selection.chooses(each)}
            casts = [chosen, chosen | {each.id for each in run.objects if each.is_creature}]
        for stretches in self._widenings(), self._beats():
            for cast, (start, end) in product(casts, dict.fromkeys(stretches)):
                lines = self._footage.lines(start, end, cast)
                if not lines:
                    last = clock_text(run.replayer.timeline.now)
                    raise InputError(f"{run.name}: has nothing to cut then; it ends at {last}")
                yield self._judged(lines)

    def _judged(self, lines: list[Line]) -> Cut:
        whole, start = self._whole, lines[0].time
        names = (each.name for each in whole.run.objects if is_player_id(each.id))
        aliases = Aliases((line.message for line in lines), names) if self._anonymise else None
        date = whole.reader.start_time
        data = pcap_of(
            [line._replace(message=rebuilt(line.message, aliases)) for line in lines],
            self._footage.gaps,
            date + start if date and not self._anonymise else MADE_UP_START,
        )
        real_ids = {} if aliases is None else {new: old for old, new in aliases.ids.items()}
        shown = [
            replace(
                each,
                time=each.time + start,
                end_time=each.end_time + start,
                object_id=real_ids.get(each.object_id, each.object_id),
            )
            for each in diagnosed(BytesIO(data), CaptureOptions(whole.run.game_data)).findings()
        ]
        repeated = [one for one in self._wanted if any(_repeats(each, one) for each in shown)]
        missing = [one for one in self._wanted if one not in repeated]
        real = whole.findings()
        invented = [
            each
            for each in shown
            if each.severity is not Severity.INFO and not any(_is_like(each, one) for one in real)
        ]
        return Cut(data, start, lines[-1].time, repeated, missing, invented, whole.named_warnings())


def _numbered(findings: list[Finding], number: int, name: str) -> Finding:
    if not (isinstance(number, int) and 1 <= number <= len(findings)):
        has = counted(len(findings), "finding")
        raise InputError(f"{name}: has no finding {number!r}; it has {has}, counted from 1")
    return findings[number - 1]


def _beginning(finding: Finding) -> float:
    return min([finding.time, *(each.time for each in finding.evidence)])


def _is_like(finding: Finding, other: Finding) -> bool:
    return (
        (finding.kind, finding.object_id, finding.severity)
        == (other.kind, other.object_id, other.severity)
        and finding.time <= other.end_time + SAME_TIME_S
        and other.time <= finding.end_time + SAME_TIME_S
    )


def _repeats(finding: Finding, original: Finding) -> bool:
    allowed = max(SIZE_TOLERANCE * original.distance_m, SAME_SIZE_M)
    return _is_like(finding, original) and abs(finding.distance_m - original.distance_m) <= allowed


def _words(finding: Finding) -> str:
    kind = finding.kind.replace("_", " ")
    return f"{kind} of {hex_id(finding.object_id)} at {clock_text(finding.time)}"
