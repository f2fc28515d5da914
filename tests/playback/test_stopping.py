"""Reading stops once nothing later can matter to a chosen end."""

import json
import re

import pytest

import acmotion
from acmotion.capture.reader import CaptureReader
from acmotion.playback.listing import Listing
from acmotion.values.selecting import select
from tests.kit.captures import DRUDGE, OTHER, create, login, motion, position, report, saved
from tests.kit.cli import run_cli
from tests.kit.positions import at, normalised

SECONDS = 600


@pytest.fixture
def capture(tmp_path):
    """A drudge runs too fast from start to finish, and another creature comes late."""
    events = [*login(), (0.5, *create(DRUDGE, "Drudge", at(105, 100))), (1.0, *motion(DRUDGE, 1))]
    for n in range(8, 4 * SECONDS):
        events.append((n / 4, *position(DRUDGE, n, normalised(at(105, 94 + 1.5 * n)))))
    events += [(n + 0.1, *report(normalised(at(100, 100 + 6 * n)))) for n in range(1, SECONDS)]
    events += [(400.1, *create(OTHER, "Latecomer", at(120, 100)))]
    return saved(tmp_path, events)


def minutes_read(summary):
    return int(re.search(r"Duration +(\d+):.*was not read", summary)[1])


def test_the_command_stops_soon_after_the_end_and_says_so(capture, tmp_path):
    done = run_cli("replay", capture, "--to", 10, "--out", tmp_path / "part.csv")
    assert minutes_read(done.stdout) in (1, 2)
    assert "not read" not in run_cli("replay", capture).stdout
    acmotion.replay(capture, end=10, out=tmp_path / "whole.csv")
    assert (tmp_path / "part.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_it_reads_on_until_it_has_met_the_chosen_object(capture):
    summary = run_cli("replay", capture, "--to", 10, "--object", "Latecomer").stdout
    assert minutes_read(summary) in (6, 7, 8)


def test_a_summary_for_programs_is_of_the_whole_capture(capture):
    whole, part = acmotion.replay(capture), acmotion.replay(capture, end=10)
    assert part.duration_s == whole.duration_s
    assert part.summary["messages"] == whole.summary["messages"]
    assert part.object("Latecomer").first_time == whole.object("Latecomer").first_time
    assert list(part.traces) == [row for row in whole.traces if row.time <= 10] != []
    assert json.loads(run_cli("replay", capture, "--to", 10, "--json").stdout) == part.summary


def test_it_reads_on_to_the_end_of_a_finding_that_has_begun(capture):
    whole = [each.to_dict() for each in acmotion.diagnose(capture) if each.time <= 10]
    assert max(each["end_time"] for each in whole) > 300
    assert [each.to_dict() for each in acmotion.diagnose(capture, end=10)] == whole


def test_a_listing_stops_too(capture):
    reader = CaptureReader(capture)
    listed = [record.packet for record in Listing(reader, select(None, None, 10))]
    assert listed == [record.packet for record in CaptureReader(capture) if record.time <= 10]
    assert reader.duration < 200
