"""Work in a second process, which can be slow, stuck or dead without holding up the first."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any, Generic, TypeVar

from acmotion.support.stops import STOPS, handling_stops

MAX_WAITING_ITEMS = 200_000

Item = TypeVar("Item")


class SideProcess(Generic[Item]):
    """`work` is given the items as they are sent. It must be picklable, and they must not be None.

    The items end at `finish`, or when this process dies.
    """

    def __init__(self, work: Callable[[Iterator[Item]], None]) -> None:
        context = multiprocessing.get_context("spawn")
        receiving, self._sending = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(work, receiving), daemon=True)
        with handling_stops(signal.SIG_IGN):  # It inherits this, and so is safe as it starts.
            self._process.start()
        receiving.close()
        self._waiting: SimpleQueue[Item | None] = SimpleQueue()
        self._sender = Thread(target=self._send_waiting, daemon=True)
        self._sender.start()

    def send(self, item: Item) -> bool:
        """Never waits. Returns False if the work has died, or is too far behind."""
        is_keeping_up = self._sender.is_alive() and self._waiting.qsize() < MAX_WAITING_ITEMS
        if is_keeping_up:
            self._waiting.put(item)
        return is_keeping_up

    def finish(self) -> None:
        """Wait for the work to end. Ctrl-C ends it at once."""
        self._waiting.put(None)
        try:
            self._process.join()
        finally:
            self.kill()

    def kill(self) -> None:
        self._process.kill()

    def _send_waiting(self) -> None:
        with suppress(OSError), self._sending:
            while (item := self._waiting.get()) is not None:
                self._sending.send(item)


def _serve(work: Callable[[Iterator[Any]], None], receiving: Connection) -> None:
    for number in STOPS:  # They reach both processes, and the first one decides.
        signal.signal(number, signal.SIG_IGN)
    work(_received(receiving))


def _received(receiving: Connection) -> Iterator[Any]:
    with suppress(EOFError, OSError):
        while True:
            yield receiving.recv()
