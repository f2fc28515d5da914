"""Which requests to the motion table are still playing, and telling the owner as each ends.

Every request that succeeds waits in a queue with the number of links it added. Each finished link
is credited to the oldest, so every request completes exactly once and in order.
"""

from abc import abstractmethod
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.animation.sequence import Sequence
from acmotion.core.animation.table_player import FAILED, TablePlayer
from acmotion.core.content.commands import ACTION_BIT, CYCLE_BIT, MODIFIER_BIT, READY, STYLE_BIT

NO_TABLE: Final = 0x07
CANNOT_PLAY: Final = 0x43


@mypyc_attr(allow_interpreted_subclasses=True)
class MotionListener:
    @abstractmethod
    def motion_done(self, command: int, success: bool) -> None: ...


@final
@mypyc_attr(acyclic=True)
class Request:
    def __init__(self, command: int, links: int) -> None:
        self.command: Final = command
        self.links = links


@final
class TableManager:
    """Requests return 0, or an error code. None of them completes anything by itself."""

    def __init__(
        self, sequence: Sequence, player: TablePlayer | None, listener: MotionListener
    ) -> None:
        self.pending: Final[list[Request]] = []
        self.finished_links = 0  # those that no request has been credited with yet
        self.sequence: Final = sequence
        self.player: Final = player
        self.listener: Final = listener

    def initialise(self) -> None:
        player = self.player
        self._enqueue(READY, 0 if player is None else player.enter_default_state())

    def play(self, command: int, speed: float) -> int:
        player = self.player
        return NO_TABLE if player is None else self._enqueue(command, player.play(command, speed))

    def stop(self, command: int) -> int:
        player = self.player
        return NO_TABLE if player is None else self._enqueue(READY, player.stop(command))

    def stop_everything(self) -> int:
        player = self.player
        return NO_TABLE if player is None else self._enqueue(READY, player.stop_everything())

    def animation_done(self, success: bool) -> None:
        if not self.pending:
            return
        self.finished_links += 1
        while self.pending and self.pending[0].links <= self.finished_links:
            self.finished_links -= self.pending[0].links
            self.listener.motion_done(self.pending.pop(0).command, success)
        if not self.pending:
            self.finished_links = 0

    def complete_finished(self) -> None:
        while self.pending and self.pending[0].links == 0:
            self.listener.motion_done(self.pending.pop(0).command, True)

    def fail_pending(self) -> None:
        while self.pending:
            self.animation_done(False)

    def flush(self) -> None:
        self.sequence.drop_links(len(self.sequence.nodes))
        self.fail_pending()

    def _enqueue(self, command: int, links: int) -> int:
        if links == FAILED:
            return CANNOT_PLAY
        self.pending.append(Request(command, links))
        self._cut_detour()
        return 0

    def _cut_detour(self) -> None:
        """If the newest links lead back to where earlier ones were going, drop those between."""
        newest = len(self.pending) - 1
        while newest >= 0 and self.pending[newest].links == 0:
            newest -= 1
        match = self._earlier_request_like(newest) if newest > 0 else -1
        if match < 0:
            return
        dropped = 0
        for request in self.pending[match + 1 :]:
            dropped += request.links
            request.links = 0
        self.sequence.drop_links(dropped)

    def _earlier_request_like(self, newest: int) -> int:
        command = self.pending[newest].command
        is_cycle = command & CYCLE_BIT != 0 and command & MODIFIER_BIT == 0
        if not (is_cycle or command & STYLE_BIT):
            return -1
        barriers = MODIFIER_BIT | ACTION_BIT | (STYLE_BIT if is_cycle else CYCLE_BIT)
        for index in range(newest - 1, -1, -1):
            request = self.pending[index]
            if request.command == command and (request.links != 0 or not is_cycle):
                return index
            if request.links != 0 and request.command & barriers:
                break
        return -1
