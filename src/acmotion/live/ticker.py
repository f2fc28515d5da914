"""One 30 Hz clock for every client and sandbox on an event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary, ref

from acmotion.core.world.clock import PASS_INTERVAL_S, TICKS_PER_SECOND

Frame = Callable[[float], None]


class Ticker:
    """Frames fall on exact multiples of 1/30 s. When the loop is late, some are skipped."""

    def __init__(self) -> None:
        self._origin = asyncio.get_running_loop().time()
        self._count = 0
        self._members: dict[Frame, int] = {}  # with the count at which each joined
        self._timer: asyncio.TimerHandle | None = None
        self._waiters: list[asyncio.Future[None]] = []

    def add(self, frame: Frame) -> None:
        """Call `frame` on every frame, with the seconds since now."""
        if self._timer is None:
            self._count = self._count_by_the_clock()
            self._schedule()
        self._members[frame] = self._count

    def remove(self, frame: Frame) -> None:
        self._members.pop(frame, None)
        if not self._members and self._timer is not None:
            self._timer.cancel()
            self._timer = None
            self._wake()

    async def next_frame(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        await waiter

    async def until(self, condition: Callable[[], object]) -> None:
        """The condition must come true by the time that the caller's frame is removed."""
        while not condition():
            await self.next_frame()

    def _tick(self) -> None:
        self._count = max(self._count + 1, self._count_by_the_clock())
        self._schedule()
        self._wake()
        for frame, joined in list(self._members.items()):
            frame((self._count - joined) * PASS_INTERVAL_S)

    def _schedule(self) -> None:
        due = self._origin + (self._count + 1) * PASS_INTERVAL_S
        self._timer = asyncio.get_running_loop().call_at(due, self._tick)

    def _count_by_the_clock(self) -> int:
        return int((asyncio.get_running_loop().time() - self._origin) * TICKS_PER_SECOND)

    def _wake(self) -> None:
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            # Ctrl-C cancels a task between any two lines, so it would not do to look first.
            with suppress(asyncio.InvalidStateError):
                waiter.set_result(None)


_TICKERS: WeakKeyDictionary[asyncio.AbstractEventLoop, ref[Ticker]] = WeakKeyDictionary()


def shared_ticker() -> Ticker:
    """The running loop's ticker, which lasts as long as anything holds it."""
    loop = asyncio.get_running_loop()
    ticker = _TICKERS[loop]() if loop in _TICKERS else None
    if ticker is None:
        ticker = Ticker()
        _TICKERS[loop] = ref(ticker)
    return ticker
