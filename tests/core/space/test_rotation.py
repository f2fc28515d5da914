import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.space import rotation as r
from acmotion.core.space.position import Frame
from acmotion.core.space.scalars import f32
from acmotion.core.space.vector import shortened, unit
from tests.kit.worlds import near

NORTH = (0.0, 1.0, 0.0)
vectors = st.tuples(*[st.floats(-3, 3)] * 3)
rotations = vectors.map(lambda turn: r.spin(r.identity(), turn))


@pytest.mark.parametrize(
    ("x", "y", "heading"), [(0, 1, 0), (1, 0, 90), (0, -1, 180), (-1, 0, 270), (-3, 4, 323.13)]
)
def test_headings_are_compass_angles(x, y, heading):
    assert r.vector_heading((float(x), float(y), 5.0)) == near(heading, 0.005)


def test_the_bearing_of_a_vertical_offset_is_north():
    assert r.bearing((0.0001, 0.0, 9.0)) == 0


def test_turning_right_is_a_negative_rotation_about_z():
    assert r.upright(90.0) == near((0.5**0.5, 0, 0, -(0.5**0.5)))
    assert r.heading_of(r.spin(r.identity(), (0.0, 0.0, -math.pi / 2))) == near(90)


def test_a_spin_is_about_a_world_axis():
    assert r.forward_axis(r.spin(r.upright(90.0), (0.0, -math.pi / 2, 0.0))) == near((0, 0, 1))


def test_a_tiny_spin_or_direction_changes_nothing():
    start, tiny = r.upright(30.0), (0.0, 0.0001, 0.0001)
    assert r.spin(start, tiny) == r.facing(start, tiny) == start
    assert unit(tiny) == (0, 0, 0)


@given(rotations, vectors.filter(lambda direction: math.hypot(*direction) > 0.01))
def test_facing_points_the_forward_axis_and_leaves_no_roll(start, direction):
    faced = r.facing(start, direction)
    assert r.forward_axis(faced) == near(unit(direction), 1e-6)
    assert r.rotate(faced, (1.0, 0.0, 0.0))[2] == near(0, 1e-6)


def test_setting_a_heading_drops_roll_and_keeps_some_pitch():
    tumbled = r.spin(r.facing(r.identity(), (0.0, 0.8, 0.6)), (0.0, 0.4, 0.3))
    turned = r.with_heading(tumbled, 90.0)
    assert r.forward_axis(turned) == near(unit((1.0, 0.0, 0.6)))
    assert r.rotate(turned, (1.0, 0.0, 0.0))[2] == near(0)


def test_slerp_takes_the_shorter_arc_at_an_even_pace():
    blends = [r.slerp(r.upright(340.0), r.upright(60.0), t) for t in (0.0, 0.125, 0.5, 1.0)]
    assert [r.heading_of(blend) for blend in blends] == near([340, 350, 20, 60])


@given(vectors, rotations, vectors, rotations)
def test_composing_frames_is_applying_one_and_then_the_other(origin, turn, offset, twist):
    outer, inner = Frame(origin, turn), Frame(offset, twist)
    composed = outer.compose(inner)
    assert composed.to_outer(NORTH) == near(outer.to_outer(inner.to_outer(NORTH)), 1e-9)
    assert composed.to_inner(composed.to_outer(NORTH)) == near(NORTH, 1e-9)


@given(st.floats(1e-30, 1e38), st.sampled_from([1, -1]))
def test_f32_rounds_as_a_binary32_does(size, sign):
    assert f32(size * sign) == struct.unpack("f", struct.pack("f", size * sign))[0]


def test_shortening_keeps_the_direction_and_leaves_short_vectors_alone():
    assert shortened((60.0, 80.0, 0.0), 50.0) == (30, 40, 0)
    assert shortened((3.0, 4.0, 0.0), 50.0) == (3, 4, 0)
