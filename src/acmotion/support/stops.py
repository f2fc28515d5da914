"""The signals by which a user or the system asks a process to stop."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]
ENDS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
SIGNAL_STATUS = 128  # A shell adds the signal's number to this.


def exit_cleanly_on_stops() -> None:
    """These would end the process at once, and leave its unfinished files behind."""
    for number in ENDS:
        if signal.getsignal(number) is signal.SIG_DFL:  # `nohup` has one of them ignored.
            signal.signal(number, lambda caught, _: sys.exit(SIGNAL_STATUS + caught))


@contextmanager
def handling_stops(handler: Callable[..., Any] | signal.Handlers) -> Iterator[None]:
    usual = {number: signal.signal(number, handler) for number in STOPS}
    try:
        yield
    finally:
        for number, each in usual.items():
            signal.signal(number, each)
