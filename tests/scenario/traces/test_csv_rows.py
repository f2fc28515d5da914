"""A trace that has been through a spreadsheet."""

import csv
import io
import re

import pytest

import acmotion
from acmotion.errors import InputError
from tests.kit.scenarios import CONFORMANCE, reference_rows, write_trace

ROWS = reference_rows(next(path for path in CONFORMANCE if path.parent.name == "jump"))
GERMAN = {"true": "WAHR", "false": "FALSCH"}


def saved(folder, delimiter, above="", rows=ROWS):
    path = folder / "trace.csv"
    write_trace(path, rows)
    text = io.StringIO()
    for row in csv.reader(path.read_text().splitlines()):
        cells = [GERMAN.get(cell.lower(), re.sub(r"^(-?\d+)\.", r"\1,", cell)) for cell in row]
        csv.writer(text, delimiter=delimiter).writerow(cells)
    path.write_bytes((above + text.getvalue()).encode("utf-8-sig"))
    return path


@pytest.mark.parametrize(
    ("delimiter", "above"),
    [
        (";", ""),
        ("\t", ""),
        (",", ""),
        (";", "sep=;\r\n"),
        ("!", '"sep=!"\n'),
        (";", "Run 4;;\n;;\n"),
    ],
)
def test_decimal_commas_under_any_delimiter(tmp_path, delimiter, above):
    assert acmotion.compare(saved(tmp_path, delimiter, above), ROWS).rows == len(ROWS)


def test_a_difference_after_the_comma_is_found(tmp_path):
    changed = [ROWS[0] | {"frame": ROWS[0]["frame"] + 0.125}, *ROWS[1:]]
    assert acmotion.compare(saved(tmp_path, ";", rows=changed), ROWS).difference.fields == (
        "frame",
    )


def test_a_bare_decimal_comma_between_commas_is_named(tmp_path):
    path = saved(tmp_path, ";")
    path.write_bytes(path.read_bytes().replace(b";", b","))
    with pytest.raises(InputError, match=r"line 2: has \d+ values for 19 columns"):
        acmotion.compare(path, ROWS)
