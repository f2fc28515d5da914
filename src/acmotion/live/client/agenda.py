"""What a player is doing: one move, and beside it a queue of errands, which need no keys."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from acmotion.core.player.controller import Controller
from acmotion.errors import AcmotionError, MoveCancelledError
from acmotion.live.client.task import MoveTask


class Agenda:
    def __init__(self, on_move_done: Callable[[MoveTask], None]) -> None:
        self.move: MoveTask | None = None
        self.errands: deque[MoveTask] = deque()  # They run in turn, so that answers are not mixed.
        self._on_move_done = on_move_done
        self._rides_teleports = False

    def is_moving(self) -> bool:
        return self.move is not None and self.move.has_started

    def advance(self, now: float, controller: Controller | None) -> None:
        """Without a controller, as when the player is out of the world, only the time passes."""
        move = self.move
        if move is not None:
            move.advance(now, controller)
            if move.is_over:
                self.end_move(move.error)
        while self.errands:
            errand = self.errands[0]
            if not errand.is_over:
                errand.advance(now, controller)
            if not errand.is_over:
                break
            self.errands.popleft()

    def note_teleport(self) -> None:
        if self.is_moving() and not self._rides_teleports:
            self.cancel_move("a teleport")

    @contextmanager
    def riding_teleports(self) -> Iterator[None]:
        """For the steps of a move: a teleport within the block does not cancel it."""
        before, self._rides_teleports = self._rides_teleports, True
        try:
            yield
        finally:
            self._rides_teleports = before

    def cancel_move(self, reason: str) -> None:
        if self.move is not None:
            self.end_move(MoveCancelledError(f"{self.move.name} was cancelled by {reason}"))

    def end_move(self, error: AcmotionError | None) -> None:
        move, self.move = self.move, None
        if move is not None:
            move.end(error)
            self._on_move_done(move)

    def end_all(self, error: AcmotionError) -> None:
        self.end_move(error)
        while self.errands:
            self.errands.popleft().end(error)
