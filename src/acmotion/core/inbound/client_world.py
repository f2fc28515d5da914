"""The world as one client has it: messages and time go in, and events come out.

Replay, the live client and the public `Engine` all run on this, so they cannot disagree. Beside the
inbound rules it does what a server expects of a client without saying so (docs/spec/body.md).
"""

from math import floor, inf
from typing import Final, final

from acmotion.core.body.commit import leave_world
from acmotion.core.content.flags import MISSILE, NO_DRAW
from acmotion.core.inbound.creation import ModelChooser
from acmotion.core.inbound.inbound import APPLIED, Inbound
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.view import FORGET_AFTER_S, View
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.motion.events import Event
from acmotion.core.world.world import World


@final
class ClientWorld:
    def __init__(self, world: World, model_chooser: ModelChooser | None = None) -> None:
        self.world: Final = world
        self.inbound: Final = Inbound(world, model_chooser)
        self._forget_at = -inf

    def advance(self, now: float) -> None:
        """Set the clock, and run a physics pass if one is due."""
        if self.world.advance(now):
            self._forget_unseen(now)

    def run_pass(self, now: float) -> None:
        """Run a physics pass at this time, for a caller that keeps the beat itself."""
        self.world.set_time(now)
        self.world.run_pass()
        self._forget_unseen(now)

    def receive(self, message: Message) -> int:
        """Apply a server's message at the present time, and say what became of it."""
        outcome = self.inbound.receive(message)
        if outcome == APPLIED and isinstance(message, ObjectMessage):
            known = self.inbound.find(message.object_id)
            if known is not None:
                _remove_if_spent(known)
        return outcome

    def take_events(self) -> list[Event]:
        return self.world.take_events()

    def find(self, object_id: int) -> ServerObject | None:
        return self.inbound.find(object_id)

    def player(self) -> ServerObject | None:
        return self.inbound.find(self.inbound.player_id)

    def placed(self) -> list[ServerObject]:
        """The objects that are somewhere in the world, in a hand included, by ascending id."""
        objects = self.inbound.objects
        return [objects[body.id] for body in self.world.in_order if body.in_cell]

    def _forget_unseen(self, now: float) -> None:
        """A server forgets what has left the player's view, and expects the client to."""
        player = self.world.player
        if now < self._forget_at or player is None or not player.in_cell:
            return
        self._forget_at = float(floor(now) + 1)
        view = View(self.world.context.content, player.position())
        for known in self.placed():
            body = known.body
            if not body.in_cell:
                continue  # It has just gone, with its holder.
            if body.parent is not None or view.holds(body.position()):
                known.out_of_view_since = inf
            elif known.out_of_view_since > now:
                known.out_of_view_since = now
            elif now - known.out_of_view_since > FORGET_AFTER_S:
                for each in [*(body.children or []), body]:
                    if each is not player:
                        self.world.remove(each)


def _remove_if_spent(known: ServerObject) -> None:
    """A server hides a missile that has hit. It may report it again, and never delete it."""
    body = known.body
    if body.state & MISSILE and body.state & NO_DRAW and body.in_cell:
        leave_world(body)
