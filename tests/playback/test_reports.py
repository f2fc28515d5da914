"""The table of every position as it was sent."""

import csv
import math

import pytest

from acmotion.core.messages.objects import DeleteObject
from acmotion.core.messages.updates import PositionAndMovement
from acmotion.core.space.position import Position
from acmotion.playback.reports import ReportRow
from tests.kit.captures import (
    DRUDGE,
    OTHER,
    PLAYER,
    create,
    login,
    motion,
    play,
    position,
    report,
    saved,
)
from tests.kit.cli import run_cli
from tests.kit.positions import at

NOT_A_PLACE = Position(0xA9B40025, (math.nan, 0.0, 0.0), (0.0, 0.0, 0.0, 0.0))
OLD_PLACE_NEW_MOTION = PositionAndMovement(position(DRUDGE, 1, at(y=4))[1], motion(DRUDGE, 1)[1])
SENT = [
    (create(DRUDGE, "Drudge", at(y=1)), "applied"),
    (position(DRUDGE, 2, at(y=2)), "applied"),
    (position(DRUDGE, 1, at(y=3)), "stale"),
    (("s2c", OLD_PLACE_NEW_MOTION), "stale"),
    (create(DRUDGE, "Drudge", at(y=5)), "stale"),
    (position(DRUDGE, 3, NOT_A_PLACE), "rejected"),
    (report(at(y=101)), "applied"),
    (position(PLAYER, 1, at(y=101)), "echo"),
    (position(PLAYER, 1, at(y=99), force_position_seq=1), "applied"),
    (report(at(y=102)), "stale"),
    (position(PLAYER, 2, at(y=50), force_position_seq=1, teleport_seq=1), "applied"),
    (position(OTHER, 1, at(y=7)), "applied"),
]
EVENTS = [*login(), *((second, *sent) for second, (sent, _) in enumerate(SENT, start=1))]


def test_each_position_is_there_and_says_what_became_of_it():
    created, *rows = play(EVENTS).reports
    assert (created.name, created.type, created.contact) == ("Scout", "create_object", None)
    assert [row.status for row in rows] == [status for _, status in SENT]
    assert [row.y for row in rows] == [1, 2, 3, 4, 5, 0, 101, 101, 99, 102, 50, 7]
    assert [row.source for row in rows] == [
        "client" if direction == "c2s" else "server" for (direction, _), _ in SENT
    ]
    assert [row.object_id for row in rows] == [DRUDGE] * 6 + [PLAYER] * 5 + [OTHER]
    assert (rows[1].world_x, rows[1].world_y) == (0xA9 * 192 + 100, 0xB4 * 192 + 2)
    assert (rows[1].position_seq, rows[6].position_seq, rows[5].heading) == (2, None, None)


def test_a_position_for_a_deleted_object_is_unused():
    events = [*EVENTS, (20, "s2c", DeleteObject(DRUDGE)), (21, *position(DRUDGE, 9, at()))]
    assert list(play(events).reports)[-1].status == "unused"


def test_the_players_first_reports_get_the_id_that_is_learnt_later():
    events = [(0, *report(at())), (0.5, *position(PLAYER, 1, at()))]
    assert [row.object_id for row in play(events).reports] == [PLAYER, PLAYER]


def test_narrowing_keeps_the_chosen_rows():
    whole = [row for row in play(EVENTS).reports if row.object_id == PLAYER and row.time >= 8]
    assert list(play(EVENTS, objects="player", start=8).reports) == whole != []


@pytest.mark.parametrize("name", ["reports.csv", "reports.jsonl", "reports.parquet"])
def test_the_command_writes_what_python_does(tmp_path, name):
    done = run_cli("replay", saved(tmp_path, EVENTS), "--reports", tmp_path / name)
    assert done.returncode == 0
    assert play(EVENTS).reports.write(tmp_path / f"python-{name}") == 1 + len(SENT)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"python-{name}").read_bytes()


def test_the_columns_are_the_rows_fields(tmp_path):
    play(EVENTS, reports=tmp_path / "reports.csv")
    with (tmp_path / "reports.csv").open(encoding="utf-8-sig", newline="") as file:
        assert tuple(next(csv.reader(file))) == ReportRow._fields
