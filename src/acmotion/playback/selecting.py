"""Reading which objects and times a user wants."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf

from acmotion.core.replay.selection import Selection, Wish
from acmotion.errors import InputError
from acmotion.support.text import did_you_mean
from acmotion.support.values import clock_text, hex_id, parse_id, parse_time

ObjectKey = int | str
Time = float | str
EVERYTHING = Selection([], 0.0, inf)


def wish_for(key: ObjectKey) -> Wish:
    if not isinstance(key, str):
        return Wish(hex_id(parse_id(key)), key)
    with suppress(InputError):
        return Wish(key, parse_id(key))
    return Wish(key, None)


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
    return Selection([wish_for(key) for key in keys], first, last)


def no_such_object(capture: str, wish: Wish, names: Iterable[str]) -> InputError:
    names = sorted(set(names) - {""})
    partial = [name for name in names if wish.text.casefold() in name.casefold()]
    hint = (
        f"; did you mean {min(partial, key=len)!r}?" if partial else did_you_mean(wish.text, names)
    )
    return InputError(f"{capture}: has no object {wish.text!r}{hint}")
