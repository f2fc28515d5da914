"""The public names of the live client and the sandbox."""

from acmotion.live.client.client import Client
from acmotion.live.client.connecting import connect
from acmotion.live.client.player import Key, Player
from acmotion.live.sandbox.sandbox import Sandbox
from acmotion.values.events import ClientEvent, ClientEventKind
from acmotion.values.objects import WorldObject

__all__ = [
    "Client",
    "ClientEvent",
    "ClientEventKind",
    "Key",
    "Player",
    "Sandbox",
    "WorldObject",
    "connect",
]
