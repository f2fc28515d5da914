"""A capture gives the same messages from whichever link, and wherever on the way, it was made."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import acmotion
from acmotion.capture.errors import CaptureError, NoTrafficError
from tests.kit.paths import DEMO
from tests.kit.pcaps import CLIENT, SERVER, datagram, deletion, pcap_of, read, rows_of, traffic
from tests.kit.wire_vectors import packets_of

PACKETS = [(time, frame[14:]) for time, frame in packets_of(Path(DEMO).read_bytes())][:150]
PLAIN = pcap_of(PACKETS, 101)
MACS = bytes.fromhex("020000000001 020000000002")
SNAP = bytes.fromhex("aaaa03000000 0800")


def wifi(control, extras=b"", macs=MACS):
    return bytes.fromhex(control) + bytes(2) + macs + bytes(8) + extras + SNAP


def framed(link_type, header, trailer=b""):
    return pcap_of([(time, header + ip + trailer) for time, ip in PACKETS], link_type)


def messages(capture):
    """A copy or a fragment adds packets, so their numbers are left out."""
    return [{**row, "packet": None} for row in rows_of(capture)]


def counts(capture):
    reader = acmotion.read_messages(BytesIO(capture))
    list(reader)
    return reader.counts | {"duration": None, "clients": reader.clients}


FRAMINGS = {
    "wi-fi": (105, wifi("0801")),
    "wi-fi with qos and a frame check": (105, wifi("8802", bytes(2)), bytes(4)),
    "wi-fi between access points": (105, wifi("8883", bytes(12))),
    "wi-fi that the driver has decrypted": (105, wifi("8842", bytes(10))),
    "radiotap": (127, bytes.fromhex("0000 0c00") + bytes(8) + wifi("8802", bytes(4))),
    "ppi": (192, bytes.fromhex("0000 0800 69000000") + wifi("0802")),
    "pktmon on wi-fi": (1, wifi("8802", bytes(2))),
    "pktmon, where an address looks like a type": (1, wifi("0801", macs=bytes(8) + b"\x08\0\0\0")),
    "pktmon on a tunnel": (1, b""),
    "pppoe": (1, MACS + bytes.fromhex("8864 1100 0001 0000 0021")),
    "pppoe in a vlan": (1, MACS + bytes.fromhex("8100 0007 8864 1100 0001 0000 21")),
    "pppoe on linux any": (113, bytes(14) + bytes.fromhex("8864 1100 0001 0000 0021")),
    "ppp": (9, bytes.fromhex("ff03 0021")),
}


@pytest.mark.parametrize("name", FRAMINGS)
def test_each_framing(name):
    assert rows_of(framed(*FRAMINGS[name])) == rows_of(PLAIN) != []


def pieces(ip, id, size=64):
    body = ip[20:]
    for at in range(0, len(body), size):
        piece, more = body[at : at + size], 0x2000 * (at + size < len(body))
        yield ip[:2] + struct.pack(">3H", 20 + len(piece), id, more | at // 8) + ip[8:20] + piece


@pytest.mark.parametrize("arrange", [list, lambda p: list(p)[::-1], lambda p: 2 * list(p)])
def test_ip_fragments_in_any_order(arrange):
    split = [
        (time, piece + bytes(6))
        for id, (time, ip) in enumerate(PACKETS)
        for piece in arrange(pieces(ip, id))
    ]
    assert len(split) > len(PACKETS)
    assert messages(pcap_of(split, 101)) == messages(PLAIN)


def test_a_fragment_without_the_rest_is_counted():
    _, ip = max(PACKETS, key=lambda packet: len(packet[1]))
    _, warnings = read(pcap_of([*PACKETS, (PACKETS[-1][0], next(pieces(ip, 1)))], 101))
    assert "(IP fragments that lack the rest: 1)" in str(warnings["unread_frames"])


def translated(ip, server=None, client=None):
    """Each is an address's last byte, and a step in the port."""
    data = bytearray(ip)
    from_server = struct.unpack_from(">H", ip, 20)[0] in (9000, 9001)
    for change, is_source in (server, from_server), (client, not from_server):
        if change:
            port_at = 20 if is_source else 22
            data[15 if is_source else 19] = change[0]
            struct.pack_into(
                ">H", data, port_at, struct.unpack_from(">H", ip, port_at)[0] + change[1]
            )
    return bytes(data), from_server


@pytest.mark.parametrize(
    "nat",
    [
        {"server": (77, 0)},
        {"server": (77, 100)},
        {"client": (78, 3)},
        {"server": (77, 0), "client": (78, 3)},
    ],
)
@pytest.mark.parametrize("first", [0, 40])
def test_a_datagram_on_both_sides_of_a_nat_counts_once(nat, first):
    seen = []
    for time, ip in PACKETS[first:]:
        other, from_server = translated(ip, **nat)
        hops = [ip, ip, other] if from_server else [other, ip, ip]
        seen += [(time, hop) for hop in hops]
    both, one = pcap_of(seen, 101), pcap_of(PACKETS[first:], 101)
    assert messages(both) == messages(one)
    assert counts(both) == counts(one)


def test_two_clients_on_one_machine_are_not_a_nat():
    same = datagram(deletion(1))
    assert counts(traffic(same, (same, 0, SERVER, (CLIENT[0], 50001))))["clients"] == 2


UNREAD = {
    "link type 147": (147, b""),
    "encrypted Wi-Fi": (105, wifi("8842")[:-8] + bytes(range(30))),
    "MPLS": (1, MACS + bytes.fromhex("8847 00000140")),
    "IPv6": (1, MACS + bytes.fromhex("86dd 60") + bytes(39)),
    "Ethernet type 0x88E5": (1, MACS + bytes.fromhex("88e5")),
    "a GRE tunnel": (101, b"\x45" + bytes(8) + b"\x2f" + bytes(14)),
}


@pytest.mark.parametrize("what", UNREAD)
def test_unread_frames_are_named_and_counted(what):
    with pytest.raises(NoTrafficError) as caught:
        read(framed(*UNREAD[what]))
    assert str(caught.value).endswith(f"cannot read 150 of its 150 packets ({what}: 150)")


def test_only_what_may_hold_the_game_warns():
    ethernet = [(time, MACS + b"\x08\0" + ip) for time, ip in PACKETS]
    end = PACKETS[-1][0]
    assert rows_of(pcap_of([*ethernet, (end, UNREAD["IPv6"][1] + bytes(20))]))
    _, warnings = read(pcap_of([*ethernet, *3 * [(end, UNREAD["MPLS"][1])]]))
    assert (warnings["unread_frames"].count, warnings["unread_frames"].first_packet) == (3, 150)


@given(st.sampled_from(list(FRAMINGS.values())), st.data())
def test_damaged_frames_raise_only_our_errors(framing, data):
    frames = []
    for time, ip in PACKETS[:3]:
        frame = bytearray(framing[1] + ip)
        for at, value in data.draw(
            st.dictionaries(st.integers(0, 47), st.integers(0, 255))
        ).items():
            frame[at] = value
        frames.append((time, bytes(frame[: data.draw(st.integers(0, 120))])))
    try:
        rows, _ = read(pcap_of(frames, framing[0]))
    except CaptureError as error:
        assert str(error).startswith("the capture: ")
    else:
        assert all(row["packet"] < 3 for row in rows)
