"""Clients and a sandbox on a simulated clock."""

from random import Random

from acmotion.live.sandbox.server import SandboxServer
from acmotion.live.simulated import SimulatedNetwork
from acmotion.values.objects import WorldObject
from acmotion.values.position import Position

START = Position(0xA9B40025, (100, 100, 100.005))


def quiet_network(**options):
    """With no creatures or fixtures, unless the options give some."""
    options = {"inhabitants": (), "fixtures": (), **options}
    return SimulatedNetwork(SandboxServer(keys=Random(0), **options))


def pair(place=None, **options):
    network = quiet_network(**options)
    mover, observer = network.enter("mover"), network.enter("observer")
    if place is not None:
        teleport(network, mover, place)
        teleport(network, observer, place)
    network.run(0.5)
    return network, mover, observer


def alone(place=None, **options):
    network = quiet_network(**options)
    client = network.enter("mover")
    if place is not None:
        teleport(network, client, place)
    return network, client


def teleport(network, client, place):
    network.server.teleport(id_of(client), place)
    network.run(0.3)


def id_of(client):
    return client.session.entry.player_id


def known(viewer, client):
    return viewer.world.inbound.objects[id_of(client)]


def seen(viewer, client=None):
    """A client's view of another's player, or of its own."""
    return WorldObject(known(viewer, client or viewer))


def playing(body):
    """The animation that is really playing, and its rate."""
    return body.sequence.current.animation_id, round(body.sequence.current.rate, 3)


def assert_same_view(mover, observer):
    own, other = seen(mover), seen(observer, mover)
    assert own.position.distance_to(other.position) < 0.1
    assert (own.stance, own.motion) == (other.stance, other.motion)
    assert playing(known(mover, mover).body) == playing(known(observer, mover).body)


def events_of(client, kind):
    return [event for event in client.events.waiting if event.kind == kind]


def overheard(client, monkeypatch):
    """A list that collects each message that the client is given from now on."""
    messages, take = [], client._take
    monkeypatch.setattr(client, "_take", lambda new: (messages.extend(new), take(new)))
    return messages


def spoil(network):
    """Lose three datagrams in ten each way, and repeat and reorder others."""
    link = network.server.conditions
    link.latency, link.jitter, link.loss, link.duplication = 0.03, 0.15, 0.3, 0.1
