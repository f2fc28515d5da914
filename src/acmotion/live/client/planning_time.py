"""Sharing out the time for planning, so that searches never cost the other bots a frame."""

from time import perf_counter
from typing import TypeVar

from acmotion.live.client.machine import ClientMachine
from acmotion.navigation.planner import Slices

T = TypeVar("T")

FRAME_SHARE_S = 0.008  # of each frame, for all the bots of a process together


class PlanningTime:
    """It knows a new frame by a bot's coming back, so it also serves a simulated clock."""

    def __init__(self) -> None:
        self._left = FRAME_SHARE_S
        self._served: dict[int, int] = {}

    def take_turn(self, search: Slices[T], machine: ClientMachine) -> T | None:
        """Go on with a search while there is time. Return its result, once it has one."""
        if self._served.get(id(machine), machine.frames) != machine.frames:
            self._served.clear()
            self._left = FRAME_SHARE_S
        self._served[id(machine)] = machine.frames
        while self._left > 0.0:
            began = perf_counter()
            try:
                next(search)
            except StopIteration as stop:
                result: T = stop.value
                return result
            finally:
                self._left -= perf_counter() - began
        return None


PLANNING_TIME = PlanningTime()
