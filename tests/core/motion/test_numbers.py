"""Commands, rounding and formulas: docs/spec/interpreter.md, sections 1, 3, 6 and 7."""

import csv
import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.content import commands
from acmotion.core.motion import rates
from acmotion.core.motion.postures import blocks_jumping
from acmotion.core.space.scalars import EPSILON, LARGEST_F32, f32
from tests.kit.paths import ROOT
from tests.kit.tiny_content import command


def packed(x):
    return struct.unpack("<f", struct.pack("<f", x))[0]


@given(st.floats(2.0**-126, LARGEST_F32), st.sampled_from([1, -1]))
def test_f32_rounds_as_struct_does(size, sign):
    assert f32(sign * size) == packed(sign * size)


@given(st.integers(2**23, 2**24 - 1), st.integers(-149, 103), st.sampled_from([1, -1]))
def test_f32_rounds_exact_ties_to_even_and_near_ties_to_the_nearer(digits, exponent, sign):
    tie = sign * math.ldexp(digits + 0.5, exponent)
    for x in (tie, math.nextafter(tie, 0), math.nextafter(tie, 2 * tie)):
        assert f32(x) == packed(x)


def test_the_constants_are_binary32():
    constants = (EPSILON, rates.WALK_SPEED_MPS, rates.BACKWARDS_FACTOR, rates.SIDESTEP_FACTOR)
    assert constants == (packed(0.0002), packed(3.12), packed(0.65), pytest.approx(1.248))


def test_the_command_list_is_the_specs():
    with (ROOT / "docs/spec/motion-commands.csv").open(encoding="utf-8", newline="") as file:
        listed = [(row["name"], int(row["value"], 16)) for row in csv.DictReader(file)]
    ours = [(name, commands.command_at(i)) for i, name in enumerate(commands.command_names())]
    assert (ours, len(ours)) == (listed, 412)
    for name, value in listed:
        assert (commands.command_named(name.upper()), commands.command_name(value)) == (value, name)


def test_an_index_past_the_list_is_invalid():
    assert commands.command_at(0x19C) == commands.command_at(0) == commands.INVALID


def test_exactly_these_commands_block_jumping():
    names = commands.command_names()
    spans = [
        ("Fallen", "Fallen"),
        ("Crouch", "Sleeping"),
        ("Reload", "Pickup"),
        ("AimLevel", "MagicPray"),
        ("MagicPowerUp01", "MagicPowerUp10"),
        ("MagicPowerUp01Purple", "MagicPowerUp10Purple"),
    ]
    expected = [name for a, b in spans for name in names[names.index(a) : names.index(b) + 1]]
    assert [name for name in names if blocks_jumping(command(name))] == expected


@pytest.mark.parametrize(
    ("asked", "speed", "walking", "running"),
    [
        ("Walk", 1.0, ("Walk", 1), ("Run", 2.375)),
        ("Walk", 0.0, ("Walk", 0), ("Walk", 0)),
        ("Back", 1.0, ("Walk", -0.65), ("Walk", -1.54375)),
        ("Back", -1.0, ("Walk", 0.65), ("Run", 1.54375)),
        ("Run", 1.0, ("Run", 1), ("Run", 1)),
        ("Turn", 1.0, ("Turn", 1), ("Turn", 1.5)),
        ("TurnLeft", 1.0, ("Turn", -1), ("Turn", -1.5)),
        ("Side", 1.0, ("Side", 1.248), ("Side", 2.964)),
        ("SideStepLeft", 1.0, ("Side", -1.248), ("Side", -2.964)),
        ("SideStepLeft", 3.0, ("Side", -3.744), ("Side", -3)),
        ("Wave", 2.0, ("Wave", 2), ("Wave", 2)),
    ],
)
def test_adjusting_a_command(asked, speed, walking, running):
    for runs, (name, expected) in [(False, walking), (True, running)]:
        played, adjusted = rates.adjust(command(asked), speed, runs, 2.375)
        assert (played, adjusted) == (command(name), pytest.approx(expected))
        assert adjusted == packed(adjusted)


@pytest.mark.parametrize(
    ("strength", "burden", "augmentations", "load"),
    [
        (100, 7500, 0, 0.5),
        (100, 9000, 1, 0.5),
        (100, 15000, 9, 0.5),
        (100, 7500, -1, 0.5),
        (100, -5, 0, 0),
        (0, 0, 0, 3),
        (-1, 0, 0, 3),
    ],
)
def test_load(strength, burden, augmentations, load):
    assert rates.load_of(strength, burden, augmentations) == load


@pytest.mark.parametrize(
    ("load", "skill", "rate"),
    [
        (0, 0, 1),
        (0.99, 200, 2.375),
        (1.5, 200, 1.6875),
        (2, 200, 1),
        (0, 801, 3.20055),
        (3, 800, 4.5),
    ],
)
def test_run_rate(load, skill, rate):
    assert rates.run_rate_of(float(load), skill) == pytest.approx(rate, abs=5e-6)


@pytest.mark.parametrize(
    ("load", "extent", "height", "speed"),
    [
        (0.0, 1.0, 4.2125, 9.08653),
        (0.0, 7.0, 4.2125, 9.08653),
        (0.0, 0.5, 2.10625, 6.42515),
        (1.5, 1.0, 2.10625, 6.42515),
        (0.0, 0.001, 0.35, 2.61916),
    ],
)
def test_jump_height_and_speed(load, extent, height, speed):
    found = (rates.jump_height(load, 300.0, extent), rates.jump_speed(load, 300.0, extent))
    assert found == pytest.approx((height, speed), abs=5e-6)
