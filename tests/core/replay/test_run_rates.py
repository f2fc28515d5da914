"""Learning the player's run rate from the server's echoes: docs/spec/nominal.md §3."""

import pytest

import acmotion
from acmotion.core.content.commands import RUN_FORWARD, SIDESTEP_RIGHT, WALK_FORWARD
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToPosition
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion
from tests.kit.captures import PLAYER, RUN_KEYS, keys, login, motion, play, report
from tests.kit.paths import DATA
from tests.kit.positions import at


def forwards(command, speed):
    return InterpretedMovement(InterpretedState(forward_command=command, forward_speed=speed))


def sideways(speed):
    state = InterpretedState(sidestep_command=SIDESTEP_RIGHT, sidestep_speed=speed)
    return InterpretedMovement(state)


def rate_after(movement, *, hold_key=2, autonomous=True):
    """The player's rate is 1.5 until the echo. A run that is never echoed shows what it became."""
    echo = UpdateMotion(PLAYER, movement, movement_seq=2, autonomous=autonomous)
    events = [
        *login(),
        (0.5, *motion(PLAYER, 1, speed=1.5, autonomous=True)),
        (1, *keys(RawState(hold_key=hold_key), at())),
        (1.1, "s2c", echo),
        (2, *keys(RUN_KEYS, at())),
        (7, *report(at(y=110))),
    ]
    north = {round(row.time, 2): row.y for row in play(events).trace("player")}
    return (north[6.5] - north[3.5]) / 3 / 4


@pytest.mark.parametrize(
    ("movement", "rate"),
    [
        (forwards(RUN_FORWARD, 2.0), 2.0),
        (forwards(WALK_FORWARD, -0.65 * 2.97), 2.97),
        (forwards(WALK_FORWARD, -0.65), 1.0),
        (forwards(WALK_FORWARD, None), 1.5),
        (sideways(1.248 * 2.0), 2.0),
        (sideways(-1.248 * 1.2), 1.2),
        (sideways(-3.0), 3 / 1.248),
    ],
)
def test_each_echo_that_carries_the_rate_teaches_it(movement, rate):
    assert rate_after(movement) == pytest.approx(rate, abs=0.02)


@pytest.mark.parametrize("movement", [forwards(WALK_FORWARD, -0.65), sideways(1.248)])
def test_a_walk_teaches_nothing(movement):
    assert rate_after(movement, hold_key=1) == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize(
    ("movement", "rate"),
    [
        (MoveToPosition(at(), MoveParams(), 2.2), 2.2),
        (MoveToPosition(at(), MoveParams(), 0.0), 1.5),
        (forwards(WALK_FORWARD, -2.0), 1.5),
    ],
)
def test_of_the_servers_own_motions_a_move_to_teaches_it(movement, rate):
    assert rate_after(movement, autonomous=False) == pytest.approx(rate, abs=0.02)


def test_a_player_who_only_backs_away_is_predicted():
    capture = DATA / "cases" / "backing-away.pcap"
    assert acmotion.replay(capture).summary["accuracy"]["local"]["median_m"] < 0.5
    assert not list(acmotion.diagnose(capture))
