"""The signals by which a user or the system asks a process to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


@contextmanager
def handling_stops(handler: Callable[..., Any] | signal.Handlers) -> Iterator[None]:
    usual = {number: signal.signal(number, handler) for number in STOPS}
    try:
        yield
    finally:
        for number, each in usual.items():
            signal.signal(number, each)
