"""Floats to and from decimals, with the very results of `round`, `repr`, `format` and `float`.

A decimal of up to 15 digits is an integer over a power of ten. Both are exact in a float, so their
quotient is the float nearest to it. Any other number is left to Python, which is far slower.
"""

from math import copysign, nan
from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from acmotion.core.space.scalars import LARGEST_F32, f32

PLACES: Final = 6
_SCALE: Final = 1e6
_MOST_DIGITS: Final = 15
_LARGEST_SCALED: Final = 1e12  # Up to here, scaling a number is wrong by less than _NEAR_TIE.
_NEAR_TIE: Final = 0.001
_SMALLEST_PLAIN: Final = 1e-4  # `repr` gives a smaller number an exponent.
_TOO_MANY_DIGITS: Final = 1_000_000_000_000_000
_NO_FRACTION: Final = 4503599627370496.0  # This is 2**52, from where every float is whole.
_ZERO: Final = 48
_NINE: Final = 57
_MINUS: Final = 45
_PLUS: Final = 43
_POINT: Final = 46


def rounded(value: float, places: i64) -> float:
    """The same as `round(value, places)`."""
    if value == 0.0:
        return value
    power = _SCALE if places == PLACES else _power_of_ten(places)
    whole = _nearest(abs(value) * power)
    return round(value, int(places)) if whole < 0.0 else copysign(whole / power, value)


def all_rounded(values: tuple[float, ...], places: i64) -> list[float]:
    return [rounded(value, places) for value in values]


def shortest_f32(value: float) -> float:
    """The decimal of fewest digits, from six up, that identifies a binary32."""
    single = f32(value)
    size = abs(single)
    if _SMALLEST_PLAIN <= size < 1e6:  # Here a binary32 times each power is exact.
        power = 1.0
        while size * power < 1e5:
            power *= 10.0
        while f32(_whole(size * power) / power) != size:
            power *= 10.0
        return copysign(_whole(size * power) / power, single)
    if size == 0.0:
        return single
    for style in [".6g", ".7g", ".8g", ".9g"]:
        decimal = float(format(single, style))
        if f32(decimal) == single:
            return decimal
    return value


def write_shortest(out: BytesWriter, value: float) -> None:
    """Write `repr(value)`."""
    scaled = _nearest(abs(value) * _SCALE)
    if abs(value) < _SMALLEST_PLAIN or scaled / _SCALE != abs(value):
        out.write(repr(value).encode())
        return
    whole: i64 = int(scaled)
    places: i64 = PLACES
    while places > 1 and whole % 10 == 0:
        whole //= 10
        places -= 1
    _write_digits(out, value < 0.0, whole, places)


def write_fixed(out: BytesWriter, value: float, places: i64) -> None:
    """Write it to so many places, and a zero without its sign."""
    scaled = _nearest(abs(value) * _power_of_ten(places))
    if scaled < 0.0 or places >= _MOST_DIGITS:
        out.write(format(value, f"z.{places}f").encode())
    else:
        _write_digits(out, value < 0.0 and scaled > 0.0, int(scaled), places)


def write_integer(out: BytesWriter, value: i64) -> None:
    if 0 <= value < 10:
        out.append(u8(_ZERO + value))
    elif 0 <= value < _TOO_MANY_DIGITS:
        _write_digits(out, False, value, 0)
    else:
        out.write(str(value).encode())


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


def _whole(size: float) -> float:
    """The nearest whole number, or the even one of two."""
    return size + _NO_FRACTION - _NO_FRACTION


def _nearest(scaled: float) -> float:
    """The nearest whole number, or -1 if the scaling may have decided which that is."""
    whole = _whole(scaled)
    return whole if scaled < _LARGEST_SCALED and abs(scaled - whole) < 0.5 - _NEAR_TIE else -1.0


def _power_of_ten(exponent: i64) -> float:
    power = 1.0
    for _step in range(exponent):
        power *= 10.0
    return power


def _write_digits(out: BytesWriter, is_negative: bool, whole: i64, places: i64) -> None:
    """Write `whole` with a point before its last `places` digits."""
    stack: i64 = 0  # Digits are found from the right, so they wait here, in four bits each.
    count: i64 = 0
    while whole > 0 or count <= places:
        rest = whole // 10
        stack = stack << 4 | whole - rest * 10
        whole = rest
        count += 1
    if is_negative:
        out.append(_MINUS)
    while count > 0:
        if count == places:
            out.append(_POINT)
        out.append(u8(_ZERO + (stack & 15)))
        stack >>= 4
        count -= 1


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
