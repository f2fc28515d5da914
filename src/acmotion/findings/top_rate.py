"""The highest run rate that the capturing player may have.

A buff or returning stamina changes the client's run rate at once, but the server repeats it only
with the echo of the next key.
"""

from acmotion.core.content.commands import RUN_FORWARD
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.stats import UpdateVital, UpdateVitalCurrent
from acmotion.core.messages.updates import UpdateMotion
from acmotion.core.motion.rates import run_rate_of
from acmotion.core.player.stats import Stats
from acmotion.playback.stat_updates import is_unrelated_stat

FASTEST_RUN_RATE = 4.5
EXHAUSTED_RUN_RATE = 1.0


class TopRate:
    def __init__(self) -> None:
        self._stats = Stats()
        self._by_stats: float | None = None  # It is worked out when it is next needed.
        self._may_be_rested = False
        self._may_be_buffed = False

    def of(self, echoed: float) -> float:
        stats = self._stats
        if stats.is_described:
            if self._by_stats is None:
                self._by_stats = run_rate_of(stats.load(), stats.run_skill())
            return max(echoed, self._by_stats)
        is_unknown = self._may_be_buffed or (self._may_be_rested and echoed == EXHAUSTED_RUN_RATE)
        return FASTEST_RUN_RATE if is_unknown else echoed

    def hear_stats(self, message: Message) -> None:
        if self._stats.receive(message) and not is_unrelated_stat(message):
            self._by_stats = None
            if isinstance(message, UpdateVital | UpdateVitalCurrent):
                self._may_be_rested = True
            else:
                self._may_be_buffed = True

    def hear_echo(self, message: UpdateMotion) -> None:
        movement = message.movement
        if isinstance(movement, InterpretedMovement) and (
            movement.state.forward_command == RUN_FORWARD
        ):
            self._may_be_rested = self._may_be_buffed = False
