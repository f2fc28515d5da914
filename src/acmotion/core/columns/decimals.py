"""Floats to and from decimals, with the very results of `round`, `repr`, `format` and `float`.

A decimal of up to 15 digits is an integer over a power of ten. Both are exact in a float, so their
quotient is the float nearest to it. Any other number is left to Python, which is far slower.
"""

from math import copysign, nan
from typing import Final

from librt.strings import StringWriter

from acmotion.core.space.scalars import LARGEST_F32

PLACES: Final = 6
_SCALE: Final = 1e6
_MOST_DIGITS: Final = 15
_LARGEST_SCALED: Final = 1e12  # Up to here, scaling a number is wrong by less than _NEAR_TIE.
_NEAR_TIE: Final = 0.001
_SMALLEST_PLAIN: Final = 100  # in millionths; `repr` gives a smaller number an exponent
_ZERO: Final = 48
_NINE: Final = 57
_MINUS: Final = 45
_PLUS: Final = 43
_POINT: Final = 46


def rounded(value: float) -> float:
    """The same as `round(value, PLACES)`."""
    whole = _nearest(abs(value) * _SCALE)
    if whole < 0:
        return round(value, PLACES)
    if whole == 0:
        return value * 0.0  # This keeps the sign.
    return (-whole if value < 0.0 else whole) / _SCALE


def write_shortest(out: StringWriter, value: float) -> None:
    """Write `repr(value)`."""
    whole = _nearest(abs(value) * _SCALE)
    if whole < _SMALLEST_PLAIN or whole / _SCALE != abs(value):
        out.write("0.0" if value == 0.0 and copysign(1.0, value) > 0.0 else repr(value))
        return
    places = PLACES
    while places > 1 and whole % 10 == 0:
        whole //= 10
        places -= 1
    if value < 0.0:
        out.append(_MINUS)
    _write_digits(out, whole, places)


def write_fixed(out: StringWriter, value: float, places: int) -> None:
    """Write it to so many places, and a zero without its sign."""
    whole = _nearest(abs(value) * _power_of_ten(places))
    if whole < 0:
        out.write(format(value, f"z.{places}f"))
        return
    if value < 0.0 and whole:
        out.append(_MINUS)
    _write_digits(out, whole, places)


def write_integer(out: StringWriter, value: int) -> None:
    if value < 0:
        out.append(_MINUS)
    _write_digits(out, -value if value < 0 else value, 0)


def read_number(text: str, start: int, end: int) -> float:
    """The JSON number that fills this stretch. NaN for anything else, a huge number or `-0`."""
    is_negative = start < end and ord(text[start]) == _MINUS
    first = start + 1 if is_negative else start
    point = stop = _end_of_digits(text, first, end)
    if point == first or (point > first + 1 and ord(text[first]) == _ZERO):
        return nan
    if point < end and ord(text[point]) == _POINT:
        stop = _end_of_digits(text, point + 1, end)
        if stop == point + 1:
            return nan
    if stop < end or stop - first > _MOST_DIGITS:
        if stop < end and not _is_exponent(text, stop, end):
            return nan
        value = float(text[start:end])
        return value if abs(value) <= LARGEST_F32 else nan
    value = 0.0
    for index in range(first, stop):
        if index != point:
            value = value * 10.0 + (ord(text[index]) - _ZERO)
    if stop > point:
        value /= _power_of_ten(stop - point - 1)
    elif is_negative and value == 0.0:
        return nan
    return -value if is_negative else value


def _nearest(scaled: float) -> int:
    """The nearest integer, or -1 if the scaling may have decided which that is."""
    if not scaled < _LARGEST_SCALED:
        return -1
    whole = int(scaled + 0.5)
    return whole if abs(scaled - whole) < 0.5 - _NEAR_TIE else -1


def _power_of_ten(exponent: int) -> float:
    power = 1.0
    for _step in range(exponent):
        power *= 10.0
    return power


def _write_digits(out: StringWriter, whole: int, places: int) -> None:
    """Write `whole` with a point before its last `places` digits."""
    if whole >= 10 or places > 0:
        _write_digits(out, whole // 10, places - 1)
    if places == 1:
        out.append(_POINT)
    out.append(_ZERO + whole % 10)


def _end_of_digits(text: str, index: int, end: int) -> int:
    while index < end and _ZERO <= ord(text[index]) <= _NINE:
        index += 1
    return index


def _is_exponent(text: str, index: int, end: int) -> bool:
    if text[index] not in "eE" or index + 1 == end:
        return False
    sign = ord(text[index + 1])
    first = index + 2 if sign == _MINUS or sign == _PLUS else index + 1
    return first < end and _end_of_digits(text, first, end) == end
