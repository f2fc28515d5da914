from collections import defaultdict, deque
from importlib.resources import files
from io import BytesIO

import pytest

import acmotion
from acmotion import InputError
from acmotion.core.traffic.traffic import Record
from tests.kit.captures import DRUDGE, PLAYER, capture_of, create, login, motion, outing, position
from tests.kit.positions import at

DEMO = str(files("acmotion") / "data" / "demo.pcap")


def records_of(events):
    return list(acmotion.read_messages(BytesIO(capture_of(events))))


def fed(events):
    engine = acmotion.Engine()
    for record in records_of(events):
        engine.feed(record)
    return engine


def assert_agrees_with_the_trace(capture, **options):
    rows = defaultdict(dict)
    for row in acmotion.replay(capture, idle=True, end=120, **options).traces:
        rows[row.time][row.object_id] = (row.cell, (row.x, row.y, row.z))
    records = deque(acmotion.read_messages(capture))
    engine = acmotion.Engine(**options)
    for time, places in rows.items():
        while records and records[0].time < time:
            engine.feed(records.popleft())
        engine.advance(time)
        found = {it.object_id: (it.position.cell, it.position.origin) for it in engine.objects}
        found.pop(0x5FFFFFFF, None)  # The trace waits a second for the player's real id.
        places.pop(0x5FFFFFFF, None)
        assert found == places, time
    assert len(rows) > 1000


@pytest.mark.parametrize("dats", [None, "proving-ground"])
def test_it_agrees_with_the_demos_trace_at_every_tick(dats):
    assert_agrees_with_the_trace(DEMO, dats=dats)


def test_it_agrees_with_the_trace_of_a_capture_begun_mid_session(captures):
    assert_agrees_with_the_trace(captures / "retail-midsession.pcap")


def test_bytes_do_what_records_do():
    engine = acmotion.Engine()
    for record in records_of(outing()):
        data = acmotion.encode_message(record.message)
        engine.feed(data, time=record.time, direction=record.direction)
    places = [(each.name, each.position) for each in engine.objects]
    assert places == [(each.name, each.position) for each in fed(outing()).objects]
    assert [name for name, _ in places] == ["Scout", "Drudge", "Chest"]
    assert engine.player == engine.objects[0]


def test_objects_move_on_in_silence_and_time_never_goes_back():
    engine = fed([*login(), (0.0, *create(DRUDGE, "Drudge", at(105))), (0.1, *motion(DRUDGE, 1))])
    drudge = engine.objects[1]
    engine.advance(5)
    assert drudge.position.origin[1] == pytest.approx(100 + 2.65 * 4.5, abs=1)
    engine.advance(1)
    engine.feed(acmotion.encode_message(motion(DRUDGE, 2)[1]), time=2, direction="s2c")
    assert engine.time == 5
    engine.feed(acmotion.encode_message(motion(DRUDGE, 3)[1]), time=6, direction="s2c")
    assert engine.time == 6


def test_events_are_handed_over_once():
    forced = position(PLAYER, 1, at(y=104.2), force_position_seq=1)
    engine = fed([*outing(), (6, *forced)])
    told = [(it.kind, it.name) for it in engine.events() if it.kind != "motion_done"]
    assert [name for kind, name in told if kind == "appeared"] == ["Scout", "Drudge", "Chest"]
    assert told[-1] == ("corrected", "Scout")
    assert engine.events() == []


def test_a_player_whose_id_comes_late_leaves_no_ghost():
    engine = acmotion.Engine()
    for record in acmotion.read_messages(DEMO):
        if record.time > 5:
            engine.feed(record)
    told = [it.kind for it in engine.events() if it.object_id == 0x5FFFFFFF]
    assert (told[0], told[-1]) == ("appeared", "disappeared")


def test_an_empty_engine_has_no_player():
    engine = acmotion.Engine()
    engine.advance(1)
    assert (engine.player, engine.objects) == (None, [])


def test_wrong_arguments_are_named():
    engine = fed(login())
    record = records_of(login())[0]
    data = acmotion.encode_message(record.message)
    for call, cause in [
        (lambda: engine.feed(data), "need a direction"),
        (lambda: engine.feed(data, direction="up"), "direction must be"),
        (lambda: engine.feed(data[:5], direction="s2c"), "ends early"),
        (lambda: engine.feed(data, time=float("nan"), direction="s2c"), "time must be"),
        (lambda: engine.feed(record, time=1), "its own time"),
        (lambda: engine.feed("text"), "not a str"),
        (lambda: engine.feed(Record(0, 0.0, True, 2, record.message)), "client 2"),
        (lambda: engine.advance(float("inf")), "time must be"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
