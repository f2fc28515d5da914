"""Asking the processor for what a pass will need soon, in a world too big for its cache.

A quantum follows one pointer after another, and would wait for memory at each. So a body goes
through five stages before its turn, and each asks for what the last one's objects point to.
Nothing here changes a result.

Python cannot ask without waiting. `tools/building/prefetch.py` fills in the three empty functions,
and takes the reference counting out of the stages, because counting an object waits for it.
"""

from typing import Any, Final

from mypy_extensions import i64

from acmotion.core.body.body import Body

LEAST_MOVERS: Final = 1000  # Fewer moving bodies stay in the cache, and asking would only cost.
STAGE_BODIES: Final = 4  # Memory answers while this many take their turn.
LIST_BYTES: Final = 32
SMALL_BYTES: Final = 64
MEDIUM_BYTES: Final = 128
BODY_BYTES: Final = 512


def read_ahead(bodies: list[Body], current: i64) -> None:
    if current + 5 * STAGE_BODIES < len(bodies):
        fetch_item(bodies, current + 5 * STAGE_BODIES, BODY_BYTES)
        _stage_parts(bodies[current + 4 * STAGE_BODIES])
        _stage_lists(bodies[current + 3 * STAGE_BODIES])
        _stage_slots(bodies[current + 2 * STAGE_BODIES])
        _stage_items(bodies[current + STAGE_BODIES])


def fetch(thing: object, size: i64) -> None:
    """Ask for an object's first bytes."""


def fetch_slots(items: list[Any]) -> None:
    """Ask for the start of a list's array."""


def fetch_item(items: list[Any], index: i64, size: i64) -> None:
    """Ask for an item's first bytes, if the list is that long."""


def _stage_parts(body: Body) -> None:
    if body.is_resting:
        fetch(body.sequence, SMALL_BYTES)
        return
    fetch(body.sequence, MEDIUM_BYTES)
    fetch(body.contact, SMALL_BYTES)
    fetch(body.leash, SMALL_BYTES)
    fetch(body.shadow, SMALL_BYTES)
    fetch(body.home, MEDIUM_BYTES)
    if body.is_steered:
        fetch(body.interpolation, SMALL_BYTES)
        fetch(body.interpreter, MEDIUM_BYTES)


def _stage_lists(body: Body) -> None:
    home = body.home
    if body.is_resting or home is None:
        return
    fetch(home.ground, SMALL_BYTES)
    fetch(home.statics, LIST_BYTES)
    fetch(home.dynamics, LIST_BYTES)
    if body.is_steered and body.interpolation is not None and body.interpreter is not None:
        fetch(body.interpolation.waypoints, LIST_BYTES)
        fetch(body.interpreter.state, SMALL_BYTES)


def _stage_slots(body: Body) -> None:
    home = body.home
    if body.is_resting or home is None:
        return
    if home.ground is not None:
        fetch(home.ground.first, SMALL_BYTES)
        fetch(home.ground.second, SMALL_BYTES)
    if home.statics is not None:
        fetch_slots(home.statics)
    fetch_slots(home.dynamics)
    if body.is_steered and body.interpolation is not None and body.interpreter is not None:
        fetch_slots(body.interpolation.waypoints)
        fetch(body.interpreter.state.forward, SMALL_BYTES)


def _stage_items(body: Body) -> None:
    home = body.home
    if body.is_resting or home is None:
        return
    for index in range(i64(len(home.dynamics))):
        fetch_item(home.dynamics, index, SMALL_BYTES)
    if home.statics is not None:
        for index in range(i64(len(home.statics))):
            fetch_item(home.statics, index, SMALL_BYTES)
    if body.is_steered and body.interpolation is not None:
        fetch_item(body.interpolation.waypoints, 0, MEDIUM_BYTES)
