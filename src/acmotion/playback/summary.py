"""What a finished replay found, as plain values."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal

from acmotion.capture.notices import Notice
from acmotion.capture.reader import CaptureReader
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.measure.places import Visit
from acmotion.core.replay.histogram import Histogram
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.export.schema import FORMAT_VERSION
from acmotion.gamedata.nominal.clips import is_nominal
from acmotion.playback.notices import skipped_in, warnings_of
from acmotion.playback.playing import duration_of
from acmotion.playback.run import Run
from acmotion.support.places import format_loc, format_map
from acmotion.support.values import hex_id

DECIMALS = 3
LAST_DATE = 253_402_300_000  # Unix time; `datetime` ends with the year 9999


@dataclass(frozen=True, repr=False)
class ReplayObject:
    """One object of a capture. docs/replay.md describes the fields."""

    object_id: int
    name: str | None
    class_id: int | None
    motion_table: int | None
    is_capturing_player: bool
    is_player: bool
    is_creature: bool
    is_stand_in: bool
    nominal_motion: bool
    level_floor: bool
    first_time: float
    last_time: float
    reports: int
    distance_m: float
    top_speed_mps: float
    run_speed_mps: float | None
    run_samples: int
    reported_distance_m: float = 0.0
    first_loc: str | None = None
    last_loc: str | None = None
    scale: float | None = None
    run_rate: float | None = None

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        table = None if self.motion_table is None else hex_id(self.motion_table)
        return values | {"object_id": hex_id(self.object_id), "motion_table": table}

    def __repr__(self) -> str:
        return (
            f"ReplayObject({hex_id(self.object_id)}, name={self.name!r}, "
            f"reported_distance_m={self.reported_distance_m:.1f}, "
            f"distance_m={self.distance_m:.1f}, top_speed_mps={self.top_speed_mps:.1f})"
        )


@dataclass(frozen=True)
class Place:
    time: float
    loc: str
    map: str | None
    by_teleport: bool


@dataclass(frozen=True)
class Accuracy:
    reports: int
    median_m: float | None
    p90_m: float | None


@dataclass(frozen=True)
class Summary:
    capture: str
    start_time: str | None
    duration_s: float
    messages: int
    is_whole: bool  # If not, reading stopped after the chosen end.
    motion: Literal["nominal", "dats"]
    is_sandbox: bool
    player_id: int | None
    player: ReplayObject | None
    places: list[Place]
    objects: list[ReplayObject]
    accuracy: dict[str, Accuracy]
    skipped: list[Notice]
    warnings: list[Notice]

    def fallbacks(self) -> dict[str, int]:
        return {
            "nominal_motion": sum(each.nominal_motion for each in self.objects),
            "level_floor": sum(each.level_floor for each in self.objects),
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT_VERSION,
            "capture": self.capture,
            "start_time": self.start_time,
            "duration_s": self.duration_s,
            "messages": self.messages,
            "motion": self.motion,
            "fallbacks": self.fallbacks(),
            "player_id": None if self.player_id is None else hex_id(self.player_id),
            "player": self.player and self.player.to_dict(),
            "places": [asdict(place) for place in self.places],
            "accuracy": {group: asdict(figures) for group, figures in self.accuracy.items()},
            "skipped": [asdict(notice) for notice in self.skipped],
            "warnings": [asdict(notice) for notice in self.warnings],
            "objects": [each.to_dict() for each in self.objects],
        }


def summarise(run: Run, reader: CaptureReader) -> Summary:
    """Call once the run is finished. The objects come with the furthest travelled first."""
    errors = run.accuracy
    player = run.replayer.table.player
    objects = [_describe(tracked) for tracked in run.objects if tracked.is_chosen]
    groups = {"local": errors.local, "remote": errors.remote, "still": errors.still}
    return Summary(
        capture=reader.name,
        start_time=_date(reader.start_time),
        duration_s=round(duration_of(run, reader), DECIMALS),
        messages=reader.counts["messages"],
        is_whole=not reader.is_stopped,
        motion="nominal" if run.game_data.files is None else "dats",
        is_sandbox=bool(run.is_sandbox),
        player_id=run.replayer.client.inbound.player_id or None,
        player=None if player is None else _describe(player),
        places=[_place(visit) for visit in run.places.visits],
        objects=sorted(objects, key=lambda each: -each.distance_m),
        accuracy={group: _accuracy(each) for group, each in groups.items()},
        skipped=skipped_in(run, reader),
        warnings=warnings_of(run, reader),
    )


def _describe(tracked: TrackedObject) -> ReplayObject:
    description, body = tracked.description, tracked.body
    player = body.table_player()
    is_described = tracked.is_described
    reported = tracked.reported
    run_speeds = reported.run_speed.unobstructed()
    run_speed = run_speeds.mean()
    return ReplayObject(
        object_id=tracked.id,
        name=tracked.name or None,
        class_id=description.class_id if is_described else None,
        motion_table=(description.physics.motion_table or None) if is_described else None,
        is_capturing_player=tracked.is_local,
        is_player=is_player_id(tracked.id),
        is_creature=tracked.is_creature,
        is_stand_in=not is_described,
        nominal_motion=is_nominal(body.setup.id if player is None else player.table.id),
        level_floor=tracked.used_level_floor,
        first_time=round(tracked.first_time, DECIMALS),
        last_time=round(tracked.last_time, DECIMALS),
        reports=reported.reports,
        distance_m=round(tracked.odometer.distance, DECIMALS),
        top_speed_mps=round(max(_top_speed(tracked), run_speed or 0.0), DECIMALS),
        run_speed_mps=run_speed,
        run_samples=run_speeds.count,
        reported_distance_m=round(reported.distance(), DECIMALS),
        first_loc=None if reported.first is None else format_loc(reported.first),
        last_loc=None if reported.last is None else format_loc(reported.last),
        scale=round(description.physics.scale or 1.0, DECIMALS) if is_described else None,
        run_rate=None if reported.run_rate is None else round(reported.run_rate, DECIMALS),
    )


def _top_speed(tracked: TrackedObject) -> float:
    """An object that only its reports have moved is given their pace."""
    return tracked.odometer.top_speed() or tracked.reported.pace()


def _place(visit: Visit) -> Place:
    position = visit.position
    time = round(visit.time, DECIMALS)
    return Place(time, format_loc(position), format_map(position.cell), visit.by_teleport)


def _accuracy(errors: Histogram) -> Accuracy:
    return Accuracy(errors.count, errors.percentile(50), errors.percentile(90))


def _date(unix_time: float) -> str | None:
    if not 0 < unix_time < LAST_DATE:
        return None
    return datetime.fromtimestamp(unix_time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
