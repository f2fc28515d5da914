import csv
import math
import random
import struct
from io import BytesIO
from pathlib import Path

import pytest

import acmotion
from acmotion import InputError
from acmotion.capture.writer import build_capture
from acmotion.core.content.commands import RUN_FORWARD
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToObject
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion, VectorUpdate
from acmotion.core.space.position import Position
from tests.kit.captures import (
    DRUDGE,
    PLAYER,
    capture_of,
    create,
    keys,
    motion,
    outing,
    play,
    position,
    runner,
    saved,
)
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO
from tests.kit.positions import at

VICTIM = 0x80000007


def rows_of_others(events):
    return [row for row in play(events).traces if row.object_id != VICTIM]


def chase(speed):
    movement = MoveToObject(PLAYER, at(), MoveParams(speed=speed), run_rate=speed)
    return "s2c", UpdateMotion(VICTIM, movement, movement_seq=1)


@pytest.mark.parametrize(
    ("message", "warning"),
    [
        (motion(VICTIM, 1, 0x4000FFF0), "unknown_motion"),
        (motion(VICTIM, 1, speed=math.nan), "bad_number"),
        (chase(math.inf), "bad_number"),
        (position(VICTIM, 1, Position(0xA9B40025, (math.nan, 0, 0), (1, 0, 0, 0))), "bad_number"),
        (position(VICTIM, 1, Position(0xA9B40025, (1, 1, 1), (0, 0, 0, 0))), "bad_number"),
        (("s2c", VectorUpdate(VICTIM, (math.inf, 0, 0), vector_seq=1)), "bad_number"),
        (keys(RawState(forward_command=RUN_FORWARD, forward_speed=math.nan), at()), "bad_number"),
        (motion(VICTIM, 1, speed=3e38), "bad_number"),
        (chase(3e38), "bad_number"),
        (("s2c", b"\x48\xf7\0\0\1"), "malformed_message"),
    ],
)
def test_a_bad_message_is_named_and_harms_no_other_object(message, warning):
    clean = [*outing(), (0, *create(VICTIM, "Victim", at(95)))]
    assert [each["kind"] for each in play([*clean, (1.5, *message)]).summary["warnings"]] == [
        warning
    ]
    assert rows_of_others([*clean, (1.5, *message)]) == rows_of_others(clean)


@pytest.mark.parametrize("dats", [None, "proving-ground"])
@pytest.mark.parametrize("seed", range(10))
def test_scrambled_messages_leave_every_number_finite(seed, dats):
    chance = random.Random(seed)
    sticky = InterpretedMovement(InterpretedState(), sticky_id=PLAYER)
    extras = [(1.5, *chase(1.0)), (2.5, "s2c", UpdateMotion(DRUDGE, sticky, movement_seq=2))]
    events = []
    for time, direction, message in [
        *outing(),
        (0, *create(VICTIM, "V", at(95), scale=1.0)),
        *extras,
    ]:
        data = bytearray(bytes(message))
        if chance.random() < 0.5:
            place = chance.randrange(4, len(data), 4)
            number = chance.choice([0.0, -1.0, 1e-40, 1e4, -1e9, 3e38])
            data[place : place + 4] = chance.choice(
                [struct.pack("<f", number), chance.randbytes(4)]
            )
        events.append((time, direction, bytes(data)))
    for row in play(events, dats=dats).traces:
        assert math.isfinite(row.x + row.y + row.z + row.heading + row.speed)


def shifted(events, seconds):
    return [(time + seconds, *rest) for time, *rest in events]


@pytest.mark.parametrize(("jump", "duration"), [(-1000, 11.6), (3e8, 11.6), (7200, 7205.8)])
def test_a_clock_that_jumps_is_not_ticked_through(jump, duration):
    events = [*runner(), *shifted(runner(0x80000005, "Later"), jump)]
    result = acmotion.replay(BytesIO(build_capture(events)), idle=True)
    times = [row.time for row in result.traces]
    assert times == sorted(times)
    assert len(times) < 600
    assert result.duration_s == pytest.approx(duration)
    assert result.object("Later").distance_m > 10
    assert "clock jumps" in result.warnings[0]


def test_a_cut_off_capture_is_replayed_with_a_warning(tmp_path):
    path = tmp_path / "cut.pcap"
    path.write_bytes(capture_of(outing())[:-9])
    done = run_cli("replay", path)
    assert done.returncode == 0
    assert "Drudge" in done.stdout
    assert "cut.pcap: the file is cut off" in done.stderr


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"some text" * 9, "not a")])
def test_a_file_that_is_no_capture_leaves_earlier_output_whole(tmp_path, data, cause):
    path, out = tmp_path / "bad.pcap", tmp_path / "trace.csv"
    path.write_bytes(data)
    out.write_bytes(b"earlier")
    done = run_cli("replay", path, "--out", out)
    assert (done.returncode, out.read_bytes()) == (2, b"earlier")
    assert cause in done.stderr
    assert sorted(tmp_path.iterdir()) == [path, out]


def test_names_stay_text(tmp_path):
    events = [*runner(name="=1+1"), *runner(0x80000005, "\x1b[2Jgone\n")]
    done = run_cli("replay", saved(tmp_path, events), "--out", tmp_path / "trace.csv")
    assert "\x1b" not in done.stdout
    assert r"\x1b[2Jgone\n" in done.stdout
    with (tmp_path / "trace.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["name"] for row in csv.DictReader(file)} == {"'=1+1", r"\x1b[2Jgone\n"}


def test_sixty_seconds_make_a_minute():
    with pytest.raises(InputError, match="is not a time"):
        acmotion.replay(DEMO, start="4:77")


def test_a_stray_packets_time_is_not_the_duration():
    stray = struct.pack("<IIII", 0xF0000000, 0, 4, 4) + bytes(4)
    duration = acmotion.replay(BytesIO(Path(DEMO).read_bytes() + stray)).duration_s
    assert duration == pytest.approx(acmotion.replay(DEMO).duration_s, abs=0.1)


def test_a_stance_of_index_zero_is_no_unknown_motion():
    direction, message = motion(DRUDGE, 2)
    message.movement.style = 0x80000000
    assert play([*runner(), (2, direction, message)]).warnings == []
