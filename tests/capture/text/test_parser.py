import gzip
import json
from io import BytesIO

import pytest

import acmotion
from acmotion.capture.text.parser import MAX_LINE_CHARACTERS
from acmotion.core.messages.message import UnknownEvent
from tests.kit.captures import PLAYER, RUN_KEYS, capture_of, keys, outing, position, report
from tests.kit.cli import run_cli
from tests.kit.paths import DATA, DEMO
from tests.kit.pcaps import REAL_CAPTURES
from tests.kit.positions import at
from tests.kit.wire_vectors import as_zip


def rows_in(data):
    return [record.to_dict() for record in acmotion.read_messages(BytesIO(data))]


def text_of(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


ROWS = rows_in(capture_of(outing()))
TEXT = text_of(ROWS)


@pytest.mark.parametrize("name", REAL_CAPTURES)
def test_the_lines_of_a_real_capture_replay_to_its_trace(captures, name, tmp_path):
    capture = captures / f"{name}.pcap"
    (tmp_path / "lines").write_text(run_cli("decode", capture).stdout)
    for source, out in (capture, "a.csv"), (tmp_path / "lines", "b.csv"):
        acmotion.replay(source, out=tmp_path / out, idle=name != "retail-academy")
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_the_player_is_known_from_the_start_though_no_line_names_it():
    events = [
        (0.0, "s2c", UnknownEvent(PLAYER)),
        (1.0, *keys(RUN_KEYS, at())),
        (3.0, *position(PLAYER, 1, at(y=104))),
        (4.0, *report(at(y=111))),
    ]
    capture = capture_of(events)
    lines = text_of(rows_in(capture)[1:]).encode()
    whole, from_lines = (list(acmotion.replay(BytesIO(each)).traces) for each in (capture, lines))
    assert from_lines == whole
    assert whole[0].time < 1.1


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.rstrip().encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("utf-8-sig"),
        ("\n" + TEXT.replace("\n", " \n\n")).encode(),
        gzip.compress(TEXT.encode()),
    ],
    ids=["no last line break", "PowerShell", "byte-order mark", "blank lines", "gzip"],
)
def test_lines_are_read_however_they_were_saved(saved):
    assert rows_in(saved) == ROWS


def test_a_line_without_a_packet_belongs_to_the_one_before():
    added = {name: value for name, value in ROWS[0].items() if name != "packet"}
    assert rows_in(text_of([*ROWS, added]).encode())[-1]["packet"] == ROWS[-1]["packet"]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (json.dumps(ROWS[0])[:-1], "is not JSON at column"),
        ("[1]", "must be an object"),
        ("[" * 100_000, "is nested too deeply"),
        (json.dumps(ROWS[0] | {"time": "4:37"}), "time: must be a number"),
        (json.dumps(ROWS[0] | {"time": None}), "time: must be a time"),
        (json.dumps(ROWS[0] | {"direction": "c2s"}), "direction: this player_create cannot go"),
        (json.dumps(ROWS[1] | {"name": "\N{SNOWMAN}"}), "name: must be text"),
        ('{"time": 1, "time": 2}', "time: is given twice"),
        (" " * (MAX_LINE_CHARACTERS + 1), "is longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_line_is_an_error_that_names_it(line, problem):
    with pytest.raises(acmotion.InputError, match=f"the capture: line 3: {problem}"):
        rows_in(f"{text_of(ROWS[:2])}{line}\n{TEXT}".encode())


def test_lines_made_into_one_array_are_refused_by_their_first_line():
    with pytest.raises(acmotion.InputError, match=r"line 1: .* whole on one line"):
        rows_in(json.dumps(ROWS, indent=2).encode())


def test_lines_in_an_archive_are_not_taken_for_another_capture():
    messages = acmotion.read_messages(
        BytesIO(as_zip({"a.jsonl": TEXT.encode(), "b.pcap": capture_of(outing())})), client="all"
    )
    assert [record.to_dict() for record in messages] == ROWS


def test_lines_are_diagnosed_and_viewed_as_they_are_edited(tmp_path):
    rows = [json.loads(line) for line in run_cli("decode", DEMO).stdout.splitlines()]
    lines = tmp_path / "lines.jsonl"
    lines.write_text(text_of(rows))
    assert [finding.kind for finding in acmotion.diagnose(lines)] == ["forced_position"]
    assert acmotion.save_page(lines, tmp_path / "page.html").stat().st_size
    lines.write_text(text_of(row for row in rows if row["time"] < 10))
    assert acmotion.diagnose(lines) == []


def test_the_lines_of_the_first_release_still_open():
    assert acmotion.replay(DATA / "released" / "decode.jsonl").player.name == "Scout"
