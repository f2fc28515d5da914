"""Shorthand for the MoveTo tests."""

from acmotion.core.body import requests
from acmotion.core.content.motion_flags import DEFAULT_FLAGS
from acmotion.core.motion import events
from acmotion.core.motion.params import MoveToParams
from acmotion.core.space.position import Position
from tests.kit.tiny_content import place


def having(flags=0, without=0, **numbers):
    return MoveToParams(flags=(DEFAULT_FLAGS | flags) & ~without, **numbers)


def go(body, target, params=None):
    start = requests.move_to_position if isinstance(target, Position) else requests.move_to_object
    start(body, target, params or having())
    return body


def finish(level, body, code=0):
    """Step until the move has ended with this code, and return how many ticks that took."""
    ticks = level.step_until(lambda: not body.is_moving_to())
    assert level.codes(events.MOVE_DONE)[-1] == code
    return ticks


def north(body):
    return place().offset_to(body.position())[1]
