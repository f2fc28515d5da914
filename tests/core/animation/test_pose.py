"""Poses, committed and blended: docs/spec/animation.md, section 1.6."""

import pytest

from acmotion.core.animation.pose import blended_part_frame, part_frame
from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.body.last_move import LastMove
from acmotion.core.body.readout import blended_position
from acmotion.core.content.animation import Animation, Keyframe
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import heading_of, identity, slerp, upright
from tests.kit.tiny_content import TICK_S, Level, glider, tell

SWING = Animation(
    1, [Keyframe([Frame((float(i), 0.0, 0.0), upright(40.0 * i))], []) for i in range(4)]
)
PLACEMENT = Keyframe([Frame((0.0, 0.0, 7.0), identity()), Frame((0.0, 0.0, 8.0), identity())], [])


def after(seconds, rate=1.0, high=3):
    sequence = Sequence()
    for _ in range(2):
        sequence.append(Node(SWING, 0, high, rate))
    sequence.advance(seconds, RootMotion())
    return sequence


def summary(frame):
    return pytest.approx((frame.origin[0], heading_of(frame.rotation)), abs=0.01)


def test_the_reference_pose_is_never_blended_and_only_its_origin_is_scaled():
    assert summary(part_frame(after(1.9), PLACEMENT, 0, 2.0)) == (2, 40)


@pytest.mark.parametrize(("rate", "seconds"), [(1.0, 1.25), (-1.0, 2.75)])
def test_a_blended_pose_leans_towards_the_higher_frame_for_either_sign(rate, seconds):
    assert summary(blended_part_frame(after(seconds, rate), PLACEMENT, 0, 2.0)) == (2.5, 50)


@pytest.mark.parametrize("seconds", [2.5, 5.5], ids=["link", "tail"])
def test_a_pose_never_blends_across_nodes_or_round_the_loop(seconds):
    assert summary(blended_part_frame(after(seconds, high=2), PLACEMENT, 0, 1.0)) == (2, 80)


@pytest.mark.parametrize("pose", [part_frame, blended_part_frame])
def test_the_placement_poses_whatever_no_frame_does(pose):
    assert pose(Sequence(), PLACEMENT, 0, 1.0).origin == (0, 0, 7)
    assert pose(after(0.5), PLACEMENT, 1, 1.0).origin == (0, 0, 8)


@pytest.mark.parametrize(
    ("start", "end", "between"), [(350, 30, 0), (10, 10.04, 10.01), (0, 160, 40)]
)
@pytest.mark.parametrize("sign", [1, -1])
def test_orientations_blend_evenly_along_the_shorter_arc(start, end, between, sign):
    far = tuple(sign * part for part in upright(float(end)))
    blended = slerp(upright(float(start)), far, 0.25)
    dot = sum(a * b for a, b in zip(blended, upright(float(between)), strict=True))
    assert abs(dot) == pytest.approx(1, abs=1e-12)


def test_reading_a_pose_changes_nothing():
    sequence = after(1.25)
    first, second = (blended_part_frame(sequence, None, 0, 1.0).origin for _ in range(2))
    assert (first, sequence.playhead, part_frame(sequence, None, 0, 1.0).origin[0]) == (
        second,
        1.25,
        1,
    )


def test_a_drawn_body_moves_between_its_last_two_committed_positions():
    level = Level(glider())
    body = level.spawn()
    body.last_move = LastMove()
    tell(body, "Run")
    level.step()
    drawn = [blended_position(body, level.world.now + t * TICK_S).origin[1] for t in (0, 0.5, 9)]
    assert drawn == pytest.approx([100, 100.08, 100.16])
    assert body.origin[1] == drawn[-1]
