import math

import pytest

from acmotion.core.content.commands import RUN_FORWARD
from acmotion.errors import InputError
from acmotion.support.text import did_you_mean
from acmotion.support.values import clock_text, hex_id, parse_id, parse_motion, parse_time


@pytest.mark.parametrize("value", ["0x0200000A", "0X200000a", " 0200000A ", 0x0200000A])
def test_ids_are_read_as_hexadecimal_and_written_in_full(value):
    assert hex_id(parse_id(value)) == "0x0200000A"


@pytest.mark.parametrize("value", ["", "0x", "drudge", "0x123456789", "-1", -1, 2**32, 1.5])
def test_anything_else_is_not_an_id(value):
    with pytest.raises(InputError, match="not an id"):
        parse_id(value)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("277.1", 277.1), ("4:37", 277), ("1:04:37.5", 3877.5), (" 12 s", 12), (".5", 0.5), (3, 3)],
)
def test_times_are_seconds_or_clock_times(value, seconds):
    assert parse_time(value) == seconds


@pytest.mark.parametrize("value", ["", "soon", "-1", "1:2:3:4", "4:", -1.0, math.nan, math.inf])
def test_anything_else_is_not_a_time(value):
    with pytest.raises(InputError, match="not a time"):
        parse_time(value)


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00.0"), (59.96, "1:00.0"), (277.14, "4:37.1"), (3700, "61:40.0")]
)
def test_a_written_time_reads_back(seconds, text):
    assert clock_text(seconds) == text
    assert parse_time(text) == pytest.approx(seconds, abs=0.05)


@pytest.mark.parametrize("value", ["RunForward", " runforward ", hex_id(RUN_FORWARD), RUN_FORWARD])
def test_a_motion_is_a_name_in_any_case_or_an_id(value):
    assert parse_motion(value) == RUN_FORWARD


def test_a_misspelt_name_gets_the_nearest_right_one():
    with pytest.raises(InputError, match="did you mean 'RunForward'"):
        parse_motion("runforwrd")
    assert did_you_mean("zzz", ["RunForward"]) == ""
