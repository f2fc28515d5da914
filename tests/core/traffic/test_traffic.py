"""From datagrams to messages: direction, connections, duplicates and damage."""

import pytest

import acmotion
from acmotion.capture.writer import build_capture
from acmotion.core.messages.actions import LoginComplete
from acmotion.core.messages.objects import CreateObject, DeleteObject
from acmotion.core.messages.physics import Physics
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram, Fragment, split_message
from acmotion.core.transport.handshake import ConnectRequest, LoginRequest
from tests.kit.pcaps import (
    FIRST_PORT,
    OTHER_CLIENT,
    SERVER,
    TWO_CLIENTS,
    datagram,
    deletion,
    ids_in,
    read,
    rows_of,
    traffic,
)

LONG = CreateObject(7, Physics(), name="x" * 1000)
PIECES = split_message(bytes(LONG), 1, 0x80000000, 10)


def offer(cookie):
    section = ConnectRequest(0.0, cookie, 1, 2, 3).encode()
    return Datagram().add_section(wire.CONNECT_REQUEST, section).encode(), 0, FIRST_PORT


def test_pieces_join_in_any_order_across_both_ports():
    packets = [datagram(PIECES[2]), datagram(PIECES[2]), (datagram(PIECES[0]), 1, FIRST_PORT)]
    [row] = rows_of(traffic(*packets, (datagram(PIECES[1]), 2), (datagram(PIECES[1]), 2)))
    assert row == {"packet": 3, "time": 2.0, "direction": "s2c", **LONG.to_dict()}


def test_a_message_is_known_by_all_64_bits():
    stream = [deletion(n, sequence=5, id=0x80000000 + n) for n in (1, 2, 1)]
    assert ids_in(rows_of(traffic(datagram(*stream)))) == [1, 2]


def test_a_repeat_is_dropped_five_minutes_later():
    first, second = datagram(deletion(1)), datagram(deletion(2))
    packets = [first, (second, 299), (first, 299.5), (datagram(deletion(3)), 301), (second, 599)]
    assert ids_in(rows_of(traffic(*packets))) == [1, 2, 3]


def test_only_a_new_cookie_starts_the_ids_afresh():
    one, two, three = (datagram(deletion(n, sequence=0)) for n in (1, 2, 3))
    assert ids_in(rows_of(traffic(offer(1), one, offer(1), two, offer(2), three))) == [1, 3]


def test_one_clients_servers_are_merged_but_keep_their_own_ids():
    servers = [SERVER, (SERVER[0], 9003), ("10.0.0.9", 9001)]
    packets = [(datagram(deletion(n, 0)), 0, server) for n, server in enumerate(servers)]
    assert ids_in(rows_of(traffic(*packets))) == [0, 1, 2]


def test_several_clients():
    rows, warnings = read(TWO_CLIENTS)
    assert ids_in(rows) == [1, 3]
    assert "2 is 10.0.0.2:50001 from packet 1" in str(warnings["several_clients"])
    assert ids_in(rows_of(TWO_CLIENTS, client=2)) == [2]
    assert ids_in(rows_of(TWO_CLIENTS, client="all")) == [1, 2, 3]
    with pytest.raises(acmotion.InputError, match="no client 3; the last is 2"):
        read(TWO_CLIENTS, client=3)
    with pytest.raises(acmotion.InputError, match="number from 1"):
        read(TWO_CLIENTS, client=0)


def test_a_launchers_ping_is_no_client():
    ping = (LoginRequest("ping", "x").datagram(), 0, OTHER_CLIENT, FIRST_PORT)
    assert ids_in(rows_of(traffic(ping, datagram(deletion(1))))) == [1]


@pytest.mark.parametrize("port", [7777, 30050])
def test_a_server_on_another_port_is_found(port):
    messages = [(0, "s2c", DeleteObject(1)), (1, "c2s", LoginComplete(1)), (2, "s2c", LONG)]
    for script in (messages, messages[1:]):
        moved = build_capture(script, server=("127.0.0.1", port))
        assert rows_of(moved) == rows_of(build_capture(script))


def test_named_ports_overrule_the_usual_ones():
    data = build_capture([(0, "s2c", DeleteObject(1))], client=FIRST_PORT, server=("10.1.1.1", 80))
    assert ids_in(rows_of(data, server_ports=[80])) == [1]


def with_size(size):
    data = bytearray(datagram(deletion(2), deletion(9)))
    data[58:60] = size.to_bytes(2, "little")
    return bytes(data)


@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        (with_size(0), "zero_size_fragment"),
        (datagram(Fragment(9, 0, 1, 0, 10, b""), deletion(2)), "zero_size_fragment"),
        (with_size(400), "malformed_datagram"),
        (datagram(Fragment(9, 0, 1, 1, 10, b"abcd"), deletion(2)), "bad_fragment"),
        (datagram(Fragment(9, 0, 1, 0, 10, bytes(449)), deletion(2)), "bad_fragment"),
        (datagram(Fragment(9, 0, wire.MAX_PIECES + 1, 0, 10, b"a"), deletion(2)), "bad_fragment"),
        (datagram(Fragment(9, 0, 1, 0, 10, b"\x48\xf7\0\0"), deletion(2)), "malformed_message"),
        (datagram(PIECES[1], deletion(2)), "incomplete_message"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named_and_costs_nothing_else(bad, kind):
    rows, warnings = read(traffic(datagram(deletion(11)), bad, datagram(deletion(3))))
    assert ids_in(rows) == [11, 2, 3]
    assert [(w.kind, w.count, w.first_packet) for w in warnings.values()] == [(kind, 1, 1)]


def test_a_piece_whose_count_differs_is_dropped():
    stranger = Fragment(1, 0x80000000, 2, 1, 10, b"abcd")
    rows, warnings = read(traffic(*map(datagram, [PIECES[0], stranger, *PIECES[1:]])))
    assert (ids_in(rows), list(warnings)) == ([7], ["bad_fragment"])


def test_an_unknown_section_drops_its_datagram():
    bad = Datagram(2).add_section(0x800000).add_fragment(deletion(2)).encode()
    rows, warnings = read(traffic(datagram(deletion(1)), bad))
    assert (ids_in(rows), list(warnings)) == ([1], ["malformed_datagram"])


@pytest.mark.parametrize(
    ("step", "kinds"), [(-0.2, []), (150, []), (-3600, ["clock_back"]), (3600, ["clock_forward"])]
)
def test_a_clock_that_jumps_is_named(step, kinds):
    rows, warnings = read(traffic(datagram(deletion(1)), (datagram(deletion(2)), step)))
    assert ([row["time"] for row in rows], list(warnings)) == ([0, step], kinds)
