"""Glitches of the capturing player, each beside a near twin that is healthy."""

import pytest
from pytest import approx

from acmotion.core.messages.actions import Jump
from acmotion.core.messages.stats import UpdateInt, UpdateVitalCurrent
from acmotion.core.player.stats import BURDEN, STAMINA
from tests.findings.capture_builder import PLAYER, Scene, facing_east, player_running

AGE, HEALTH = 125, 2


def put_back(place, *fresh):
    scene = Scene()
    scene.report(1, facing_east(100, 90))
    scene.position(2, PLAYER, place, *fresh)
    return scene


def test_a_forced_position_is_a_rubber_band():
    finding = put_back(facing_east(96, 90, 103.005), "force").only("forced_position", "error")
    assert (finding.time, finding.end_time, finding.packet) == (2, 2, 3)
    assert (finding.object_id, finding.name, finding.distance_m) == (PLAYER, "Hero", 5)
    assert finding.loc.startswith("0xA9B40024 [96.000 90.000 103.005]")
    assert "5.0 m away, 3.0 m of it upwards" in finding.message


@pytest.mark.parametrize("fresh", [(), ("teleport",), ("teleport", "force")])
def test_an_echo_or_a_teleport_is_no_rubber_band(fresh):
    assert put_back(facing_east(60, 90), *fresh).findings() == []


@pytest.mark.parametrize(("way", "severity"), [(1.01, "error"), (0.99, "warning"), (0, "info")])
def test_a_forced_position_is_an_error_over_a_metre(way, severity):
    put_back(facing_east(100 - way, 90), "force").only("forced_position", severity)


def test_a_runner_is_forced_from_where_it_had_got_to():
    scene = player_running()
    scene.reports(2, [103.5, 107.5])
    scene.position(3.75, PLAYER, facing_east(107.5, 90), "force")
    assert scene.only("forced_position", "error").distance_m == approx(3, abs=0.2)


def test_a_forced_position_with_no_report_before_it_has_no_known_size():
    scene = Scene()
    scene.position(2, PLAYER, facing_east(100, 90), "force")
    assert "The true size is unknown" in scene.only("forced_position", "warning").message


def test_a_second_rubber_band_cites_what_came_after_the_first():
    scene = Scene()
    for start in (1, 4):
        scene.report(start, facing_east(100, 90))
        scene.report(start + 1, facing_east(102, 90))
        scene.position(start + 1.5, PLAYER, facing_east(100, 90), "force")
    second = max(scene.findings(), key=lambda finding: finding.time)
    assert second.kind == "forced_position"
    assert [each.time for each in second.evidence] == [2.5, 5, 5.5]


def test_forced_positions_in_quick_succession_are_one_episode():
    scene = Scene()
    for time, x in [(1, 98), (1.5, 95), (2, 94), (10, 92)]:
        scene.position(time, PLAYER, facing_east(x, 90), "force")
    found = [(each.time, each.end_time, each.distance_m) for each in scene.findings()]
    assert found == [(1, 2, 3), (10, 10, 2)]


@pytest.mark.parametrize("every", [1.0, 0.1])
def test_a_speed_hack_is_one_finding_however_often_it_reports(every):
    scene = player_running()
    count = round(5 / every)
    scene.reports(1 + every, [100 + 8 * every * (n + 1) for n in range(count)], every)
    finding = scene.only("impossible_speed")
    assert (finding.time, finding.end_time) == approx((1, 6), abs=0.6)
    assert finding.distance_m == approx(18, abs=2)


@pytest.mark.parametrize(
    ("update", "kinds"),
    [
        (UpdateInt(1, BURDEN, 0), []),
        (UpdateVitalCurrent(1, STAMINA, 50), []),
        (UpdateInt(1, AGE, 494), ["impossible_speed"]),
        (UpdateVitalCurrent(1, HEALTH, 50), ["impossible_speed"]),
    ],
)
def test_only_a_stat_that_bears_on_running_excuses_a_higher_speed(update, kinds):
    scene = player_running()
    scene.send(1.5, update)
    scene.reports(2, [108, 116, 124, 132, 140])
    assert [each.kind for each in scene.findings()] == kinds


def test_a_slight_speed_hack_adds_up_to_one_finding():
    scene = player_running()
    scene.reports(2, [100 + 5.2 * (n + 1) for n in range(15)])
    scene.only("impossible_speed")


def test_the_same_speed_is_possible_at_a_higher_run_rate():
    scene = player_running(2.0)
    scene.reports(2, [108, 116, 124, 132, 140])
    assert scene.findings() == []


def test_a_capture_that_begins_in_mid_run_has_no_run_rate_to_go_by():
    scene = Scene()
    scene.messages.clear()
    scene.reports(0, [60, 72, 84, 96, 108])
    assert scene.findings() == []


def test_a_landing_may_skid():
    scene = player_running(3.0)
    scene.send(2, Jump(0.5, (0.0, 12.0, 5.0), facing_east(111, 90)), "c2s")
    scene.reports(3, [123, 139, 151])
    assert scene.findings() == []


def test_a_silence_and_then_a_burst_is_a_stall():
    scene = player_running(2.0)
    for time, x in [(2, 108), (2.8, 109), (2.8, 109), (2.85, 114.5), (3.85, 122.5)]:
        scene.report(time, facing_east(x, 90))
    finding = scene.only("client_stall")
    assert (finding.time, finding.end_time) == approx((2, 2.85))


def test_the_same_reports_on_time_are_no_stall():
    scene = player_running(2.0)
    for time, x in [(2, 108), (2.12, 109), (2.12, 109), (2.85, 114.5), (3.85, 122.5)]:
        scene.report(time, facing_east(x, 90))
    assert scene.findings() == []


def test_reports_held_up_for_seconds_are_one_stall():
    scene = player_running()
    scene.reports(2, [104])
    scene.reports(6, [108, 112, 116, 120], every=0.001)
    scene.reports(7, [124, 128])
    finding = scene.only("client_stall")
    assert (finding.time, finding.end_time) == approx((2, 6), abs=0.01)
    assert "4.0 s" in finding.message


def test_an_overdue_report_is_a_stall():
    scene = player_running()
    scene.reports(2, [104, 116], every=3)
    scene.only("client_stall")


@pytest.mark.parametrize(
    "place", [facing_east(104.3, 90), facing_east(116, 90, 60.0)], ids=["wall", "fall"]
)
def test_a_client_is_silent_against_a_wall_and_in_a_fall(place):
    scene = player_running()
    scene.reports(2, [104])
    scene.report(5, place)
    assert scene.findings() == []


def test_a_player_that_moves_with_no_keys_slides():
    scene = Scene()
    scene.reports(1, [100, 104, 108, 112])
    assert scene.only("slide", "info").distance_m == approx(12)


def test_a_speed_hack_needs_no_keys():
    scene = Scene()
    scene.reports(1, [100, 112, 124, 136])
    scene.only("impossible_speed")
