"""What a worker makes of one capture: a Parquet file, as bytes, for each data set."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from acmotion.analysis.analysis import Analysis
from acmotion.analysis.listings import FINDING_COLUMNS, OBJECT_COLUMNS, finding_row
from acmotion.batch.store import CAPTURES, FINDINGS, OBJECTS, PROFILES, REPORTS, STAMP_KEY, TRACES
from acmotion.batch.upgrade import START_COLUMN
from acmotion.export.arrow import parquet_writer
from acmotion.export.schema import Batch, Column, Schema, Type, typed_columns
from acmotion.findings.finding import Finding, Severity
from acmotion.playback.options import capture_options
from acmotion.playback.outputs import Output, TraceOutput, trace_schema
from acmotion.playback.reports import REPORT_SCHEMA, ReportOutput
from acmotion.playback.summary import Summary
from acmotion.profile.figures import profile_of
from acmotion.profile.measures import Samples


@dataclass(frozen=True)
class Settings:
    traces: bool
    dats: str | None
    server_ports: list[int]


class Tables(NamedTuple):
    files: dict[str, bytes]
    overview: dict[str, Any]  # This is the one row of the file for `captures/`.


def _schema(table: str, columns: list[Column]) -> Schema:
    return Schema(f"batch_{table}", [Column("capture", Type.TEXT), *columns])


SCHEMAS = {
    CAPTURES: _schema(
        CAPTURES,
        typed_columns(
            (Type.TEXT, "error start_time"),
            (Type.FLOAT, "duration_s"),
            (Type.TEXT, "motion player_id player_name"),
            (Type.INTEGER, "clients messages objects findings error_findings"),
            (Type.TEXT, "warnings"),
            (Type.TIMESTAMP, START_COLUMN),
        ),
    ),
    OBJECTS: _schema(OBJECTS, OBJECT_COLUMNS),
    FINDINGS: _schema(FINDINGS, FINDING_COLUMNS),
    PROFILES: _schema(
        PROFILES,
        typed_columns(
            (Type.TEXT, "figure unit flags"),
            (Type.FLOAT, "value"),
            (Type.INTEGER, "samples"),
        ),
    ),
}


def tables_of(settings: Settings, stamp: str, file: Path, name: str) -> Tables:
    options = capture_options(dats=settings.dats, server_ports=settings.server_ports, name=name)
    analysis = Analysis(file, options)
    analysis.want_findings()
    samples = Samples()
    analysis.want_profile(samples)
    outputs: dict[str, Output] = {REPORTS: ReportOutput(analysis.run)}
    if settings.traces:
        outputs[TRACES] = TraceOutput(analysis.run)
    files = _streamed_tables(name, analysis, outputs)
    summary, findings = analysis.summary(), analysis.findings()
    overview = _overview(summary, findings, analysis.warnings())
    overview |= {"clients": analysis.reader.clients, START_COLUMN: _start(summary, analysis)}
    files |= {
        OBJECTS: _table(OBJECTS, name, (each.to_dict() for each in summary.objects)),
        FINDINGS: _table(FINDINGS, name, map(finding_row, findings)),
        PROFILES: _table(PROFILES, name, profile_of(samples).rows()),
        CAPTURES: _table(CAPTURES, name, [overview], stamp),
    }
    return Tables(files, overview)


def failure_table(name: str, error: str) -> bytes:
    blank = dict.fromkeys(column.name for column in SCHEMAS[CAPTURES].columns)
    return _table(CAPTURES, name, [blank | {"error": error}])


def empty_tables(with_traces: bool) -> dict[str, bytes]:
    streamed = {REPORTS: REPORT_SCHEMA, **({TRACES: trace_schema([])} if with_traces else {})}
    schemas = SCHEMAS | {table: _of_capture(table, "", each) for table, each in streamed.items()}
    return {table: _parquet(schema, []) for table, schema in schemas.items()}


def _overview(summary: Summary, findings: list[Finding], warnings: list[str]) -> dict[str, Any]:
    player = {} if summary.player is None else summary.player.to_dict()
    return {
        "error": None,
        "start_time": summary.start_time,
        "duration_s": summary.duration_s,
        "motion": summary.motion,
        "player_id": player.get("object_id"),
        "player_name": player.get("name"),
        "messages": summary.messages,
        "objects": len(summary.objects),
        "findings": len(findings),
        "error_findings": sum(each.severity is Severity.ERROR for each in findings),
        "warnings": "\n".join(warnings) or None,
    }


def _start(summary: Summary, analysis: Analysis) -> datetime | None:
    """It has no zone, as DuckDB needs pytz to give Python one that has."""
    if summary.start_time is None:
        return None
    return datetime.fromtimestamp(analysis.reader.start_time, UTC).replace(tzinfo=None)


def _table(table: str, capture: str, rows: Iterable[Mapping[str, Any]], stamp: str = "") -> bytes:
    schema = replace(SCHEMAS[table], metadata={STAMP_KEY: stamp} if stamp else {})
    return _parquet(schema, schema.batches({**row, "capture": capture} for row in rows))


def _streamed_tables(
    capture: str, analysis: Analysis, outputs: dict[str, Output]
) -> dict[str, bytes]:
    """Play the capture, and gather the tables whose rows come as it plays."""
    files = {table: BytesIO() for table in outputs}
    with ExitStack() as stack:
        writers = {
            output: stack.enter_context(_writer(files[table], table, capture, output.schema))
            for table, output in outputs.items()
        }
        analysis.stream(writers)
    return {table: file.getvalue() for table, file in files.items()}


@contextmanager
def _writer(
    file: BytesIO, table: str, capture: str, schema: Schema
) -> Iterator[Callable[[Batch], None]]:
    with parquet_writer(file, _of_capture(table, capture, schema)) as write:
        yield lambda batch: write([memoryview(array("q", [0]) * schema.row_count(batch)), *batch])


def _of_capture(table: str, capture: str, schema: Schema) -> Schema:
    column = Column("capture", Type.TEXT, label=lambda _: capture)
    return Schema(f"batch_{table}", [column, *schema.columns])


def _parquet(schema: Schema, batches: Iterable[Batch]) -> bytes:
    file = BytesIO()
    with parquet_writer(file, schema) as write:
        for batch in batches:
            write(batch)
    return file.getvalue()
