"""The limits on each number that a script may give the engine, and its refusals as errors.

All are far beyond the game's own. They keep a slip of the pen from stalling a run.
"""

from numbers import Real

from acmotion.core.motion import codes
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.errors import InputError, MoveRefusedError

TICK_S = (0.0333, 0.2)  # the client's shortest step is 1/30 s
COORDINATE_M = (-100_000, 100_000)
DISTANCE_M = (0, LARGEST_F32)
HEADING = (-1_000_000, 1_000_000)
SPEED = (-100, 100)
VELOCITY = (-10_000, 10_000)
RUN_RATE = (0, 100)
SCALE = (0.01, 100)
JUMP_SKILL = (0, 1_000_000)
JUMP_EXTENT = (0, 1)
BURDEN = (0, 1000)
STEP_S = (0, 86_400)


def within(name: str, value: object, limits: tuple[float, float]) -> float:
    """Return an argument as a float, or refuse it by name."""
    low, high = limits
    if not isinstance(value, Real) or value < low or not value <= high:
        raise InputError(f"{name} must be from {low:g} to {high:g}, not {value!r}")
    return float(value)


def check(code: int, what: str) -> None:
    if code != codes.SUCCESS:
        raise MoveRefusedError(f"{what} was refused: {codes.meaning(code)}")
