"""How fast a character runs and how high it jumps, and what that does to a command's speed."""

from math import sqrt
from typing import Final, final

from acmotion.core.content.commands import (
    RUN_FORWARD,
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.space.scalars import clamp, f32

# The client's idea of its own speeds. They set a jump's launch and the pace of corrections;
# on the ground, only the animation moves a body.
WALK_SPEED_MPS: Final = 3.119999885559082  # 3.12 as a binary32
RUN_SPEED_MPS: Final = 4.0
SIDESTEP_SPEED_MPS: Final = 1.25

BACKWARDS_FACTOR: Final = 0.6499999761581421  # 0.65 as a binary32
SIDESTEP_FACTOR: Final = 1.2479999542236328  # half the walk speed, over the sidestep speed
RUNNING_TURN_FACTOR: Final = 1.5
MAX_SIDESTEP_FACTOR: Final = 3.0
GRAVITY_MPS2: Final = 9.8
LEAST_JUMP_HEIGHT_M: Final = 0.35

BURDEN_PER_STRENGTH: Final = 150
# Each augmentation adds this much for each point of strength, until the capacity has doubled.
BURDEN_PER_AUGMENTATION: Final = 30
LOAD_WITHOUT_STRENGTH: Final = 3.0


@final
class Abilities:
    """What the client knows of its own character, and of nobody else."""

    def __init__(
        self,
        run_rate: float = 1.0,
        jump_skill: float = 100.0,
        load: float = 0.0,
        known: bool = True,
    ) -> None:
        self.run_rate = f32(run_rate)
        self.jump_skill = jump_skill
        self.load = load  # burden over capacity
        self.known = known  # without attributes a jump's cost is unknown, so it is refused
        self.exhausted = False


def adjust(command: int, speed: float, running: bool, run_rate: float) -> tuple[int, float]:
    """Left and backwards become right and forwards at a negative speed. Running is faster."""
    if command == WALK_FORWARD or command == WALK_BACKWARDS:
        if command == WALK_BACKWARDS:
            speed = f32(speed * -BACKWARDS_FACTOR)
        if not running:
            return WALK_FORWARD, speed
        return RUN_FORWARD if speed > 0.0 else WALK_FORWARD, f32(speed * run_rate)
    if command == TURN_RIGHT or command == TURN_LEFT:
        speed = -speed if command == TURN_LEFT else speed
        return TURN_RIGHT, f32(speed * RUNNING_TURN_FACTOR) if running else speed
    if command == SIDESTEP_RIGHT or command == SIDESTEP_LEFT:
        speed = f32(speed * (-SIDESTEP_FACTOR if command == SIDESTEP_LEFT else SIDESTEP_FACTOR))
        if running:
            speed = clamp(f32(speed * run_rate), -MAX_SIDESTEP_FACTOR, MAX_SIDESTEP_FACTOR)
        return SIDESTEP_RIGHT, speed
    return command, speed


def load_of(strength: int, burden: int, augmentations: int) -> float:
    extra = min(max(BURDEN_PER_AUGMENTATION * augmentations, 0), BURDEN_PER_STRENGTH)
    capacity = strength * (BURDEN_PER_STRENGTH + extra)
    return f32(max(0, burden) / capacity) if capacity > 0 else LOAD_WITHOUT_STRENGTH


def load_modifier(load: float) -> float:
    return clamp(2.0 - load, 0.0, 1.0)


def run_rate_of(load: float, run_skill: int) -> float:
    if run_skill == 800:  # the client really tests for equality
        return 4.5
    return f32((load_modifier(load) * 11.0 * run_skill / (run_skill + 200.0) + 4.0) / 4.0)


def jump_height(load: float, jump_skill: float, extent: float) -> float:
    full = load_modifier(load) * (22.2 * jump_skill / (jump_skill + 1300.0) + 0.05)
    return f32(max(LEAST_JUMP_HEIGHT_M, full * clamp(extent, 0.0, 1.0)))


def jump_speed(load: float, jump_skill: float, extent: float) -> float:
    return f32(sqrt(2.0 * GRAVITY_MPS2 * jump_height(load, jump_skill, extent)))
