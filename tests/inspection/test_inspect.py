import json

import pytest

from acmotion.errors import InputError
from acmotion.gamedata.find import PORTAL_NAME, proving_ground
from acmotion.gamedata.game_data import GameFiles
from acmotion.inspection.records import describe
from acmotion.inspection.text import report_text
from tests.kit.cli import run_cli
from tests.kit.dat_files import EXPECTED, content_of

HUMAN, CRITTER = 0x09000001, 0x09000002


def stance(table, name, content=None):
    stances = describe(table, GameFiles(content, "the test") if content else proving_ground())[
        "stances"
    ]
    return next(each for each in stances if each["stance"] == name)


def cycle(table, stance_name, name):
    return next(c for c in stance(table, stance_name)["cycles"] if c["motion"] == name)


def link(table, start, end, content=None):
    links = stance(table, "NonCombat", content)["links"]
    return next(each for each in links if (each["from"], each["to"]) == (start, end))


def test_a_lap_takes_its_first_step_twice_and_its_last_never():
    steps = [step[1] for step in EXPECTED[PORTAL_NAME]["records"]["0x03000032"]["pos_frames"]]
    walk = cycle(HUMAN, "HandCombat", "WalkForward")
    assert walk["duration_s"] == 24 / 30
    assert walk["distance_m"] == pytest.approx(steps[0] + sum(steps[:-1]), abs=1e-4)
    assert walk["speed_mps"] == pytest.approx(2.6, abs=0.02)


def test_cycles_that_move_by_velocity_or_turn():
    assert cycle(CRITTER, "NonCombat", "WalkForward")["speed_mps"] == 1.8
    assert cycle(HUMAN, "NonCombat", "TurnRight")["turn_deg_per_s"] == pytest.approx(85.94, 1e-3)
    assert cycle(HUMAN, "NonCombat", "Dead")["duration_s"] is None


def test_the_velocity_of_the_next_cycle_acts_during_a_link():
    assert link(CRITTER, "Ready", "WalkForward")["distance_m"] > 0
    assert link(CRITTER, "WalkForward", "Ready")["distance_m"] == 0


def test_reversed_and_overlong_clips():
    assert link(HUMAN, "Ready", "BowDeep")["duration_s"] == pytest.approx(15 / 30 + 13 / 20, 1e-3)
    assert link(HUMAN, "Ready", "Cheer")["duration_s"] == 24 / 30


def test_an_action_without_a_link_shows_the_route():
    routes = {a["motion"]: a for a in stance(HUMAN, "HandCombat")["unlinked_actions"]}
    assert routes["Wave"] == {"motion": "Wave", "via": "NonCombat", "duration_s": 0.4 + 1.0}
    assert "Twitch1" not in routes  # it is linked from anything
    text = report_text(describe(HUMAN, proving_ground()))
    assert "No link from rest in HandCombat; change to NonCombat first" in text
    assert " 0.000" not in text


def test_a_missing_animation_is_named(tmp_path):
    wave = link(HUMAN, "Ready", "Wave", content_of(tmp_path, {0x03000020: None}))
    assert "0x03000020 is missing" in wave["note"]


def test_every_record_that_can_be_inspected():
    ids = [int(id, 16) for id in EXPECTED[PORTAL_NAME]["records"] if id[2:4] in "01 02 03 09"]
    assert len(ids) == 74
    for id in ids:
        report = json.loads(json.dumps(describe(id, proving_ground()), allow_nan=False))
        assert f"0x{id:08X} in the proving ground" in report_text(report)


@pytest.mark.parametrize(
    ("id", "cause"), [(0x09000003, "no motion table 0x09000003"), (0x08000001, "must start with")]
)
def test_an_id_that_names_nothing_to_inspect(id, cause):
    with pytest.raises(InputError, match=cause):
        describe(id, proving_ground())


def test_the_command_prefers_the_users_files(tmp_path):
    content_of(tmp_path)
    result = run_cli("inspect", "2000001", "--json", env={"ACMOTION_DATS": str(tmp_path)})
    report = json.loads(result.stdout)
    assert (report["source"], report["height_m"]) == (str(tmp_path.resolve()), 1.835)
