"""How each kind of object gets about. The figures are those of docs/spec/nominal.md, section 2."""

from dataclasses import dataclass, replace

from acmotion.core.content.motion_table import Clip
from acmotion.gamedata.nominal.clips import FRAME_RATE, ClipBuilder, steady

RUN_CYCLE_S = 0.8
WALK_CYCLE_S = 1.2
SIDESTEP_MPS = 1.25
LANDING_S = 0.2
DYING_S = 1.067

# Metres per frame.
HUMANOID_RUN_START = (0.025, 0.063, 0.080, 0.082, 0.083, 0.084, 0.086, 0.087, 0.088, 0.088)
HUMANOID_RUN_STOP = (0.103, 0.117, 0.121, 0.119, 0.108, 0.091, 0.065, 0.032, 0.013, 0.019)
MAGIC_SHUFFLE_M = 0.144  # a caster steps back and left before a run, and returns after it


@dataclass(frozen=True)
class Gait:
    """The clips of one stance."""

    run: Clip
    walk: Clip
    sidestep: Clip
    run_start: list[Clip]
    run_stop: list[Clip]
    walk_start: list[Clip]
    walk_stop: list[Clip]
    action: Clip
    stance_change: Clip
    turn_rate: float  # rad/s
    sidestep_mps: float = SIDESTEP_MPS
    dying: tuple[Clip, ...] = ()


def humanoid(builder: ClipBuilder) -> Gait:
    return Gait(
        run=_run(builder, 4.0),
        walk=_walk(builder, 2.602),
        sidestep=_sidestep(builder),
        run_start=[builder.link("run start", [(step, 0.0) for step in HUMANOID_RUN_START])],
        run_stop=[builder.link("run stop", [(step, 0.0) for step in HUMANOID_RUN_STOP])],
        walk_start=[builder.link("walk start", steady(1 / 3, 0.287))],
        walk_stop=[builder.link("walk stop", steady(1 / 3, 0.406))],
        action=builder.link("action", steady(1.0)),
        stance_change=builder.link("stance change", steady(0.5)),
        turn_rate=1.5,
    )


def caster(builder: ClipBuilder, usual: Gait) -> Gait:
    """The humanoid in the Magic stance."""
    shuffle = steady(0.8, MAGIC_SHUFFLE_M, MAGIC_SHUFFLE_M)
    step_back = builder.link("run start", shuffle, -2 * FRAME_RATE)
    step_up = builder.link("run stop", steady(0.2, MAGIC_SHUFFLE_M, MAGIC_SHUFFLE_M))
    return replace(
        usual,
        walk=_walk(builder, 1.2),
        run_start=[step_back, *_faster(usual.run_start, 2.0)],
        run_stop=[*_faster(usual.run_stop, 2.0), step_up],
        walk_start=[],
        walk_stop=[],
    )


def creature(
    builder: ClipBuilder, *, run_mps: float, walk_mps: float, turn_rate: float, run_start_s: float
) -> Gait:
    return Gait(
        run=_run(builder, run_mps),
        walk=_walk(builder, walk_mps),
        sidestep=_sidestep(builder),
        run_start=[builder.link("run start", steady(run_start_s))],
        run_stop=[builder.link("run stop", steady(1.0, 1.0))],
        walk_start=[builder.link("walk start", steady(0.2))],
        walk_stop=[builder.link("walk stop", steady(0.5))],
        action=builder.link("action", steady(1.5)),
        stance_change=builder.link("stance change", steady(1.0)),
        turn_rate=turn_rate,
    )


def fixed(builder: ClipBuilder) -> Gait:
    """Doors, chests and the like, which never travel by animation."""
    in_place = builder.cycle("in place", steady(1.0))
    action = builder.link("action", steady(1.0))
    return Gait(
        in_place,
        in_place,
        in_place,
        [],
        [],
        [],
        [],
        action,
        action,
        turn_rate=0.0,
        sidestep_mps=0.0,
    )


def mortal(builder: ClipBuilder, *stances: Gait) -> list[Gait]:
    """The humanoid's stances, with its fall to the ground."""
    dying = builder.link("dying", steady(DYING_S))
    return [replace(gait, dying=(dying,)) for gait in stances]


def _run(builder: ClipBuilder, speed: float) -> Clip:
    return builder.cycle("run", steady(RUN_CYCLE_S, speed * RUN_CYCLE_S))


def _walk(builder: ClipBuilder, speed: float) -> Clip:
    return builder.cycle("walk", steady(WALK_CYCLE_S, speed * WALK_CYCLE_S))


def _sidestep(builder: ClipBuilder) -> Clip:
    return builder.cycle("sidestep", steady(WALK_CYCLE_S, right=SIDESTEP_MPS * WALK_CYCLE_S))


def _faster(clips: list[Clip], factor: float) -> list[Clip]:
    return [Clip(clip.animation_id, clip.low, clip.high, factor * FRAME_RATE) for clip in clips]
