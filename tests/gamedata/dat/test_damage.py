"""A damaged file gets an error, and an odd record a warning. Both name the file and the record."""

import struct
import zlib
from math import inf, nan

import pytest

from acmotion.errors import GameFilesWarning, InputError
from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.dat.trees import DEEPEST_TREE
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME
from tests.kit import dat_files
from tests.kit.cli import run_cli
from tests.kit.dat_files import (
    BLOCK,
    FIRST_BLOCK,
    container,
    content_of,
    leaf,
    pack,
    patched,
)
from tests.kit.paths import DEMO

ID, MODEL = 0x03000001, 0x01000100
ROOT = FIRST_BLOCK + 4 * BLOCK  # after the one record
ENTRY = ROOT + BLOCK + 4  # the root's first entry opens its second block


def sample(offset=0, layout="", *values):
    data = container({ID: bytes(1000)})
    struct.pack_into(f"<{layout}", data, offset, *values)
    return data


def compressed(stored):
    data = container({ID: stored})
    root = struct.unpack_from("<I", data, dat_files.ROOT_FIELD)[0]
    struct.pack_into("<H", data, root + BLOCK + 4, 1)
    return data


def opened(folder, data):
    (folder / "my.dat").write_bytes(data)
    return DatFile(folder / "my.dat", DataSet.PORTAL)


DAMAGED_CONTAINERS = {
    "cut off": sample()[:-BLOCK],
    "loops at offset 0x400": sample(FIRST_BLOCK + BLOCK, "I", FIRST_BLOCK),
    "loops at offset 0x500": sample(FIRST_BLOCK + 3 * BLOCK, "I", FIRST_BLOCK + BLOCK),
    "ends early": sample(FIRST_BLOCK, "I", 0),
    "free block": sample(FIRST_BLOCK, "I", 0x80000500),
    "outside the file": sample(FIRST_BLOCK, "I", 0x7000000),
    "the directory loops": sample(ROOT + 4, "63I", *[ROOT] * 62, 0),
    "counts 62 entries": sample(ROOT + 252, "I", 62),
    "size is 4000000000": sample(ENTRY + 12, "I", 4_000_000_000),
    "unpacks to 4000000000": compressed(pack("I", 4_000_000_000) + zlib.compress(b"")),
    "does not unpack to the 9": compressed(pack("I", 9) + zlib.compress(bytes(10**6))),
    "cannot be unpacked": compressed(pack("I", 9) + b"not zlib"),
}


@pytest.mark.parametrize("cause", DAMAGED_CONTAINERS)
def test_a_damaged_container(tmp_path, cause):
    with pytest.raises(InputError, match=rf"my\.dat: record 0x03000001 is damaged: .*{cause}"):
        opened(tmp_path, DAMAGED_CONTAINERS[cause]).record(ID)


WRONG_FILES = {
    "has only 0 bytes": b"",
    "is not an Asheron's Call DAT": bytes(5000),
    "before mid-2005": sample(0x12C, "I16xI", 0x5442, 0),
    "block size is 4": sample(0x144, "I", 4),
    "is not a portal file": sample(0x14C, "I", 2),
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file(tmp_path, cause):
    with pytest.raises(InputError, match=rf"my\.dat: .*{cause}"):
        opened(tmp_path, WRONG_FILES[cause])


DAMAGED_RECORDS = {
    "count of 4000000000": (ID, patched(PORTAL_NAME, ID, 12, "I", 4_000_000_000)),
    "count of 3000000000": (ID, patched(PORTAL_NAME, ID, 8, "I", 3_000_000_000)),
    "left over": (ID, dat_files.animation(ID) + b"more"),
    "it needs 4 bytes": (ID, dat_files.animation(ID)[:-1]),
    "calls itself 0x03000002": (ID, dat_files.animation(ID + 1)),
    "unknown type 27": (ID, dat_files.animation(ID, [pack("Ii", 27, 0)])),
    "scale or spin is inf": (ID, dat_files.animation(ID, [pack("Ii2f", 12, 0, inf, 0)])),
    "origin is nan": (ID, dat_files.animation(ID, frame=(0, nan, 0, 1, 0, 0, 0))),
    "frame rate is 1e.30": (0x09000001, patched(PORTAL_NAME, 0x09000001, 60, "f", 1e30)),
    "negative frame": (0x09000001, patched(PORTAL_NAME, 0x09000001, 52, "i", -1)),
    "levels deep": (MODEL, dat_files.solid_model(MODEL, dat_files.deep_tree(DEEPEST_TREE + 1))),
    "names polygon 9": (MODEL, dat_files.solid_model(MODEL, leaf(9))),
    "vertices that exist": (MODEL, dat_files.solid_model(MODEL, leaf(0), dat_files.TRIANGLE[:2])),
    "a vertex is 1e.20": (MODEL, dat_files.solid_model(MODEL, leaf(0), [(1e20, 0, 0)] * 3)),
}


@pytest.mark.parametrize("cause", DAMAGED_RECORDS)
def test_a_damaged_record(tmp_path, cause):
    id, data = DAMAGED_RECORDS[cause]
    content = content_of(tmp_path, {id: data})
    naming = rf"{PORTAL_NAME}: record 0x{id:08X} .*{cause}"
    with pytest.warns(GameFilesWarning, match=naming) as said:
        for _ in range(2):
            assert not (content.animation(id) or content.motion_table(id) or content.setup(id))
    assert len(said) == 1


@pytest.mark.parametrize(("offset", "cause"), [(26, "no shape 999"), (58, "polygon 999")])
def test_a_room_that_disagrees_with_its_shape(tmp_path, offset, cause):
    room = 0x01F00100
    content = content_of(tmp_path, cell={room: patched(CELL_NAME, room, offset, "H", 999)})
    with pytest.warns(GameFilesWarning, match=rf"{CELL_NAME}: record 0x01F00100 .*{cause}"):
        assert content.room(room) is None


@pytest.mark.parametrize("id", [0x03000002, 0x09000001, 0x02000001, 0x13000000])
def test_a_job_goes_on_past_an_odd_record(tmp_path, id):
    content_of(tmp_path, {id: dat_files.proving_file(PORTAL_NAME).record(id) + b"more"})
    done = run_cli("diagnose", DEMO, "--dats", tmp_path)
    (warning,) = (line for line in done.stderr.splitlines() if "record" in line)
    assert warning.startswith("warning: ") and f"0x{id:08X}" in warning
    assert done.returncode == 0 and "Rubber band" in done.stdout
