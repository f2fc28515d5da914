import json

import pytest

from acmotion.capture.writer import MadeUpCapture
from acmotion.core.content.commands import TURN_LEFT, TURN_RIGHT, command_named
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToObject
from acmotion.core.messages.states import Action, InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion
from acmotion.profile.figures import RETAIL_TABLE, retail_profile
from acmotion.profile.measures import MEASURES
from tests.kit.captures import (
    DRUDGE,
    PLAYER,
    RUN_KEYS,
    create,
    keys,
    login,
    position,
    runner,
    saved,
)
from tests.kit.cli import run_cli
from tests.kit.paths import DATA, DEMO
from tests.kit.positions import at
from tools.make_retail_profile import table_text

FRIEND = 0x50000002


def profile(*arguments):
    done = run_cli("profile", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def measured(result):
    rows = result["figures"]
    return {row["figure"]: (row["value"], row["samples"]) for row in rows if row["samples"]}


def told(id, stamp, movement, **fields):
    return "s2c", UpdateMotion(id, movement, movement_seq=stamp, **fields)


def test_positions_are_timed_by_whose_they_are_and_whether_they_moved(tmp_path):
    events = [*login(), *runner(), (0.0, *create(FRIEND, "Friend", at(110)))]
    events += [(0.25 * n, *position(FRIEND, n, at(110))) for n in range(1, 5)]
    events += [(0.5 * n, *position(PLAYER, n, at(y=100 + n))) for n in range(1, 4)]
    events += [
        (2.0, *position(PLAYER, 4, at(), force_position_seq=1)),
        (30.0, *position(PLAYER, 5, at(150), force_position_seq=2, teleport_seq=1)),
    ]
    figures = measured(profile(saved(tmp_path, events)))
    assert {name: each for name, each in figures.items() if "datagrams" not in name} == {
        "position_interval.own_player.moving": (0.5, 2),
        "position_interval.other_players.at_rest": (0.25, 3),
        "position_interval.creatures.moving": (1.0, 4),
        "forced_positions": (2.0, 1),
    }


def test_an_echo_is_matched_to_its_own_report_though_one_was_skipped(tmp_path):
    turning = InterpretedMovement(InterpretedState(turn_command=TURN_RIGHT, turn_speed=-1.5))
    events = [
        *login(),
        (1.0, *keys(RUN_KEYS, at())),
        (1.1, *keys(RawState(turn_command=TURN_LEFT), at())),
        (1.15, *keys(RawState(turn_command=TURN_RIGHT), at())),
        (1.3, *told(PLAYER, 1, turning, autonomous=True)),
    ]
    assert measured(profile(saved(tmp_path, events)))["echo_delay"] == (0.2, 1)


def test_chases_and_attacks(tmp_path):
    def chase(flags):
        return MoveToObject(PLAYER, at(), MoveParams(flags, distance_to_object=2.5))

    def act(name, sticky_id=None):
        state = InterpretedState(actions=[Action(command_named(name))])
        return InterpretedMovement(state, sticky_id)

    movements = [chase(0x82), chase(0x82), act("SlashHigh", PLAYER), chase(0x3)]
    movements += [act("AttackLow1"), act("Wave"), act("MissileAttack1")]
    events = [*login(), (0.0, *create(DRUDGE, "Drudge", at(120)))]
    events += [(1.5 * n, *told(DRUDGE, n, each)) for n, each in enumerate(movements, start=1)]
    result = profile(saved(tmp_path, events))
    figures = measured(result)
    assert figures["move_to.chase.distance_to_object"] == (2.5, 3)
    assert figures["move_to.chase.reissued"] == (0.3333, 3)
    assert figures["move_to.chase.reissue_interval"] == (1.5, 1)
    assert figures["sticky_attacks.creatures"] == (0.5, 2)
    [flags] = [row["flags"] for row in result["figures"] if row["flags"]]
    assert flags[0] == {"flags": "0x00000082", "names": ["can_run", "sticky"], "count": 2}


def test_lost_and_resent_datagrams(tmp_path):
    capture = MadeUpCapture()
    for stamp in range(1, 10):
        lost = capture.skip(True) if stamp == 9 else 0
        capture.add(stamp, True, position(DRUDGE, stamp, at())[1])
    capture.add(10, True, position(DRUDGE, 10, at())[1], lost)
    (tmp_path / "a").write_bytes(bytes(capture))
    figures = measured(profile(tmp_path / "a"))
    assert figures["lost_datagrams"] == figures["resent_datagrams"] == (0.1, 10)


def test_captures_are_pooled_and_one_does_not_differ_from_itself():
    twice = profile(DEMO, DEMO, "--against", DEMO)
    once = measured(twice["against"])
    assert measured(twice) == {name: (value, 2 * count) for name, (value, count) in once.items()}
    assert set(twice["differences"].values()) == {0.0}


def test_aces_chase_stands_out_beside_retail(ace_sessions):
    text = run_cli("profile", ace_sessions / "ace-monster.pcap", "--against", "retail").stdout
    first, second = (" ".join(line.split()) for line in text.splitlines()[4:6])
    assert first.startswith("Time between positions: creatures, moving 0.20 s 23 0.97 s")
    assert second == "Creature's chase: flags 0x0001EFFF 2 0x0041EFF0 89"
    assert "What it adds to 0x0041EFF0: can_walk can_run can_sidestep can_walk_backwards" in text
    assert "The retail figures are thin" in text


def test_the_retail_table_is_what_its_script_makes(captures):
    assert RETAIL_TABLE.read_text(encoding="utf-8") == table_text(captures)


def test_the_retail_table_has_every_measure():
    assert list(retail_profile().figures) == list(MEASURES)


@pytest.mark.parametrize("side", [lambda each: each, lambda each: each["against"]])
def test_the_released_fields_and_figures_are_still_given(side):
    released = json.loads((DATA / "released" / "profile.json").read_text(encoding="utf-8"))
    now = side(profile(DEMO, "--against", "retail"))
    assert released.keys() <= now.keys()
    rows = {row["figure"]: row for row in now["figures"]}
    for row in released["figures"]:
        assert row.keys() <= rows[row["figure"]].keys()
        assert row["unit"] == rows[row["figure"]]["unit"]
