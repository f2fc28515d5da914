"""Several files, or files joined with `cat`, are one capture."""

import gzip
import json
from pathlib import Path

import pytest

import acmotion
from acmotion.capture.parts import captures_among
from acmotion.errors import InputError
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO
from tests.kit.pcaps import pcap_of, read, rows_of
from tests.kit.wire_vectors import as_pcapng, packets_of

PACKETS = list(packets_of(Path(DEMO).read_bytes()))
THIRD = len(PACKETS) // 3
PARTS = [
    pcap_of(PACKETS[:THIRD], order=">"),
    as_pcapng(pcap_of(PACKETS[THIRD:-THIRD])),
    pcap_of(PACKETS[-THIRD:], nanoseconds=True),
]


@pytest.fixture
def ring(tmp_path):
    """The ring has gone round, so the last file has the first name."""
    for name, data in zip("120", [PARTS[0], PARTS[1], gzip.compress(PARTS[2])], strict=True):
        (tmp_path / f"ring[{name}].pcap").write_bytes(data)
    return sorted(tmp_path.iterdir())


def test_files_joined_with_cat():
    assert rows_of(b"".join(PARTS)) == rows_of(DEMO)
    assert rows_of(PARTS[0] + pcap_of([]) + pcap_of(PACKETS[THIRD:])) == rows_of(DEMO)


def test_parts_are_read_in_order_of_time(ring):
    assert rows_of(ring) == rows_of(DEMO)
    assert list(acmotion.replay(ring).traces) == list(acmotion.replay(DEMO).traces)


@pytest.mark.parametrize("command", [["decode"], ["diagnose", "--json"], ["profile", "--json"]])
def test_commands_print_the_same(ring, command):
    whole = run_cli(*command, DEMO)
    name = json.dumps(f"{ring[1]} and 2 more")
    printed = run_cli(*command, *ring).stdout.replace(name, json.dumps(str(DEMO)))
    assert (printed, whole.returncode) == (whole.stdout, 0)


def test_commands_write_the_same_from_a_wildcard(ring, tmp_path):
    commands = {"t.csv": ["replay"], "c.cut": ["cut", "--finding", 1], "r.nav": ["route", "from"]}
    for name, command in commands.items():
        run_cli(*command, tmp_path / "ring[*.pcap", "--out", tmp_path / name)
        run_cli(*command, DEMO, "--out", tmp_path / f"whole {name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"whole {name}").read_bytes()
    assert run_cli("view", *ring, "--out", tmp_path / "page.html").returncode == 0


def test_brackets_are_part_of_a_name(tmp_path):
    (tmp_path / "p[1].pcap").write_bytes(PARTS[0])
    (tmp_path / "p1.pcap").write_bytes(PARTS[2])
    lines = run_cli("decode", "--all", tmp_path / "p[1].pcap").stdout.splitlines()
    assert [json.loads(line)["time"] for line in lines] == [r["time"] for r in rows_of(PARTS[0])]


def test_trouble_names_its_file(ring, tmp_path):
    ring[1].write_bytes(PARTS[0][:-5])
    (tmp_path / "new.pcap").touch()
    rows, warnings = read([*ring, tmp_path / "new.pcap"])
    assert rows[-1]["time"] == rows_of(DEMO)[-1]["time"]
    assert "ring[1].pcap" in str(warnings["cut_off"])
    assert "new.pcap" in str(warnings["empty_part"])
    with pytest.raises(InputError, match=r"gone\.pcap: No such"):
        read([*ring, tmp_path / "gone.pcap"])
    with pytest.raises(InputError, match=r"ring\[2\]\.pcap: .*own file"):
        acmotion.replay(ring, out=ring[2])


def test_only_files_that_follow_on_are_grouped(ring):
    last, first, middle = ring
    assert captures_among(ring) == [[first, middle, last]]
    assert captures_among([last, first, DEMO]) == [[first], [DEMO], [last]]
