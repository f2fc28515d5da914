"""Both ends drop what they cannot use, in bounded memory, and carry on."""

import random
import tracemalloc

import pytest

from acmotion.core.messages.message import UnknownMessage
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram, Fragment
from acmotion.core.transport.handshake import ConnectRequest
from acmotion.core.transport.inbox import MAX_WAITING_PIECES
from acmotion.core.transport.isaac import KEYS_AHEAD, Isaac, KeyWindow
from acmotion.core.transport.link import Link, sound_datagram
from acmotion.core.transport.outbox import MAX_BACKLOG
from tests.core.transport.network import Network

OFFER = ConnectRequest(0.0, 1, 300, 7, 7)


def carrying(sequence, fragment):
    return Datagram(sequence, 300).add_fragment(fragment)


def nonsense(rng):
    whole = Fragment(9, 9, 1, 0, 3, b"abcd")
    oversized = Datagram(9, 300)
    for _ in range(3):
        oversized.add_fragment(Fragment(9, 9, 1, 0, 3, bytes(448)))
    unkeyed = carrying(9, whole)
    unkeyed.flags &= ~wire.ENCRYPTED
    return [
        rng.randbytes(rng.randrange(600)),
        oversized.encode(1),
        unkeyed.encode(),
        carrying(rng.randrange(2, 300), whole).encode(rng.getrandbits(32)),
        Datagram(0xFFFFFFFF, 300).add_section(wire.ACK, bytes(4)).encode(),
        Datagram(1, 300).add_section(wire.ACK, bytes(4)).encode(key=1),
        Datagram(1, 300).add_section(wire.REQUEST_RETRANSMIT, b"\xff" * 8).encode(),
    ]


def test_nonsense_is_dropped_and_the_session_goes_on():
    net = Network().enter()
    rng = random.Random(1)
    for _ in range(100):
        for data in nonsense(rng):
            assert net.client.receive(data, net.now) == []
            assert net.server.receive(data, 0, net.now) == []
    assert net.client.dropped == net.server.dropped == 700
    net.client.send(UnknownMessage(1))
    net.server.send(UnknownMessage(2))
    net.run(1)
    assert (net.at_server[-1].opcode, net.at_client[-1].opcode) == (1, 2)


@pytest.mark.parametrize("is_server", [False, True])
def test_endless_unfinished_fragments(is_server):
    link, keys = Link(OFFER, is_server, 0.0), Isaac(7)
    total = 3 * MAX_WAITING_PIECES
    datagrams = [
        carrying(2 + n, Fragment(n, 0, 2000, n % 2000, 3, bytes(448))).encode(keys.next_key())
        for n in range(total)
    ]
    tracemalloc.start()
    for data in datagrams:
        link.receive(sound_datagram(data), 0.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert link.inbox.reassembler.abandoned == total - MAX_WAITING_PIECES
    assert peak < 5 << 20


def test_a_server_gives_up_256_past_a_gap():
    link, keys = Link(OFFER, True, 0.0), Isaac(7)
    for sequence in range(3, 259):
        assert not link.overflowed()
        data = carrying(sequence, Fragment(sequence, 0, 1, 0, 3, b"abcd")).encode(keys.next_key())
        link.receive(sound_datagram(data), 0.0)
    assert link.overflowed()


def test_a_server_does_not_wait_for_ever_for_a_skipped_message_number():
    link, keys = Link(OFFER, True, 0.0), Isaac(7)
    for sequence in range(2, 1100):
        data = carrying(sequence, Fragment(sequence, 0, 1, 0, 3, b"abcd")).encode(keys.next_key())
        link.receive(sound_datagram(data), 0.0)
    assert link.take_messages() == []
    assert link.overflowed()


def test_a_peer_that_acknowledges_nothing_cannot_grow_the_backlog():
    net = Network().enter()
    for _ in range(MAX_BACKLOG + 1):
        net.server.send(bytes(448))
    assert net.server.poll(net.now) == []
    assert net.server.ending == "overflowed"


def test_a_key_is_good_once_and_only_within_the_window():
    isaac = Isaac(5)
    keys = [isaac.next_key() for _ in range(2 * KEYS_AHEAD + 1)]
    window = KeyWindow(5, max_skipped=1000)
    order = [KEYS_AHEAD, KEYS_AHEAD - 1, KEYS_AHEAD - 1, 0, 2 * KEYS_AHEAD, 2 * KEYS_AHEAD - 1]
    assert [window.accept(keys[i]) for i in order] == [False, True, False, True, False, True]
