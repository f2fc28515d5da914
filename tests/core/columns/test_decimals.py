import json
import struct
from math import isnan

from hypothesis import example, given, settings
from hypothesis import strategies as st
from librt.strings import BytesWriter

from acmotion.core.columns.decimals import (
    read_number,
    rounded,
    shortest_f32,
    write_fixed,
    write_integer,
    write_shortest,
)

NEAR_TIES = st.builds(
    lambda whole, places: (whole + 0.5) / 10**places,
    st.integers(-(10**12), 10**12),
    st.sampled_from([2, 4, 6]),
)
NUMBERS = st.floats(allow_nan=False) | st.floats(-200, 200) | st.floats(-1e-3, 1e-3) | NEAR_TIES


def written(write, *arguments):
    out = BytesWriter()
    write(out, *arguments)
    return out.getvalue().decode()


@settings(max_examples=1000)
@given(NUMBERS, st.integers(0, 6))
@example(-0.0, 2)
@example(0.0001, 4)
@example(0.000099, 4)
@example(-1e-9, 4)
def test_numbers_are_rounded_and_written_as_python_does(value, places):
    assert repr(rounded(value, places)) == repr(round(value, places))
    for each in (value, round(value, 6)):
        assert written(write_shortest, each) == repr(each)
    assert written(write_fixed, value, places) == f"{value:z.{places}f}"


@settings(max_examples=1000)
@given(st.floats(-(2**21), 2**21, width=32).filter(lambda value: not 0 < abs(value) < 1e-30))
@example(-0.0)
@example(999999.9375)
@example(1024.0625)
def test_a_binary32_is_given_the_fewest_digits_that_identify_it(value):
    decimals = (float(f"{value:.{digits}g}") for digits in (6, 7, 8, 9))
    expected = next(each for each in decimals if struct.pack("f", each) == struct.pack("f", value))
    assert repr(shortest_f32(value)) == repr(expected)


@given(st.integers(-(2**63), 2**63 - 1))
def test_integers(value):
    assert written(write_integer, value) == str(value)


@settings(max_examples=1000)
@given(st.text("0019.-+eE_ ", max_size=7) | NUMBERS.map(repr) | NUMBERS.map("{:f}".format))
def test_only_a_json_number_is_read_and_to_the_same_float(text):
    value = read_number(f"1{text}1", 1, len(text) + 1)
    try:
        expected = float(json.loads(text))
    except ValueError:
        assert isnan(value)
    else:
        is_declined = " " in text or text == "-0" or abs(expected) > 3.4e38
        assert repr(value) == repr(expected) or (is_declined and isnan(value))
