"""Past each limit the command refuses or warns, within a cap on memory and processor time."""

import gzip
import struct
import sys

import pytest

from acmotion.capture.archives import limits
from acmotion.capture.errors import CaptureError
from acmotion.core.traffic.connections import MAX_FLOWS
from acmotion.core.traffic.traffic import MAX_WAITING_PIECES
from acmotion.core.transport.datagram import MAX_PIECES, Fragment
from tests.kit.cli import run_cli
from tests.kit.pcaps import SERVER, VISIT, datagram, deletion, read, traffic
from tests.kit.wire_vectors import as_pcapng, as_zip

MEMORY_CAP_BYTES = 200 << 20
PROCESSOR_CAP_S = 30


def apply_caps():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_CAP_S,) * 2)


def bomb():
    megabyte = struct.pack("<4I", 0, 0, 1 << 20, 1 << 20) + bytes(1 << 20)
    return gzip.compress(VISIT) + gzip.compress(megabyte) * 1000


def nested():
    data = VISIT
    for _ in range(limits.MAX_NESTING + 1):
        data = as_zip({"a": data})
    return data


def many_connections():
    data = datagram(deletion(1))
    return traffic(*[(data, 0, SERVER, ("10.0.0.2", 20000 + n)) for n in range(MAX_FLOWS + 1)])


def endless_pieces():
    pieces = (Fragment(n, 0, MAX_PIECES, 0, 10, bytes(448)) for n in range(2 * MAX_WAITING_PIECES))
    return traffic(*map(datagram, pieces))


CASES = {
    "unpacked size": (bomb, 2, "unpacks to more than the limit"),
    "unpacked size, nested": (lambda: as_zip({"a": bomb()}), 2, "unpacks to more than the limit"),
    "nesting": (nested, 2, "nested past the limit of 4"),
    "record": (lambda: VISIT + struct.pack("<4I", 0, 0, 1 << 31, 0), 0, "over the limit"),
    "block": (lambda: as_pcapng(VISIT) + struct.pack("<3I", 6, 1 << 31, 0), 0, "over the limit"),
    "message": (lambda: traffic(datagram(Fragment(1, 0, 65535, 0, 10, b"a"))), 0, "impossible"),
    "fragment": (
        lambda: traffic(datagram(Fragment(1, 0, 1, 0, 10, bytes(60000)))),
        0,
        "impossible",
    ),
    "connections": (many_connections, 0, "past the limit on connections"),
    "pieces": (endless_pieces, 0, f"({2 * MAX_WAITING_PIECES} times, first at packet 0)"),
}


@pytest.mark.parametrize("case", CASES)
def test_limit(case, tmp_path):
    make, status, words = CASES[case]
    (tmp_path / "a").write_bytes(make())
    done = run_cli(
        "decode", tmp_path / "a", preexec_fn=apply_caps if sys.platform == "linux" else None
    )
    assert words in done.stderr
    assert done.returncode == status


@pytest.mark.parametrize(("limit", "value"), [("MAX_MEMBERS", 1), ("MAX_UNPACKED_BYTES", 1000)])
def test_limits_too_large_to_reach_here(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(CaptureError, match="the limit of"):
        read(as_zip({"a": VISIT, "b": b""}))
