"""Playing clips: docs/spec/animation.md, section 1."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.content.animation import ANIMATION_DONE_HOOK, Animation, Hook, Keyframe
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import heading_of, identity, upright
from acmotion.core.space.scalars import EPSILON
from tests.kit.tiny_content import STILL, forward_step

LINK, CYCLE = ord("L"), ord("C")


def animation(id, steps, directions=(0,)):
    """Each frame's hooks carry its number and their direction."""
    frames = [
        Keyframe([], [Hook(1, way, [float(id), float(i), float(way)]) for way in directions], step)
        for i, step in enumerate(map(forward_step, steps))
    ]
    return Animation(id, frames)


def link(rate=8.0):
    return Node(animation(LINK, [0.01, 0.02, 0.03, 0.04]), 0, 3, rate)


def cycle(rate=8.0, low=0, high=3):
    return Node(animation(CYCLE, [0.1, 0.2, 0.3, 0.4]), low, high, rate)


def sequence_of(*nodes):
    sequence = Sequence()
    for node in nodes:
        sequence.append(node)
    return sequence


def advance(sequence, *seconds):
    motion = RootMotion()
    for dt in seconds:
        sequence.advance(dt, motion)
    return motion


def hooks(motion):
    return " ".join(
        "Done" if h.kind == ANIMATION_DONE_HOOK else f"{chr(int(h.payload[0]))}{h.payload[1]:g}"
        for h in motion.hooks
    )


WORKED_EXAMPLE = {
    8.0: [
        (0.01, "L0", LINK, 1.5),
        (0.05, "L1 L2", LINK, 3.0),
        (0.10, "Done", CYCLE, 0.5),
        (0.30, "C0 C1", CYCLE, 2.0),
        (0.30, "C2", CYCLE, 3.5),
        (0.20, "C0", CYCLE, 1.0),
    ],
    -8.0: [
        (-0.04, "L3", LINK, 2.4998),
        (-0.05, "L2 L1", LINK, 0.9998),
        (-0.01, "Done", CYCLE, 3.4996),
        (-0.70, "C3 C2", CYCLE, 1.9996),
        (-0.20, "C1", CYCLE, 0.4996),
        (-0.50, "C3", CYCLE, 2.9994),
    ],
}


@pytest.mark.parametrize("rate", WORKED_EXAMPLE)
def test_the_worked_example(rate):
    sequence = sequence_of(link(rate), cycle(rate))
    for moved, fired, node, playhead in WORKED_EXAMPLE[rate]:
        motion = advance(sequence, 0.1875)
        assert (hooks(motion), sequence.current.animation_id) == (fired, node)
        assert (motion.origin[1], sequence.playhead) == pytest.approx((moved, playhead))


@pytest.mark.parametrize(
    ("asked", "fitted"),
    [((0, -1), (0, 3)), ((1, 99), (1, 3)), ((99, 99), (3, 3)), ((2, 1), (2, 2)), ((99, 0), (3, 3))],
)
def test_a_clips_range_is_made_to_fit_its_animation(asked, fitted):
    node = cycle(8.0, *asked)
    assert (node.low, node.high) == fitted


def test_reversed_nodes_start_just_inside_the_top_frame():
    sequence = sequence_of(cycle(-8.0, 1, 2))
    assert (sequence.playhead, sequence.frame) == (3 - EPSILON, 2)
    assert advance(sequence, 0.12).origin == STILL
    assert advance(sequence, 0.01).origin[1] == -0.3


def test_motion_comes_in_whole_frames_even_with_a_velocity():
    sequence = sequence_of(cycle())
    sequence.velocity, sequence.omega = (8.0, 0.0, 0.0), (0.0, 0.0, 1.0)
    motion = advance(sequence, 0.0625)
    assert (motion.origin, motion.rotation) == (STILL, identity())
    assert advance(sequence, 0.0625).origin == (1.0, 0.1, 0.0)


def test_landing_exactly_on_the_end_hands_over_with_no_time_left():
    sequence = sequence_of(link(), cycle())
    assert hooks(advance(sequence, 0.5)) == "L0 L1 L2 Done"
    assert (len(sequence.nodes), sequence.playhead) == (1, 0.0)


def test_a_reversed_node_exactly_on_its_low_frame_has_not_run_out():
    sequence = sequence_of(link(-1.0), cycle())
    assert hooks(advance(sequence, 4 - EPSILON)) == "L3 L2 L1"
    assert (len(sequence.nodes), sequence.playhead) == (2, 0.0)


@pytest.mark.parametrize(
    ("rate", "lap_m", "lap_hooks"), [(8.0, 0.7, "C0 C1 C2"), (-8.0, -1.0, "C3 C2 C1")]
)
@pytest.mark.parametrize("laps", [1, 5])
def test_a_forward_lap_takes_its_first_step_twice_and_no_lap_fires_its_last_hooks(
    rate, lap_m, lap_hooks, laps
):
    motion = advance(sequence_of(cycle(rate)), 0.5 * laps)
    assert motion.origin[1] == pytest.approx(lap_m * laps)
    assert hooks(motion) == " ".join([lap_hooks] * laps)


def test_a_one_frame_cycle_steps_once_a_lap_and_fires_nothing():
    motion = advance(sequence_of(cycle(8.0, 2, 2)), 0.375)
    assert (motion.origin[1], hooks(motion)) == (pytest.approx(0.9), "")


def test_lapping_the_tail_in_the_advance_that_ends_a_link_counts_as_another_done():
    sequence = sequence_of(link(), cycle())
    assert hooks(advance(sequence, 1.0)).count("Done") == 2
    assert hooks(advance(sequence, 1.0)).count("Done") == 0


def test_a_reversed_link_before_a_forward_one_takes_both_hand_over_steps():
    sequence = sequence_of(link(-8.0), cycle())
    assert advance(sequence, 0.5).origin[1] == pytest.approx(-0.1 + 0.1)
    assert sequence.current.animation_id == CYCLE


@pytest.mark.parametrize(("rate", "fired"), [(8.0, [1, 0]), (-8.0, [-1, 0])])
def test_hooks_fire_in_stored_order_and_only_in_their_direction(rate, fired):
    node = Node(animation(CYCLE, [0, 0, 0], directions=(2, 1, -1, 0, -2)), 0, -1, rate)
    assert [hook.payload[2] for hook in advance(sequence_of(node), 0.125).hooks] == fired


@pytest.mark.parametrize("nodes", [[], [0.0], [0.0, 8.0]], ids=["empty", "held", "held link"])
def test_only_an_empty_or_held_sequence_drifts_smoothly_and_it_never_runs_out(nodes):
    sequence = sequence_of(*map(cycle, nodes))
    sequence.velocity = (2.0, 0.0, 0.0)
    motion = advance(sequence, 0.01, 100.0)
    assert (motion.origin, motion.hooks) == ((pytest.approx(200.02), 0.0, 0.0), [])
    assert (sequence.playhead, len(sequence.nodes)) == (0.0, len(nodes))


def test_the_drift_of_a_reversed_node_is_still_positive():
    sequence = sequence_of(cycle(-8.0))
    sequence.velocity = (8.0, 0.0, 0.0)
    assert advance(sequence, 0.125).origin == (1.0, -0.4, 0.0)


def test_time_cannot_run_backwards():
    with pytest.raises(ValueError, match="negative"):
        advance(sequence_of(cycle()), -0.1)


def test_an_absurd_rate_does_not_hang():
    sequence = sequence_of(cycle(1e30))
    advance(sequence, 0.1)
    assert 0 <= sequence.playhead < 4


@given(st.lists(st.sampled_from([-64.0, -24.0, -8.0, 8.0, 24.0, 64.0]), min_size=2, max_size=4))
def test_time_is_conserved_across_nodes(rates):
    def play(*seconds):
        sequence = sequence_of(*map(link, rates[:-1]), cycle(rates[-1]))
        motion = advance(sequence, *seconds)
        return hooks(motion).replace("Done", "").split(), (motion.origin[1], sequence.playhead)

    whole, pieces = play(0.71), play(*[0.071] * 10)
    assert whole == (pieces[0], pytest.approx(pieces[1]))


def test_steps_compose_in_the_turning_frame_and_undo_exactly():
    step = Frame((0.0, 1.0, 0.0), upright(90.0))
    motion = RootMotion()
    motion.add(step)
    motion.add(step)
    assert (*motion.origin, heading_of(motion.rotation)) == pytest.approx((1, 1, 0, 180))
    motion.undo(step)
    assert (*motion.origin, heading_of(motion.rotation)) == pytest.approx((0, 1, 0, 90))


def test_drift_is_not_turned_by_the_rotation_so_far_and_ignores_a_tiny_turn():
    motion = RootMotion()
    motion.drift(STILL, (0.0, 0.0, -math.pi), 0.5)
    motion.drift((0.0, 1.0, 0.0), (0.0, 0.0, 0.9 * EPSILON), 1.0)
    assert (*motion.origin, heading_of(motion.rotation)) == pytest.approx((0, 1, 0, 90))


def test_editing_cuts_a_cycle_at_once_but_never_a_link():
    sequence = sequence_of(link(), cycle())
    advance(sequence, 0.1875)
    sequence.drop_tail()
    sequence.append(cycle())
    assert (sequence.current.animation_id, sequence.playhead) == (LINK, 1.5)
    advance(sequence, 0.5)
    sequence.drop_tail()
    assert (sequence.current, sequence.playhead) == (None, 0.0)


def test_links_are_dropped_newest_first_and_the_tail_gets_no_entry_step():
    sequence = sequence_of(link(8.0), link(4.0), cycle())
    advance(sequence, 0.1875)
    sequence.drop_links(1)
    assert (sequence.current.rate, sequence.playhead) == (8.0, 1.5)
    sequence.drop_links(9)
    assert (len(sequence.nodes), sequence.playhead) == (1, 0.0)
    assert advance(sequence, 0.0625).origin == STILL
