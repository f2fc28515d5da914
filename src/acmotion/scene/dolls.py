"""Figures for objects whose models we lack, or may not put in the page.

A creature is a jointed doll. It gets one pose for each frame of the animation that the engine is
playing, so its legs move exactly when that animation does, whether or not the body gets anywhere.
"""

from enum import Enum, auto
from math import cos, hypot, pi, sin
from typing import NamedTuple

from acmotion.core.body.body import Body
from acmotion.core.content import commands
from acmotion.core.content.animation import Keyframe
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec
from acmotion.scene.records import Face

DOLL_HEIGHT_M = 1.8
BOX_HEIGHT_M = 0.35
HIP_HEIGHT_M = 0.92
LIMB_M = 0.46  # a thigh or a shin
FULL_STRIDE_M = 0.133  # A runner covers this in one frame of the animation.
WALKING_STRIDE = 0.6  # as a fraction of the full swing
# Shades, which the page multiplies by the colour of the object's kind.
LIGHT, MIDDLE, DARK = 0xFFFFFF, 0xD0D0D0, 0x8C8C8C


class Gait(Enum):
    STEPPING = auto()  # The legs swing as far as the animation's root motion says.
    WALKING = auto()
    RUNNING = auto()
    SIDESTEPPING = auto()
    ACTING = auto()
    FALLING = auto()
    CROUCHING = auto()
    LYING = auto()


class Joints(NamedTuple):
    """Angles in radians. A positive swing is forwards."""

    hip_height: float = HIP_HEIGHT_M
    lean: float = 0.0
    thighs: tuple[float, float] = (0.0, 0.0)
    knees: tuple[float, float] = (0.0, 0.0)
    arms: tuple[float, float] = (0.0, 0.0)
    elbows: float = 0.2
    spread: float = 0.03


GAITS_BY_CYCLE = {
    commands.READY: Gait.STEPPING,
    commands.TURN_RIGHT: Gait.STEPPING,
    commands.WALK_FORWARD: Gait.WALKING,
    commands.RUN_FORWARD: Gait.RUNNING,
    commands.SIDESTEP_RIGHT: Gait.SIDESTEPPING,
    commands.FALLING: Gait.FALLING,
    commands.CROUCH: Gait.CROUCHING,
    commands.SITTING: Gait.CROUCHING,
    commands.SLEEPING: Gait.LYING,
    commands.FALLEN: Gait.LYING,
    commands.DEAD: Gait.LYING,
}
HELD_POSES = {
    Gait.FALLING: Joints(lean=0.1, thighs=(0.8, 0.2), knees=(1.2, 0.9), arms=(0.9, -0.6)),
    Gait.CROUCHING: Joints(0.45, 0.3, thighs=(1.6, 1.6), knees=(2.1, 2.1), arms=(0.8, 0.8)),
    Gait.LYING: Joints(0.13, -pi / 2, elbows=0.0, spread=0.2),
}


def doll_parts() -> list[list[Face]]:
    """Torso and head, then each side's thigh, shin, upper arm and forearm, hung from its joint."""
    torso = _block(-0.04, 0.56, (0.15, 0.10), (0.22, 0.12), LIGHT)
    head = _block(0.61, 0.87, (0.10, 0.11), (0.11, 0.12), LIGHT)
    visor = _block(0.73, 0.79, (0.085, 0.03), (0.085, 0.03), 0x303030, ahead=0.105)
    thigh = _block(-LIMB_M, 0.0, (0.06, 0.065), (0.08, 0.09), DARK)
    shin = _block(-LIMB_M, 0.0, (0.045, 0.05), (0.06, 0.065), DARK)
    foot = _block(-LIMB_M, 0.07 - LIMB_M, (0.055, 0.12), (0.05, 0.1), MIDDLE, ahead=0.06)
    upper_arm = _block(-0.3, 0.03, (0.045, 0.05), (0.055, 0.06), MIDDLE)
    forearm = _block(-0.33, 0.0, (0.035, 0.04), (0.045, 0.05), MIDDLE)
    return [torso + head + visor, *[thigh, shin + foot, upper_arm, forearm] * 2]


def box_parts() -> list[list[Face]]:
    return [_block(0.0, BOX_HEIGHT_M, (0.2, 0.2), (0.16, 0.16), LIGHT)]


def gait_of(body: Body) -> Gait:
    interpreter, player = body.interpreter, body.table_player()
    if interpreter is None or player is None:
        return Gait.STEPPING
    cycle = GAITS_BY_CYCLE.get(player.substate, Gait.ACTING)
    if len(body.sequence.nodes) == 1 or cycle in HELD_POSES:
        return cycle
    is_action = interpreter.pending and interpreter.pending[0].command & commands.ACTION_BIT
    return Gait.ACTING if is_action else Gait.STEPPING


def doll_poses(gait: Gait, frames: list[Keyframe]) -> list[list[Frame]]:
    return [
        _pose(_joints(gait, 2 * pi * index / len(frames), frame))
        for index, frame in enumerate(frames)
    ]


def standing_doll() -> list[Frame]:
    return _pose(Joints())


def _joints(gait: Gait, phase: float, frame: Keyframe) -> Joints:
    if gait in HELD_POSES:
        return HELD_POSES[gait]
    if gait is Gait.ACTING:
        reach = sin(phase / 2)
        return Joints(lean=0.2 * reach, arms=(0.5 * reach, 2.0 * reach), elbows=0.2 + 0.4 * reach)
    if gait is Gait.SIDESTEPPING:
        return Joints(spread=0.18 - 0.15 * cos(phase))
    if gait is Gait.STEPPING:
        step = 0.0 if frame.step is None else hypot(*frame.step.origin[:2])
        return _stride(min(1.0, step / FULL_STRIDE_M), phase)
    return _stride(1.0 if gait is Gait.RUNNING else WALKING_STRIDE, phase)


def _stride(size: float, phase: float) -> Joints:
    swing = 0.8 * size * sin(phase)
    lift = 1.3 * size * cos(phase)  # a knee bends as its leg comes forward
    return Joints(
        hip_height=HIP_HEIGHT_M * (0.7 + 0.3 * cos(swing)),
        lean=0.2 * size * size,
        thighs=(swing + 0.3 * size, 0.3 * size - swing),
        knees=(0.3 * size + max(0.0, lift), 0.3 * size + max(0.0, -lift)),
        arms=(-swing, swing),
        elbows=0.2 + 1.1 * size * size,
    )


def _pose(joints: Joints) -> list[Frame]:
    torso = _joint((0.0, 0.0, joints.hip_height), -joints.lean)
    parts = [torso]
    for index, side in enumerate((-1.0, 1.0)):
        outwards = -side * joints.spread
        thigh = torso.compose(_joint((0.09 * side, 0.0, 0.0), joints.thighs[index], outwards))
        shin = thigh.compose(_joint((0.0, 0.0, -LIMB_M), -joints.knees[index]))
        arm = torso.compose(_joint((0.27 * side, 0.0, 0.51), joints.arms[index], outwards))
        parts += [thigh, shin, arm, arm.compose(_joint((0.0, 0.0, -0.3), joints.elbows))]
    return parts


def _joint(origin: Vec, about_x: float, about_y: float = 0.0) -> Frame:
    swung = Frame(origin, (cos(about_x / 2), sin(about_x / 2), 0.0, 0.0))
    return swung.compose(Frame((0.0, 0.0, 0.0), (cos(about_y / 2), 0.0, sin(about_y / 2), 0.0)))


def _block(
    low: float,
    high: float,
    base: tuple[float, float],
    top: tuple[float, float],
    colour: int,
    ahead: float = 0.0,
) -> list[Face]:
    """A tapered box between two heights. `base` and `top` are half its width and depth there."""
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    under = [(x * base[0], ahead + y * base[1], low) for x, y in signs]
    over = [(x * top[0], ahead + y * top[1], high) for x, y in signs]
    sides = [[under[n - 1], under[n], over[n], over[n - 1]] for n in range(4)]
    return [Face(corners, [colour] * 4) for corners in (under[::-1], over, *sides)]
