"""A replay's objects and findings: plain lists, which are tables too."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from acmotion.export.html_table import first_rows
from acmotion.export.schema import Batch, Schema, Type, typed_columns
from acmotion.export.tabular import Tabular
from acmotion.playback.summary import ReplayObject

if TYPE_CHECKING:
    from acmotion.findings.finding import Finding

OBJECT_COLUMNS = typed_columns(
    (Type.TEXT, "object_id name"),
    (Type.INTEGER, "class_id"),
    (Type.TEXT, "motion_table"),
    (Type.BOOLEAN, "is_capturing_player is_player is_creature is_stand_in"),
    (Type.BOOLEAN, "nominal_motion level_floor"),
    (Type.FLOAT, "first_time last_time"),
    (Type.INTEGER, "reports"),
    (Type.FLOAT, "distance_m top_speed_mps run_speed_mps"),
    (Type.INTEGER, "run_samples"),
    (Type.FLOAT, "reported_distance_m"),
    (Type.TEXT, "first_loc last_loc"),
    (Type.FLOAT, "scale run_rate"),
)
FINDING_COLUMNS = typed_columns(
    (Type.TEXT, "kind severity"),
    (Type.FLOAT, "time end_time"),
    (Type.TEXT, "object_id name"),
    (Type.INTEGER, "packet"),
    (Type.FLOAT, "distance_m"),
    (Type.TEXT, "loc message blame evidence"),
)
SHOWN_OF_OBJECTS = "object_id name reported_distance_m run_speed_mps distance_m top_speed_mps"
SHOWN_OF_FINDINGS = "severity kind time object_id name distance_m blame message"
SHOWN_FINDINGS = 25


def finding_row(finding: "Finding") -> dict[str, Any]:
    row = finding.to_dict()
    return row | {"evidence": json.dumps(row["evidence"])}


class Objects(list[ReplayObject], Tabular):
    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        schema = Schema("replay_objects", OBJECT_COLUMNS)
        return schema, schema.batches(each.to_dict() for each in self)

    def _repr_html_(self) -> str:
        return first_rows(*self._table(), names=SHOWN_OF_OBJECTS.split(), total=len(self))


class Findings(list["Finding"], Tabular):
    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        schema = Schema("findings", FINDING_COLUMNS)
        return schema, schema.batches(map(finding_row, self))

    def _repr_html_(self) -> str:
        names = SHOWN_OF_FINDINGS.split()
        return first_rows(*self._table(), names=names, total=len(self), most=SHOWN_FINDINGS)
