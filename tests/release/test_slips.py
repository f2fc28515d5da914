"""The slips that a newcomer makes, each of which must be named."""

import asyncio
import json
import os
import struct
import subprocess
import sys
from io import BytesIO, StringIO
from pathlib import Path

import pytest

import acmotion
from acmotion import InputError
from tests.release.surface import DEMO, OTHER_TRACE, SCENARIO, TRACE


@pytest.fixture(scope="module")
def replayed():
    return acmotion.replay(DEMO)


def compare(path):
    return acmotion.compare(TRACE, path)


@pytest.mark.parametrize(
    ("call", "path", "kind"),
    [
        (acmotion.simulate, DEMO, "is a capture"),
        (acmotion.simulate, TRACE, "is a scenario's trace"),
        (acmotion.replay, SCENARIO, "is a scenario,"),
        (acmotion.replay, TRACE, "is a scenario's trace"),
        (acmotion.replay, BytesIO(b"BZh91AY"), "unpack it first"),
        (acmotion.replay, BytesIO(b"GMBU\0\2"), "editcap"),
        (compare, DEMO, "is a capture"),
        (compare, SCENARIO, "is a scenario,"),
    ],
)
def test_a_file_of_another_kind(call, path, kind):
    with pytest.raises(InputError, match=kind):
        call(path)


def test_comparing_a_replays_trace(replayed, tmp_path):
    replayed.trace("Scout", end=2).write(tmp_path / "trace.csv")
    with pytest.raises(InputError, match="is a replay's trace"):
        compare(tmp_path / "trace.csv")


@pytest.mark.parametrize(
    ("text", "cause"), [('{"dt": 1,\n}', "trailing comma"), ("{ // a note\n}", "no comments")]
)
def test_json_as_people_write_it(tmp_path, text, cause):
    (tmp_path / "scenario.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        acmotion.simulate(tmp_path / "scenario.json")


def test_endless_input_is_refused(tmp_path):
    path = tmp_path / "endless"
    path.write_text("\n" * 20_000, encoding="utf-8")
    with pytest.raises(InputError, match="lines are blank"):
        compare(path)
    path.write_text("9" * 20_000, encoding="utf-8")
    with pytest.raises(InputError, match="over 400 digits"):
        acmotion.simulate(path)
    longest = json.loads(SCENARIO.read_bytes()) | {"ticks": 10_000_000}
    path.write_text(json.dumps(longest), encoding="utf-8")
    with pytest.raises(InputError, match="cut a clip"):
        acmotion.save_page(path, tmp_path / "page.html")


def test_arguments_of_the_wrong_type(replayed, tmp_path):
    for call in (acmotion.replay, acmotion.diagnose, acmotion.read_messages):
        for capture in (None, b"bytes", StringIO(), replayed):
            with pytest.raises(InputError, match="a capture is a path"):
                call(capture)
    with pytest.raises(InputError, match="not a Replay"):
        acmotion.save_page(replayed, tmp_path / "page.html")
    creature = acmotion.World().spawn()
    with pytest.raises(InputError, match="a place is"):
        creature.move_to((1, 2))
    with pytest.raises(InputError, match="extent must be from 0 to 1, not '1'"):
        creature.jump("1")


def test_one_server_port_needs_no_list():
    assert list(acmotion.read_messages(DEMO, server_ports=9000))


def test_sixty_seconds_make_a_minute():
    with pytest.raises(InputError, match="is not a time"):
        acmotion.replay(DEMO, start="4:77")


def test_diagnosing_past_the_end_is_no_all_clear():
    with pytest.warns(UserWarning, match="before the chosen start"):
        assert acmotion.diagnose(DEMO, start="9:00") == []


def test_a_recording_of_the_sandbox_says_which_world_it_needs(replayed):
    assert "give --dats proving-ground" in str(replayed)


def test_a_stray_packets_time_is_not_the_duration(replayed):
    stray = struct.pack("<IIII", 0xF0000000, 0, 4, 4) + bytes(4)
    duration = acmotion.replay(BytesIO(Path(DEMO).read_bytes() + stray)).duration_s
    assert duration == pytest.approx(replayed.duration_s, abs=0.1)


def test_a_difference_is_still_the_status_when_nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-u", "-m", "acmotion", "compare", TRACE, OTHER_TRACE]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, b"Error" in done.stderr) == (1, False)


def test_a_bots_slips():
    async def visit():
        async with acmotion.Sandbox(port=0) as sandbox:
            login = {"port": sandbox.port, "account": "bot"}
            with pytest.raises(InputError, match="password must be a string"):
                async with acmotion.connect("127.0.0.1", password=None, **login):
                    pass
            async with acmotion.connect("127.0.0.1", password="secret", **login) as client:
                with pytest.raises(InputError, match="map coordinates"):
                    await client.player.move_to("home")
                with pytest.raises(acmotion.MoveError, match="did you mean 'Brawler'"):
                    await client.player.follow("Bralwer")
                await client.player.follow("brawler", seconds=0.1)

    asyncio.run(asyncio.wait_for(visit(), 120))
