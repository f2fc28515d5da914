"""`watch` between a bot and the sandbox, on real sockets."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import asynccontextmanager

import psutil
import pytest

import acmotion
from tests.kit.cli import Running, run_cli
from tests.kit.sandboxes import START

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it signals process groups")

PASSWORD = "hunter2-secret"


@asynccontextmanager
async def watched(*flags, **link):
    async with acmotion.Sandbox(port=0, creatures=False, **link) as sandbox:
        with Running(
            "watch", "--server", f"localhost:{sandbox.port}", "--port", 0, *flags
        ) as watch:
            line = await asyncio.to_thread(watch.line_with, "Connect to")
            yield sandbox, watch, int(re.search(r":(\d+)", line)[1])


def bot(port, account="me"):
    return acmotion.connect("127.0.0.1", port=port, account=account, password=PASSWORD)


async def rubber_band(sandbox, client, name):
    await client.player.run(4)
    await sandbox.force_position(name, START)


@pytest.mark.parametrize("loss", [0, 0.1])
def test_a_forced_position_is_printed_while_the_bot_plays(tmp_path, loss):
    record, page = tmp_path / "a.pcap", tmp_path / "a.html"

    async def play():
        async with watched("--record", record, "--out", page, loss=loss) as (sandbox, watch, port):
            async with bot(port) as client:
                await rubber_band(sandbox, client, "Scout")
                heading = await asyncio.to_thread(watch.line_with, "forced position")
                await client.player.run(1)
            watch.press_ctrl_c()
            return heading, await asyncio.to_thread(watch.rest), watch.process.returncode

    heading, rest, status = asyncio.run(play())
    assert heading.split() in [
        line.split() for line in run_cli("diagnose", record).stdout.split("\n")
    ]
    assert status == 0
    assert "Client 1, Scout, 0:0" in rest
    assert "Judged " in rest
    assert "Traceback" not in rest
    assert f"Wrote {page}" in rest
    assert PASSWORD.encode() not in record.read_bytes()


def test_each_client_gets_its_own_findings_and_page(tmp_path):
    async def play():
        async with watched("--json", "--out", tmp_path / "a.html") as (sandbox, watch, port):
            async with bot(port), bot(port, "second") as second:
                await rubber_band(sandbox, second, "Second")
                line = await asyncio.to_thread(watch.line_with, "forced_position")
            watch.press_ctrl_c()
            await asyncio.to_thread(watch.rest)
            return json.loads(line)

    finding = asyncio.run(play())
    assert (finding["client"], finding["name"]) == (2, "Second")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-2.html", "a.html"]


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP] if os.name == "posix" else [])
def test_play_and_the_recording_outlive_the_analysis_and_the_recording_a_kill(tmp_path, fault):
    record = tmp_path / "a.pcap"

    async def play():
        async with watched("--record", record) as (_, watch, port), bot(port) as client:
            await asyncio.to_thread(watch.line_with, "Client 1 has connected")
            children = psutil.Process(watch.process.pid).children()
            [analysis] = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
            analysis.send_signal(fault)
            try:
                await client.player.run(3)
                await asyncio.sleep(0.5)
            finally:
                analysis.kill()
            await asyncio.to_thread(watch.line_with, "play goes on without it")
            watch.process.kill()
            return client.player.position

    end = asyncio.run(play())
    messages = acmotion.read_messages(record)
    echoes = [each.message for each in messages if each.message.type == "update_position"]
    assert echoes[-1].position.origin == pytest.approx(end.origin, abs=0.6)
    assert end.distance_to(START) > 2.5
    assert messages.warnings == []


def test_an_earlier_recording_is_kept_if_nobody_plays(tmp_path):
    (tmp_path / "a.pcap").write_bytes(b"earlier")

    async def wait():
        async with watched("--record", tmp_path / "a.pcap") as (_, watch, _):
            watch.process.terminate()
            return await asyncio.to_thread(watch.rest)

    assert "No client has played." in asyncio.run(wait())
    assert (tmp_path / "a.pcap").read_bytes() == b"earlier"


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--server", "127.0.0.1:9101"], "shares a port with the proxy"),
        (["--server", "127.0.0.1:x"], "is not a server"),
        (["--server", "127.0.0.1:70000"], "port must be"),
        (["--server", "127.0.0.1", "--out", "no/folder.html"], "does not exist"),
        (["--server", "127.0.0.1", "--out", "a", "--record", "a"], "a file of its own"),
        (["--server", "127.0.0.1", "--port", 0, "--out", "play.pcap"], "is named as one"),
    ],
)
def test_bad_arguments_are_refused_before_it_listens(flags, problem, tmp_path):
    done = run_cli("watch", *flags, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert problem in done.stderr
