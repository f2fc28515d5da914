"""The result of `replay`, and its tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from acmotion.analysis.analysis import Analysis, diagnosed
from acmotion.analysis.listings import Findings, Objects
from acmotion.analysis.stored_traces import StoredTraces
from acmotion.capture.arguments import Source
from acmotion.core.replay.selection import Selection
from acmotion.export.html_table import paragraph
from acmotion.export.schema import Batch, Schema
from acmotion.export.tables import write_table
from acmotion.export.tabular import Tabular
from acmotion.playback.options import CaptureOptions
from acmotion.playback.outputs import FixOutput, FixRow, Output, TraceOutput, TraceRow, trace_rows
from acmotion.playback.reports import ReportOutput, ReportRow
from acmotion.playback.run import Run
from acmotion.playback.summary import ReplayObject, Summary
from acmotion.playback.text import report_lines
from acmotion.support.extras import needed
from acmotion.support.files import StrPath
from acmotion.support.text import counted
from acmotion.support.values import clock_text
from acmotion.values.checks import within
from acmotion.values.selecting import ObjectKey, Time, filter_for, no_such_object, select

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from acmotion.analysis.embedding import EmbeddedPage
    from acmotion.findings.finding import Finding

Row = TypeVar("Row")


class Pass(NamedTuple):
    """One reading of a table. `rows` makes a batch's rows."""

    schema: Schema
    batches: Iterator[Batch]
    rows: Callable[[Batch], list[Any]]


class ReplayTable(Tabular, Generic[Row]):
    """Rows in order of time. Each use streams them afresh, so any length will do."""

    def __init__(self, title: str, begin: Callable[[], Pass]) -> None:
        self._title = title
        self._begin = begin

    def __iter__(self) -> Iterator[Row]:
        reading = self._begin()
        return chain.from_iterable(map(reading.rows, reading.batches))

    def write(self, out: StrPath) -> int:
        """Write `.csv`, `.jsonl` or `.parquet`, and return the number of rows."""
        return write_table(out, *self._table())

    def __repr__(self) -> str:
        return f"<ReplayTable: {self._title}; iterate, or call to_arrow() or write(path)>"

    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        return self._begin()[:2]


class Replay(Tabular):
    """A replayed capture. Printing it gives the summary that `acmotion replay` prints."""

    def __init__(
        self,
        summary: Summary,
        findings: "list[Finding] | None",
        source: Callable[[], Source],
        options: CaptureOptions,
        idle: bool,
    ) -> None:
        self._summary = summary
        self._findings = findings
        self._source = source
        self._options = options
        self._selection = options.selection
        self._idle = idle
        self._stored: dict[bool, StoredTraces] = {}  # with idle rows, and without
        self._has_traced_idle = False

    @property
    def name(self) -> str:
        return self._summary.capture

    @property
    def duration_s(self) -> float:
        return self._summary.duration_s

    @property
    def player(self) -> ReplayObject | None:
        """The character whose client was captured."""
        return self._summary.player

    @property
    def objects(self) -> Objects:
        """The furthest travelled first."""
        return Objects(self._summary.objects)

    @property
    def warnings(self) -> list[str]:
        return [notice.message for notice in self._summary.warnings]

    @property
    def summary(self) -> dict[str, Any]:
        """What `acmotion replay --json` prints."""
        return self._summary.to_dict()

    @property
    def findings(self) -> Findings:
        """What `diagnose` gives. The first use replays the capture, unless `replay` found them."""
        if self._findings is None:
            self._findings = diagnosed(self._source(), self._options).findings_with_warning()
        return Findings(self._findings)

    @property
    def traces(self) -> ReplayTable[TraceRow]:
        """Every object at 30 Hz."""
        title = f"the traces of {self.name}"
        return ReplayTable(title, lambda: self._begin_traces(self._selection, self._idle))

    @property
    def fixes(self) -> ReplayTable[FixRow]:
        """Each position report, beside its prediction."""
        title = f"the fixes of {self.name}"
        return ReplayTable(title, lambda: self._begin(self._selection, FixOutput))

    @property
    def reports(self) -> ReplayTable[ReportRow]:
        """Every position as it was sent, creations included."""
        title = f"the reports of {self.name}"
        return ReplayTable(title, lambda: self._begin(self._selection, ReportOutput))

    def object(self, key: ObjectKey) -> ReplayObject:
        """Find an object by id or name. Of several with one name, the furthest travelled."""
        wanted = filter_for(key)
        for each in self._summary.objects:
            if wanted.fits(each.object_id, each.name or "", each.is_capturing_player):
                return each
        raise no_such_object(self.name, wanted, (each.name or "" for each in self._summary.objects))

    def trace(
        self,
        key: ReplayObject | ObjectKey,
        *,
        start: Time | None = None,
        end: Time | None = None,
        idle: bool | None = None,
    ) -> ReplayTable[TraceRow]:
        """One object's rows. Whatever is not given is as it was for `replay`."""
        found = key if isinstance(key, ReplayObject) else self.object(key)
        selection = select(found.object_id, start, end, usual=self._selection)
        with_idle = bool(self._idle if idle is None else idle)
        begin = partial(self._begin_one_trace, found.object_id, selection, with_idle)
        return ReplayTable(f"the trace of {found!r}", begin)

    def show(
        self, *, start: Time | None = None, end: Time | None = None, height: int = 600
    ) -> "EmbeddedPage":
        """The 3D page, which a notebook shows from a cell's last line. `height` is in pixels."""
        from acmotion.analysis.embedding import HEIGHT_PIXELS, embedded

        pixels = round(within("height", height, HEIGHT_PIXELS))
        times = select(None, start, end, usual=self._selection)
        analysis = self._analysis(Selection(self._selection.filters, times.start, times.end))
        analysis.want_page(with_models=False)
        analysis.play()
        return embedded(analysis.page(), pixels)

    def plot(self) -> "Figure":
        """Draw the paths and findings from above, with a map for each area. It needs Matplotlib."""
        needed(
            "matplotlib", "plot() needs Matplotlib: `pip install matplotlib`, or the plot extra."
        )
        from acmotion.analysis.plotting import draw_maps

        return draw_maps(self._summary, self.traces, self.findings)

    def write(self, out: StrPath) -> int:
        """Write the traces as `.csv`, `.jsonl` or `.parquet`, and return the number of rows."""
        return self.traces.write(out)

    def __str__(self) -> str:
        return "\n".join(report_lines(self._summary))

    def __repr__(self) -> str:
        player = self.player and self.player.name
        return (
            f"<Replay of {self.name!r}: {clock_text(self.duration_s)}, "
            f"{counted(len(self.objects), 'object')}{f', player {player!r}' if player else ''}>"
        )

    def _repr_html_(self) -> str:
        """The findings are shown only if they are known, as finding them takes another pass."""
        notes = [repr(self)[1:-1], *(f"Warning: {each}" for each in self.warnings)]
        tables = [self.objects, *([] if self._findings is None else [self.findings])]
        return "".join([*map(paragraph, notes), *(each._repr_html_() for each in tables)])

    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        return self.traces._table()

    def _analysis(self, selection: Selection) -> Analysis:
        return Analysis(self._source(), replace(self._options, selection=selection))

    def _begin(self, selection: Selection, add_output: Callable[[Run], Output]) -> Pass:
        analysis = self._analysis(selection)
        output = add_output(analysis.run)
        return Pass(output.schema, analysis.batches(output), output.rows)

    def _begin_traces(self, selection: Selection, idle: bool) -> Pass:
        return self._begin(selection, lambda run: TraceOutput(run, idle))

    def _begin_one_trace(self, object_id: int, wanted: Selection, idle: bool) -> Pass:
        usual = self._selection
        is_within = usual.covers(wanted.start) and usual.covers(wanted.end)
        if not is_within or (idle and not self._has_traced_idle):
            self._has_traced_idle |= idle  # Every idle row is too much to store for one object.
            return self._begin_traces(wanted, idle)
        if idle not in self._stored:
            everyone = self._begin_traces(select(usual=usual), idle)
            self._stored[idle] = StoredTraces(everyone.schema, everyone.batches)
        stored = self._stored[idle]
        batches = stored.batches(object_id, wanted.start, wanted.end)
        return Pass(stored.schema, batches, partial(trace_rows, stored.schema))
