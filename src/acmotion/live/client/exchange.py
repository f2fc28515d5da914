"""Asking the server for something, and gathering what it says until the matter is closed."""

from math import inf
from typing import Self

from acmotion.core.messages.message import Message
from acmotion.core.player.controller import Controller
from acmotion.live.client.machine import ClientMachine

# Any answer has come by this long after the request's ack, even one that had to be sent again.
ANSWER_S = 3.0


class Exchange:
    """Use it in a `with` block, within the steps of a move or an errand."""

    def __init__(self, machine: ClientMachine, controller: Controller) -> None:
        assert machine.session.link is not None  # Steps are taken only in the world.
        self._machine = machine
        self._link = machine.session.link
        self._stamps = controller.player.stamps
        self._teleport_stamp = self._stamps.teleport
        self._heard: list[Message] = []
        self._request = 0  # the number of the request's datagram
        self._waiting_since = inf
        self._last_expected = 0  # the number of the newest datagram that could hold the answer

    def __enter__(self) -> Self:
        self._machine.listeners.append(self._heard.append)
        return self

    def __exit__(self, *failure: object) -> None:
        self._machine.listeners.remove(self._heard.append)

    def send(self, request: Message) -> None:
        self._machine.send(request)
        self._request = self._link.outbox.last_queued()
        self.wait_afresh()

    def take(self) -> list[Message]:
        """What the server has said since the last call."""
        heard = self._heard.copy()
        self._heard.clear()
        return heard

    def has_teleported(self) -> bool:
        return self._stamps.teleport != self._teleport_stamp

    def wait_afresh(self) -> None:
        self._waiting_since = inf

    def has_waited(self, seconds: float = ANSWER_S) -> bool:
        """Whether the server has had the request for so long, and all it sent by then has come.

        ACE leaves much unanswered, and this tells its silence from a bad link. Ask on each frame.
        """
        now, inbox = self._machine.now, self._link.inbox
        if self._link.outbox.is_acknowledged(self._request):
            self._waiting_since = min(self._waiting_since, now)
        if now <= self._waiting_since + seconds:
            self._last_expected = inbox.newest
            return False
        return inbox.complete_to >= self._last_expected
