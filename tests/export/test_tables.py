import codecs
import csv
import gzip
import io
import json
import sys
import tracemalloc
from array import array

import pyarrow.parquet
import pytest

from acmotion.errors import AcmotionError, InputError
from acmotion.export.arrow import to_arrow
from acmotion.export.schema import Column, Schema, Type, id_column
from acmotion.export.tables import open_table, print_table, write_table

SCHEMA = Schema(
    "sample",
    [
        Column("tick", Type.INTEGER),
        id_column("animation", zero_is_missing=True),
        Column("x", Type.FLOAT, decimals=2),
        Column("contact", Type.BOOLEAN),
        Column("name", Type.TEXT),
        Column("events", Type.JSON),
    ],
)
BATCH = [[1, None], [0xA9B40025, 0], [-1.5, float("nan")], [1, 0], ['a,"b"', None], [[{}], []]]
ROWS = [
    {"tick": 1, "animation": "0xA9B40025", "x": -1.5, "contact": True, "name": 'a,"b"'},
    {"tick": None, "animation": None, "x": None, "contact": False, "name": None},
]
NAMES = Schema("names", [Column("name", Type.TEXT), Column("x", Type.FLOAT, decimals=1)])
EXTENSIONS = [".csv", ".jsonl", ".parquet", ".csv.gz", ".JSONL.GZ"]


def with_events(*events):
    return [{**row, "events": value} for row, value in zip(ROWS, events, strict=True)]


def test_csv(tmp_path):
    assert write_table(tmp_path / "t.CSV", SCHEMA, [BATCH]) == 2
    assert (tmp_path / "t.CSV").read_bytes() == (
        b'tick,animation,x,contact,name,events\n1,0xA9B40025,-1.50,true,"a,""b""",[{}]\n'
        b",,,false,,[]\n"
    )


def test_json_lines_in_a_gzip_and_on_a_stream(tmp_path):
    write_table(tmp_path / "t.jsonl.gz", SCHEMA, [BATCH])
    text = gzip.decompress((tmp_path / "t.jsonl.gz").read_bytes()).decode()
    assert [json.loads(line) for line in text.splitlines()] == with_events([{}], [])
    stream = io.StringIO()
    print_table(stream, SCHEMA, [BATCH])
    assert stream.getvalue() == text


def test_parquet_equals_arrow_and_carries_its_version(tmp_path):
    write_table(tmp_path / "t.parquet", SCHEMA, [BATCH, [[]] * 6])
    table = pyarrow.parquet.read_table(tmp_path / "t.parquet")
    assert table.to_pylist() == with_events("[{}]", "[]")
    assert table.equals(to_arrow(SCHEMA, [BATCH, [[]] * 6]))
    assert table.schema.metadata == {b"acmotion.format": b"1", b"acmotion.table": b"sample"}


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_lists_buffers_and_rows_give_the_same_bytes(tmp_path, extension):
    schema = Schema("sample", SCHEMA.columns[:4])
    lists = [[-1, 2] * 9, [0xA9B40025, 0] * 9, [0.5, float("inf")] * 9, [True, False, False] * 6]
    buffers = [
        [memoryview(array(code, values)) for code, values in zip(codes, lists, strict=True)]
        for codes in ("iIdB", "qqdq")
    ]
    sources = [[lists], *([each] for each in buffers), schema.batches(zip(*lists, strict=True))]
    for index, batches in enumerate(sources):
        write_table(tmp_path / f"{index}{extension}", schema, batches)
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1


def test_a_column_may_be_wholly_missing():
    assert to_arrow(SCHEMA, [[[None]] * 6]).to_pylist() == [dict.fromkeys([*ROWS[0], "events"])]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "+Admin", "a;=b", "\x1b[2J", "two\nlines", "Élan"]
    write_table(tmp_path / "t.csv", NAMES, [[names, [-0.01] * 6]])
    data = (tmp_path / "t.csv").read_bytes()
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))[1:]
    assert [name for name, _ in rows] == [
        *("'=1+1", "'+Admin", "a;=b", r"\x1b[2J", r"two\nlines", "Élan")
    ]
    assert data.startswith(codecs.BOM_UTF8)
    assert b'"a;=b",0.0\n' in data


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_interruption_leaves_earlier_output_whole(tmp_path, extension):
    path = tmp_path / f"t{extension}"
    path.write_bytes(b"earlier")
    with pytest.raises(KeyboardInterrupt), open_table(path, SCHEMA) as table:
        table.write(BATCH)
        raise KeyboardInterrupt
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_an_empty_table_keeps_its_columns(tmp_path):
    write_table(tmp_path / "t.parquet", NAMES, [])
    assert pyarrow.parquet.read_table(tmp_path / "t.parquet").column_names == ["name", "x"]


def test_memory_does_not_grow_with_the_rows(tmp_path):
    tracemalloc.start()
    write_table(tmp_path / "t.csv", NAMES, ([["n" * 200] * 500, [0.5] * 500] for _ in range(100)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "t.csv").stat().st_size / 5


def test_an_unknown_extension_lists_the_known_ones(tmp_path):
    with pytest.raises(InputError, match=r"t\.xlsx: .*\.csv, \.jsonl, \.parquet"):
        write_table(tmp_path / "t.xlsx", SCHEMA, [])


def test_without_pyarrow_the_error_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(AcmotionError, match=r"the parquet extra.*pip install"):
        write_table(tmp_path / "t.parquet", SCHEMA, [])
