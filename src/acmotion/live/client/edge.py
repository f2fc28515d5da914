"""Stopping a player where the game files' land ends. Beyond it, a server would lose the player."""

from collections.abc import Iterator
from contextlib import contextmanager

from acmotion.core.body.commit import place
from acmotion.core.player.controller import Controller


class Edge:
    def __init__(self) -> None:
        self.stops = 0

    @contextmanager
    def guarding(self, controller: Controller) -> Iterator[None]:
        """If the physics within takes the player off the land, put it back and let go its keys."""
        body = controller.body
        before = body.position() if body.in_real_geometry() else None
        yield
        if before is not None and not body.in_real_geometry():
            body.velocity = 0.0, 0.0, body.velocity[2]
            place(body, before)
            controller.full_stop()
            self.stops += 1
