"""The result of `replay`, and its tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from acmotion.analysis.analysis import Analysis, diagnosed
from acmotion.capture.arguments import Source
from acmotion.core.replay.selection import Selection
from acmotion.export.arrow import to_arrow
from acmotion.export.schema import Batch
from acmotion.export.tables import write_table
from acmotion.playback.options import CaptureOptions
from acmotion.playback.outputs import FixOutput, FixRow, Output, TraceOutput, TraceRow
from acmotion.playback.reports import ReportOutput, ReportRow
from acmotion.playback.run import Run
from acmotion.playback.summary import ReplayObject, Summary
from acmotion.playback.text import report_lines
from acmotion.support.files import StrPath
from acmotion.support.text import counted
from acmotion.support.values import clock_text
from acmotion.values.selecting import ObjectKey, Time, filter_for, no_such_object, select

if TYPE_CHECKING:
    from acmotion.findings.finding import Finding

Row = TypeVar("Row")


class ReplayTable(Generic[Row]):
    """Rows in order of time. Each use replays the capture afresh, so any length will do."""

    def __init__(self, title: str, begin: Callable[[], tuple[Output, Iterator[Batch]]]) -> None:
        self._title = title
        self._begin = begin

    def __iter__(self) -> Iterator[Row]:
        output, batches = self._begin()
        for batch in batches:
            yield from output.rows(batch)

    def to_arrow(self) -> Any:
        """Return a `pyarrow.Table`, which `.to_pandas()` or `polars.from_arrow` can take."""
        output, batches = self._begin()
        return to_arrow(output.schema, batches)

    def write(self, out: StrPath) -> int:
        """Write `.csv`, `.jsonl` or `.parquet`, and return the number of rows."""
        output, batches = self._begin()
        return write_table(out, output.schema, batches)

    def __repr__(self) -> str:
        return f"<ReplayTable: {self._title}; iterate, or call to_arrow() or write(path)>"


class Replay:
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
    def objects(self) -> list[ReplayObject]:
        """The furthest travelled first."""
        return list(self._summary.objects)

    @property
    def warnings(self) -> list[str]:
        return [notice.message for notice in self._summary.warnings]

    @property
    def summary(self) -> dict[str, Any]:
        """What `acmotion replay --json` prints."""
        return self._summary.to_dict()

    @property
    def findings(self) -> "list[Finding]":
        """What `diagnose` gives. The first use replays the capture, unless `replay` found them."""
        if self._findings is None:
            self._findings = diagnosed(self._source(), self._options).findings()
        return list(self._findings)

    @property
    def traces(self) -> ReplayTable[TraceRow]:
        """Every object at 30 Hz."""
        return self._trace(f"the traces of {self.name}", self._selection, self._idle)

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
        title = f"the trace of {found!r}"
        return self._trace(title, selection, self._idle if idle is None else idle)

    def to_arrow(self) -> Any:
        """Return the traces as a `pyarrow.Table`."""
        return self.traces.to_arrow()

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

    def _trace(self, title: str, selection: Selection, idle: bool) -> ReplayTable[TraceRow]:
        return ReplayTable(
            title, lambda: self._begin(selection, lambda run: TraceOutput(run, idle))
        )

    def _begin(
        self, selection: Selection, add_output: Callable[[Run], Output]
    ) -> tuple[Output, Iterator[Batch]]:
        analysis = Analysis(self._source(), replace(self._options, selection=selection))
        output = add_output(analysis.run)
        return output, analysis.batches(output)
