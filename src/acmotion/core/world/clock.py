"""Turning the time that has passed into quanta. The step is not fixed, and time can be lost."""

from typing import Final

from acmotion.core.body.body import Body
from acmotion.core.body.quantum import rest_through, run_quantum
from acmotion.core.content.flags import FROZEN
from acmotion.core.space.scalars import EPSILON, f32
from acmotion.core.space.vector import length

TICKS_PER_SECOND: Final = 30
PASS_INTERVAL_S: Final = 1.0 / TICKS_PER_SECOND
PASS_SLACK_S: Final = 1e-9  # this keeps rounding from costing a 30 or 60 Hz clock a pass
MAX_QUANTUM_S: Final = 0.2
MAX_CATCH_UP_S: Final = 2.0
ACTIVE_RANGE_M: Final = 96.0  # an object further than this from the local player freezes


def update_body(body: Body, player: Body | None, now: float) -> None:
    """One object's share of a physics pass."""
    if not body.in_cell or body.parent is not None or body.state & FROZEN:
        body.active = False
        return
    distance = 0.0 if player is None else length(body.offset_to(player.cell, player.origin))
    body.player_distance = distance
    if distance > ACTIVE_RANGE_M:
        body.active = False
    elif not body.active:
        body.activate()  # this restarts its clock, so it sits this pass out

    elapsed = now - body.update_time
    if EPSILON < elapsed <= MAX_QUANTUM_S:
        _spend(body, elapsed, now)
    elif MAX_QUANTUM_S < elapsed <= MAX_CATCH_UP_S:
        _catch_up(body, now)
    else:
        body.update_time = now


def _catch_up(body: Body, now: float) -> None:
    # The time left is counted down, because adding a quantum to a huge time may not change it.
    left = now - body.update_time
    while left > MAX_QUANTUM_S:
        left -= MAX_QUANTUM_S
        _spend(body, MAX_QUANTUM_S, now - left)
    if left > PASS_INTERVAL_S:
        _spend(body, left, now)


def _spend(body: Body, seconds: float, end_time: float) -> None:
    dt = f32(seconds)
    if body.active and body.in_cell and not rest_through(body, dt, end_time):
        run_quantum(body, dt, end_time)
    body.update_time = end_time
