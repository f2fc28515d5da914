"""Going to where the page was clicked."""

from acmotion.core.space.vector import Vec
from acmotion.errors import MoveCancelledError
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.moves import steered
from acmotion.live.client.steering import Steering
from acmotion.live.client.task import Frames, MoveTask
from acmotion.live.client.travelling import PlayerJourney
from acmotion.navigation.journey import Stop
from acmotion.navigation.planner import Place

CLICK_SLACK_M = 1.0  # A click may be closer to a wall than the player can stand.


class Walks:
    def __init__(self, machine: ClientMachine) -> None:
        self._machine = machine
        self._move: MoveTask | None = None
        self._journey: PlayerJourney | None = None

    def begin(self, point: Vec) -> None:
        def go(steering: Steering) -> Frames:
            self._journey = PlayerJourney(self._machine, steering)
            place = Place(steering.body.cell, point, is_loose=True)
            return self._journey.through([Stop(place, CLICK_SLACK_M)])

        self._journey = None
        self._move = self._machine.begin("go_to", steered(go))

    def way(self) -> list[Vec]:
        """The points of the path that are still ahead."""
        if self._move is None or self._move.is_over or self._journey is None:
            return []
        return [leg.end.point for leg in self._journey.pilot.ahead]

    def take_failure(self) -> str | None:
        """Why the latest walk failed, once. It is no failure to be cancelled."""
        move = self._move
        if move is None or not move.is_over:
            return None
        self._move = None
        return None if isinstance(move.error, MoveCancelledError | None) else str(move.error)
