"""Reading one value of a message from its JSON form (docs/spec/wire.md)."""

import math
import reprlib
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from acmotion.core.content.commands import command_at
from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.space.scalars import LARGEST_F32, f32
from acmotion.errors import InputError
from acmotion.support.values import parse_id, parse_motion

BOOLEAN_FIELDS = "contact autonomous standing_long_jump harmful_only is_admin is_sentinel"
LONGEST_STRING = 0xFFFF  # The wire gives its length in 16 bits.

Read = Callable[[Any], Any]


class FieldError(InputError):
    """`path` leads from the message to the field, as in `movement.params.speed`."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(path, problem)
        self.path, self.problem = path, problem

    def __str__(self) -> str:
        return f"{self.path.removeprefix('.')}: {self.problem}"


def inside(step: str, read: Read, value: object) -> Any:
    """Read a part of something, so that an error says which part."""
    try:
        return read(value)
    except FieldError as error:
        raise FieldError(step + error.path, error.problem) from None
    except InputError as error:
        raise FieldError(step, str(error)) from None


def wrong(wanted: str, value: object) -> InputError:
    return InputError(f"must be {wanted}, not {'null' if value is None else reprlib.repr(value)}")


def whole(lowest: int, highest: int) -> Read:
    def read(value: object) -> int:
        is_whole = type(value) is int or (type(value) is float and value.is_integer())
        if is_whole and isinstance(value, int | float) and lowest <= value <= highest:
            return int(value)
        raise wrong(f"a whole number from {lowest} to {highest}", value)

    return read


u8, u16, u32 = whole(0, 0xFF), whole(0, 0xFFFF), whole(0, 0xFFFFFFFF)
i32 = whole(-(1 << 31), (1 << 31) - 1)


def hexadecimal(value: object) -> int:
    return parse_id(value) if isinstance(value, str) else int(u32(value))


def motion(value: object) -> int:
    return parse_motion(value) if isinstance(value, str) else int(u32(value))


def listed_motion(value: object) -> int:
    """The wire carries only a motion's index, so any other high bits would be lost."""
    command = motion(value)
    if command_at(command & 0xFFFF) != command:
        raise wrong("a motion's name or its whole id, like RunForward or 0x44000007", value)
    return command


def binary64(value: object) -> float:
    """`decode` prints null for a number that is not finite."""
    if value is None:
        return math.nan
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong("a number", value)
    try:
        return float(value)
    except OverflowError:
        raise wrong("a smaller number", value) from None


def binary32(value: object) -> float:
    number = binary64(value)
    if math.isfinite(number) and not abs(f32(number)) <= LARGEST_F32:
        raise wrong("a number that fits in 32 bits", value)
    return number


def boolean(value: object) -> bool:
    """The compiled core prints these as 1 and 0."""
    if value not in (False, True):
        raise wrong("true or false", value)
    return bool(value)


def string(value: object) -> str:
    if isinstance(value, str) and len(value) <= LONGEST_STRING:
        out = Writer()
        out.string(text := unicodedata.normalize("NFC", value))
        if Reader(out.finish()).string() == text:
            return text
    raise wrong(f"text of at most {LONGEST_STRING:,} Windows-1252 characters", value)


def raw_bytes(value: Any) -> bytes:
    try:
        return bytes.fromhex(value)
    except (TypeError, ValueError):
        raise wrong("pairs of hex digits", value) from None


def list_of(read: Read, most: int = 0xFFFF) -> Read:
    def read_list(value: object) -> list[Any]:
        if not isinstance(value, list | tuple) or len(value) > most:
            raise wrong(f"a list of at most {most:,} items", value)
        return [inside(f"[{index}]", read, item) for index, item in enumerate(value)]

    return read_list


def numbers(count: int, read_number: Read = binary32) -> Read:
    read_list = list_of(read_number)

    def read(value: object) -> tuple[float, ...]:
        if not isinstance(value, list | tuple) or len(value) != count:
            raise wrong(f"a list of {count} numbers", value)
        return tuple(read_list(value))

    return read


def mapping(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise wrong("an object with named fields", value)
    return value


def table_of(read_key: Read, read: Read) -> Read:
    return lambda value: {
        inside(f".{key}", read_key, key): inside(f".{key}", read, item)
        for key, item in mapping(value).items()
    }


def decimal_key(value: object) -> int:
    is_decimal = isinstance(value, str) and value.isdecimal() and len(value) <= 10
    return int(u32(int(str(value)) if is_decimal else value))
