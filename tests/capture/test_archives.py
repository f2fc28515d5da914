"""Every ordinary wrapping of a capture gives the same messages, and the rest a clear error."""

import gzip
import sys
import tempfile
import zipfile
from io import BytesIO, RawIOBase

import py7zr
import pytest

import acmotion
from acmotion.capture import errors
from acmotion.capture.archives import limits
from acmotion.capture.reader import CaptureReader
from tests.kit.paths import DATA
from tests.kit.pcaps import VISIT, datagram, deletion, ids_in, pcap_of, read, rows_of, traffic
from tests.kit.wire_vectors import as_pcapng, as_zip, packets_of

PACKETS = list(packets_of(VISIT))
EXPECTED = rows_of(VISIT)
ETHERNET = bytes(12)


def relinked(link_type, header, trailer=b""):
    return pcap_of([(time, header + data[14:] + trailer) for time, data in PACKETS], link_type)


def as_7z(members, password=None):
    file = BytesIO()
    with py7zr.SevenZipFile(file, "w", password=password) as archive:
        for name, data in members.items():
            archive.writestr(data, name)
    return file.getvalue()


SHAPES = {
    "big-endian": pcap_of(PACKETS, order=">"),
    "nanoseconds": pcap_of(PACKETS, nanoseconds=True),
    "big-endian nanoseconds": pcap_of(PACKETS, order=">", nanoseconds=True),
    "pcapng": as_pcapng(VISIT),
    "big-endian pcapng": as_pcapng(VISIT, ">"),
    "two sections": as_pcapng(pcap_of(PACKETS[:9])) + as_pcapng(pcap_of(PACKETS[9:]), ">"),
    "padding and a frame check": relinked(0x44000001, ETHERNET + b"\x08\0", bytes(18)),
    "vlan": relinked(1, ETHERNET + bytes.fromhex("8100 0005 0800")),
    "two vlans": relinked(1, ETHERNET + bytes.fromhex("88a8 0001 8100 0005 0800")),
    "loopback": relinked(0, b"\2\0\0\0"),
    "openbsd loopback": relinked(108, b"\0\0\0\2"),
    "raw": relinked(101, b""),
    "ipv4": relinked(228, b""),
    "any": relinked(113, bytes(14) + b"\x08\0"),
    "any v2": relinked(276, b"\x08\0" + bytes(18)),
    "ip options": pcap_of([(t, b"\x46" + d[15:34] + bytes(4) + d[34:]) for t, d in PACKETS], 101),
    "gzip": gzip.compress(VISIT),
    "gzip in parts, padded": gzip.compress(VISIT[:2]) + gzip.compress(VISIT[2:]) + bytes(9),
    "zip": as_zip({"a_desc.txt": b"a note", "folder/": b"", "folder/é.pcap": VISIT}),
    "7z": as_7z({"a_desc.txt": b"a note", "empty": b"", "folder/é.pcap": VISIT}),
    "nested 7z": as_zip({"a": as_7z({"b": as_7z({"c": gzip.compress(VISIT)})})}),
    "nested": gzip.compress(as_zip({"a": as_zip({"b": gzip.compress(as_pcapng(VISIT))})})),
}


class Trickle(RawIOBase):
    """A pipe that gives three bytes at a time."""

    def __init__(self, data):
        self.file = BytesIO(data)

    def read(self, size):
        return self.file.read(3)


@pytest.mark.parametrize("shape", SHAPES)
def test_same_messages(shape):
    assert len(EXPECTED) == 22
    assert rows_of(SHAPES[shape]) == rows_of(Trickle(SHAPES[shape])) == EXPECTED


@pytest.mark.parametrize("name", ["no extension", "é à ü.zip", "capture.txt"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(SHAPES["gzip"])
    assert rows_of(tmp_path / name) == rows_of(str(tmp_path / name)) == EXPECTED


@pytest.mark.parametrize("shape", ["big-endian", "pcapng", "gzip"])
def test_a_cut_off_file_keeps_what_came_before(shape):
    rows, warnings = read(SHAPES[shape][:-301])
    assert 10 < len(rows) < len(EXPECTED)
    assert rows == EXPECTED[: len(rows)]
    assert [(kind, warning.count) for kind, warning in warnings.items()] == [("cut_off", 1)]


@pytest.mark.parametrize("whole", [VISIT, SHAPES["pcapng"]], ids=["pcap", "pcapng"])
def test_an_impossible_length_keeps_what_came_before(whole):
    rows, warnings = read(whole + b"\xff" * 64)
    assert rows == EXPECTED
    assert warnings["damaged_file"].first_packet == len(PACKETS)
    assert "over the limit" in str(warnings["damaged_file"])


@pytest.mark.parametrize(
    ("data", "error", "words"),
    [
        (b"", errors.EmptyCaptureError, "is empty"),
        (VISIT[:24], errors.EmptyCaptureError, "no packets"),
        (VISIT[:10], errors.EmptyCaptureError, "cut off"),
        (gzip.compress(b""), errors.EmptyCaptureError, "is empty"),
        (b"hi", errors.NotACaptureError, "not a capture"),
        (gzip.compress(b"some text"), errors.NotACaptureError, "not a capture"),
        (as_zip({"a.txt": b"a note"}), errors.NotACaptureError, "no capture in it"),
        (b"7z\xbc\xaf\x27\x1c", errors.CaptureError, "7z is damaged"),
        (as_7z({"a.txt": b"a note"}), errors.NotACaptureError, "7z with no capture in it"),
        (SHAPES["7z"][:200], errors.CaptureError, "cut off, or is the first part of a split"),
        ((DATA / "bcj2.7z").read_bytes(), errors.CaptureError, "cannot unpack, such as BCJ2"),
        (b"PK\x07\x08" + SHAPES["zip"], errors.CaptureError, "part of a split archive"),
        (SHAPES["zip"][:-40], errors.CaptureError, "zip is cut off or damaged"),
        (traffic(b"a DNS query", bytes(20)), errors.NoTrafficError, "no Asheron's Call traffic"),
        (relinked(147, b""), errors.NoTrafficError, "link type 147: 29"),
        (pcap_of(PACKETS, snap=30), errors.CaptureError, "snap length"),
        (pcap_of(PACKETS, snap=50), errors.CaptureError, "snap length"),
        (pcap_of(PACKETS, snap=68), errors.CaptureError, "snap length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_say_which(data, error, words):
    with pytest.raises(error, match=f"^x.pcap(/a)?: .*{words}"):
        list(CaptureReader(BytesIO(data), name="x.pcap"))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(acmotion.InputError, match="nothing: No such file"):
        read(tmp_path / "nothing")
    with pytest.raises(acmotion.InputError, match="is a folder"):
        read(tmp_path)


def test_the_captures_of_a_zip_are_clients_in_turn():
    data = as_zip({"2": traffic(datagram(deletion(2, 0))), "1": traffic(datagram(deletion(1, 0)))})
    rows, warnings = read(data)
    assert ids_in(rows) == [1]
    assert "client 2 would be in the capture/2" in str(warnings["several_captures"])
    assert ids_in(rows_of(data, client=2)) == [2]
    assert ids_in(rows_of(data, client="all")) == [1, 2]


def test_a_7z_on_disk_leaves_nothing_unpacked(tmp_path, monkeypatch):
    path = tmp_path / "two.7z"
    path.write_bytes(as_7z({"1": VISIT, "2": VISIT}))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    rows, warnings = read(path)
    assert rows == EXPECTED
    assert "two.7z/2" in str(warnings["several_captures"])
    assert list(tmp_path.iterdir()) == [path]


def test_a_7z_that_cannot_be_read_says_why(monkeypatch):
    with pytest.raises(errors.CaptureError, match="needs a password"):
        read(as_7z({"a": VISIT}, password="secret"))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(errors.CaptureError, match="more than the limit"):
        read(SHAPES["7z"])
    monkeypatch.delitem(sys.modules, "acmotion.capture.archives.seven_zip")
    monkeypatch.setitem(sys.modules, "py7zr", None)
    with pytest.raises(errors.CaptureError, match="pip install py7zr"):
        read(SHAPES["7z"])


def test_an_unreadable_member_is_named():
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a", VISIT, zipfile.ZIP_BZIP2)
        archive.writestr("b", VISIT)
    rows, warnings = read(file.getvalue())
    assert rows == EXPECTED
    assert "/a: is encrypted or unusually compressed" in str(warnings["unreadable_member"])


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: as_zip({"a": data})])
def test_progress_rises_to_one(pack):
    data = pack(traffic(*[datagram(deletion(n * 7919)) for n in range(4000)]))
    fractions = []
    list(CaptureReader(BytesIO(data), progress=fractions.append))
    assert fractions == sorted(fractions)
    assert 0 < fractions[0] < 0.7
    assert fractions[-1] == 1


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.zip.001", SHAPES["zip"][:200], "part of a split archive"),
        ("a.7z.002", SHAPES["7z"][200:], "part of a split archive"),
        ("PktMon.etl", bytes(300), "pktmon etl2pcap"),
    ],
    ids=["zip", "7z", "etl"],
)
def test_what_only_a_name_gives_away(name, data, words):
    with pytest.raises(errors.CaptureError, match=words):
        list(CaptureReader(BytesIO(data), name=name))
