"""Reading which objects and times a user wants."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf

from acmotion.core.replay.selection import ObjectFilter, Selection
from acmotion.errors import InputError
from acmotion.support.text import did_you_mean
from acmotion.support.values import clock_text, hex_id, parse_id, parse_time

ObjectKey = int | str
Time = float | str
EVERYTHING = Selection([], 0.0, inf)
# Reading goes on this long after a chosen end, for late names, resends and evidence.
AFTERMATH_S = 60.0


def filter_for(key: ObjectKey) -> ObjectFilter:
    if not isinstance(key, str):
        return ObjectFilter(hex_id(parse_id(key)), key)
    with suppress(InputError):
        return ObjectFilter(key, parse_id(key))
    return ObjectFilter(key, None)


def select(
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    usual: Selection = EVERYTHING,
) -> Selection:
    """Read `objects=`, `start=` and `end=` as users give them. `usual` has the default times."""
    keys = [objects] if isinstance(objects, int | str) else objects or ()
    first = usual.start if start is None else parse_time(start)
    last = usual.end if end is None else parse_time(end)
    if first > last:
        raise InputError(f"the start, {clock_text(first)}, is after the end, {clock_text(last)}")
    return Selection([filter_for(key) for key in keys], first, last)


def no_such_object(capture: str, wanted: ObjectFilter, names: Iterable[str]) -> InputError:
    names = sorted(set(names) - {""})
    partial = [name for name in names if wanted.text.casefold() in name.casefold()]
    hint = (
        f"; did you mean {min(partial, key=len)!r}?"
        if partial
        else did_you_mean(wanted.text, names)
    )
    return InputError(f"{capture}: has no object {wanted.text!r}{hint}")
