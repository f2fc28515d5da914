"""The five real captures, as they are and as Wireshark's tools rewrite them."""

import gzip
import json
import shutil
import subprocess

import pytest

import acmotion
from acmotion.core.traffic.connections import Connections
from acmotion.core.traffic.frames import UdpPacket
from acmotion.core.transport.datagram import CONNECT_REQUEST, parse_datagram
from acmotion.core.transport.handshake import read_connect_request
from acmotion.core.transport.isaac import KeyWindow
from tests.kit.cli import run_cli
from tests.kit.pcaps import REAL_CAPTURES, VISIT, pcap_of, read, rows_of, traffic
from tests.kit.wire_vectors import packets_of


def datagrams_of(path):
    """Whether each is from the server, the server's address and first port, and the datagram."""
    for _, packet in packets_of(path.read_bytes()):
        ports = [int.from_bytes(packet[at : at + 2]) for at in (34, 36)]
        from_server = ports[1] == 12345
        server = (packet[26:30], ports[0] & ~1) if from_server else (packet[30:34], ports[1] & ~1)
        yield from_server, server, parse_datagram(packet[42:])


@pytest.mark.parametrize("name", REAL_CAPTURES)
def test_decode_prints_the_expected_rows(captures, name):
    done = run_cli("decode", captures / f"{name}.pcap", env={"PYTHONWARNINGS": "error"})
    with gzip.open(captures / f"{name}.expected.jsonl.gz") as expected:
        assert list(map(json.loads, done.stdout.splitlines())) == list(map(json.loads, expected))
    assert done.returncode == 0
    assert name not in done.stderr


@pytest.mark.parametrize("name", REAL_CAPTURES)
def test_counts(captures, name):
    reader = acmotion.read_messages(captures / f"{name}.pcap")
    list(reader)
    expected = json.loads((captures / f"{name}.counts.json").read_text(encoding="utf-8"))
    del expected["sha256"]
    assert reader.counts == expected


@pytest.mark.parametrize("name", REAL_CAPTURES)
def test_real_messages_encode_back(captures, name):
    for from_server, _, datagram in datagrams_of(captures / f"{name}.pcap"):
        for whole in (fragment.data for fragment in datagram.fragments if fragment.count == 1):
            assert bytes(acmotion.decode_message(whole, "s2c" if from_server else "c2s")) == whole


def test_every_checkable_checksum(captures):
    encrypted = 0
    for name in REAL_CAPTURES:
        offers, windows = {}, {}
        for from_server, server, datagram in datagrams_of(captures / f"{name}.pcap"):
            assert not datagram.damage
            if not datagram.is_encrypted():
                assert datagram.key() == 0
            elif server in offers:
                assert windows[server, from_server].accept(datagram.key())
                encrypted += 1
            if datagram.flags & CONNECT_REQUEST:
                offer = read_connect_request(datagram.sections[CONNECT_REQUEST])
                if offers.get(server) != offer.cookie:
                    offers[server] = offer.cookie
                    windows[server, True] = KeyWindow(offer.server_seed, 256)
                    windows[server, False] = KeyWindow(offer.client_seed, 256)
    assert encrypted == 6778


@pytest.mark.parametrize("name", REAL_CAPTURES)
def test_contents_never_point_the_wrong_way(captures, name):
    connections, no_clues = Connections([]), UdpPacket(1, 2, b"", 0)
    for from_server, _, datagram in datagrams_of(captures / f"{name}.pcap"):
        assert connections.is_from_server(no_clues, datagram) in (from_server, None)


@pytest.mark.parametrize("shift", [1000, 1001])
@pytest.mark.parametrize("name", ["ace-login", "retail-midsession"])
def test_other_ports_give_the_same_messages(captures, name, shift):
    original = (captures / f"{name}.pcap").read_bytes()
    moved = []
    for time, packet in packets_of(original):
        ports = [(int.from_bytes(packet[at : at + 2]) + shift).to_bytes(2) for at in (34, 36)]
        moved.append((time, packet[:34] + b"".join(ports) + packet[38:]))
    assert rows_of(pcap_of(moved)) == rows_of(original)


@pytest.mark.skipif(not shutil.which("editcap"), reason="needs Wireshark's editcap and mergecap")
class TestWiresharkConversions:
    @pytest.fixture(params=["made", "ace-enter-world", "retail-midsession"])
    def original(self, request, tmp_path):
        if request.param != "made":
            return request.getfixturevalue("captures") / f"{request.param}.pcap"
        (tmp_path / "visit.pcap").write_bytes(VISIT)
        return tmp_path / "visit.pcap"

    def test_formats(self, original, tmp_path):
        expected, source = rows_of(original), original
        for step, form in enumerate(["pcapng", "nsecpcap", "pcapng"]):
            converted = tmp_path / str(step)
            subprocess.run(["editcap", "-F", form, source, converted], check=True)
            assert rows_of(converted) == expected
            source = converted

    def test_merged_with_other_traffic(self, original, tmp_path):
        start, _ = next(packets_of(original.read_bytes()))
        noise = traffic(
            *[(bytes([n]) * n, 0, ("10.9.9.9", 9000), ("10.8.8.8", 53)) for n in range(99)]
        )
        packets = [
            (start + 1 + 50_000 * n, data[14:]) for n, (_, data) in enumerate(packets_of(noise))
        ]
        (tmp_path / "noise").write_bytes(pcap_of(packets, link_type=101))
        subprocess.run(
            ["mergecap", "-w", tmp_path / "out", original, tmp_path / "noise"], check=True
        )
        merged, expected = rows_of(tmp_path / "out"), rows_of(original)
        assert [row | {"packet": 0} for row in merged] == [row | {"packet": 0} for row in expected]
        assert merged[-1]["packet"] > expected[-1]["packet"]

    def test_a_short_snap_length_is_named(self, original, tmp_path):
        subprocess.run(["editcap", "-s", "200", original, tmp_path / "out"], check=True)
        rows, warnings = read(tmp_path / "out")
        assert rows
        assert "snap length" in str(warnings["short_snap_length"])
