"""Driving the capturing player: docs/spec/nominal.md §3."""

import random

import pytest

from acmotion.core.messages.actions import Jump
from acmotion.core.messages.message import UnknownEvent
from acmotion.core.messages.states import RawState
from acmotion.core.player.controller import MOVEMENT_KEYS, Controller
from acmotion.gamedata.game_data import GameData
from tests.kit.captures import (
    PLAYER,
    RUN_KEYS,
    create,
    keys,
    login,
    motion,
    outing,
    play,
    position,
    report,
)
from tests.kit.positions import FLOOR, at


def test_a_prediction_is_made_before_its_report_is_applied():
    fixes = list(play([*login(), (1, *report(at())), (2, *report(at(y=105)))]).fixes)
    assert (fixes[1].predicted_y, fixes[1].reported_y, fixes[1].error_m) == (100, 105, 5)


def test_keys_drive_the_player():
    errors = [fix.error_m for fix in play(outing()).fixes if fix.source == "client"]
    assert len(errors) == 4
    assert max(errors) < 0.2


def test_the_echo_teaches_the_run_rate_to_a_run_under_way():
    echo = motion(PLAYER, 1, speed=2.5, autonomous=True)
    result = play([*login(), (1, *keys(RUN_KEYS, at())), (2, *echo), (4, *report(at(y=123)))])
    speeds = {round(row.time, 2): row.speed for row in result.trace("player")}
    assert (speeds[1.9], speeds[3.0]) == pytest.approx((4, 10), abs=0.45)


def test_a_server_position_moves_the_player_only_when_forced():
    def place_after(**stamps):
        events = [*login(), (1, *position(PLAYER, 1, at(y=104), **stamps))]
        return list(play(events, idle=True).traces)[-1].y

    assert (place_after(), place_after(force_position_seq=1)) == (100, 104)


def test_a_capture_without_the_clients_side_follows_the_echoes():
    def place_after(*reports):
        echoes = [(1, *motion(PLAYER, 1, autonomous=True)), (1, *position(PLAYER, 1, at(y=140)))]
        return list(play([*login(), *reports, *echoes], idle=True).traces)[-1].y

    assert place_after() >= 140
    assert place_after((0.5, *report(at()))) < 110


def test_a_report_sent_before_a_teleport_arrived_is_ignored():
    result = play(
        [
            *login(),
            (1.0, *position(PLAYER, 1, at(y=186), teleport_seq=1)),
            (1.1, *report(at())),
            (2.0, *report(at(y=186), teleport_seq=1)),
        ]
    )
    assert [fix.error_m for fix in result.fixes] == [0]
    assert result.player.distance_m == 0
    assert [place["by_teleport"] for place in result.summary["places"]] == [False, True]


def test_a_jump_flies_and_lands_on_the_floor():
    events = [
        *login(),
        (1.0, "c2s", Jump(1.0, (0.0, 2.0, 4.9), at())),
        (1.0, *keys(RawState(), at(), contact=False)),
        (4.0, *report(at(y=102.5))),
    ]
    rows = list(play(events).traces)
    assert max(row.z for row in rows) == pytest.approx(FLOOR + 1.225, abs=0.02)
    assert sum(not row.contact for row in rows) == pytest.approx(30, abs=2)
    assert rows[-1].z == pytest.approx(FLOOR)


def run_without_login(*others):
    return [
        (0.0, *keys(RUN_KEYS, at(), instance_seq=7)),
        (0.3, *report(at(y=100.7), instance_seq=7)),
        *others,
        (1.3, *report(at(y=104.7), instance_seq=7)),
    ]


@pytest.mark.parametrize(
    "clue", [position(PLAYER, 40000, at(y=101), instance_seq=7), ("s2c", UnknownEvent(PLAYER))]
)
def test_a_player_who_never_logged_in_is_identified_as_the_capture_goes(clue):
    stranger = position(0x50000099, 1, at(x=102), instance_seq=3)
    result = play(run_without_login((0.4, *stranger), (0.5, *clue)))
    assert (result.player.object_id, result.player.is_stand_in) == (PLAYER, True)
    assert {each.object_id for each in result.objects} == {PLAYER, 0x50000099}
    assert {row.object_id for row in result.traces} == {PLAYER}
    assert list(result.fixes)[-1].error_m < 0.2


def test_a_player_seen_before_its_first_report_is_recognised():
    result = play([(0, *position(PLAYER, 5, at())), (1, *report(at())), (2, *report(at()))])
    assert [each.object_id for each in result.objects] == [result.player.object_id] == [PLAYER]


def test_a_player_who_is_never_identified_is_still_replayed():
    result = play(run_without_login())
    assert result.player.object_id == 0x5FFFFFFF
    assert result.player.distance_m > 4
    assert result.player.top_speed_mps == pytest.approx(4, abs=0.2)


def test_a_second_login_begins_in_an_empty_world():
    events = [
        *login(),
        (0, *create(0x80000009, "Statue", at(90))),
        (1, *report(at())),
        *login("Ranger", 0x50000002, time=2),
        (3, *report(at())),
    ]
    result = play(events, idle=True)
    assert result.player.name == "Ranger"
    assert {row.name for row in result.traces if row.time > 2} == {"Ranger"}


def test_a_creature_in_the_way_does_not_keep_the_player_from_its_report():
    events = [*login(), (0, *create(0x80000009, "Drudge", at(y=105))), (1, *report(at(y=105)))]
    assert next(iter(play(events, dats="proving-ground").trace("player"))).y == 105


def key_play(seed):
    """What our own client sends while its keys go down and up at random, for twenty seconds."""
    chance = random.Random(seed)
    inbound = GameData(None).open_world().inbound
    events = login()
    for _, _, message in events:
        inbound.receive(message)
    controller = Controller(inbound.find(PLAYER))
    for tick in range(1, 600):
        inbound.world.advance(tick / 30)
        if tick % 15 == 0:
            key = chance.choice(MOVEMENT_KEYS)
            (controller.release if key in controller.held_keys() else controller.press)(key)
        events += [(tick / 30, "c2s", message) for message in controller.take_messages()]
    return events


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_keys_is_followed(seed):
    """Stacked turns and sidesteps depend on that order."""
    errors = [fix.error_m for fix in play(key_play(seed)).fixes]
    assert len(errors) > 30
    assert max(errors) < 0.25
