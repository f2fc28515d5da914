"""`record=` when the process is killed or the disk fills."""

import asyncio
import sys

import pytest

import acmotion
from tests.kit.cli import port_of, running_python, serving

BOT = """
import asyncio, sys
import acmotion

async def main():
    login = {"port": int(sys.argv[1]), "account": "bot", "password": "secret"}
    async with acmotion.connect("127.0.0.1", record=sys.argv[2], **login) as client:
        if len(sys.argv) > 3:
            import resource
            resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
        for number in range(1000):
            await client.player.say(f"line {number}")
            print(number, flush=True)

try:
    asyncio.run(main())
except acmotion.AcmotionError as error:
    print(error)
"""


def lines_said(path):
    messages = acmotion.read_messages(path, all_types=True)
    said = [each.message.text for each in messages if each.message.type == "hear_speech"]
    assert messages.warnings == []
    return said


def test_a_killed_bot_leaves_all_that_it_did_under_the_files_name(tmp_path):
    path = tmp_path / "killed.pcap"
    path.write_bytes(b"an earlier recording")
    with serving() as server, running_python("-c", BOT, port_of(server), path) as bot:
        while bot.stdout.readline().strip() != "5":
            assert bot.poll() is None
        bot.kill()
    assert "line 5" in lines_said(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of a file with setrlimit")
def test_a_full_disk_is_named_and_keeps_what_fitted(tmp_path):
    path = tmp_path / "full.pcap"
    with serving() as server, running_python("-c", BOT, port_of(server), path, 8000) as bot:
        *numbers, error = bot.communicate(timeout=120)[0].splitlines()
    assert error.startswith(f"{path}: cannot record any more")
    assert f"line {int(numbers[-1]) - 1}" in lines_said(path)


def test_a_failed_login_leaves_no_new_file_and_a_bad_place_fails_first(tmp_path):
    async def visit(path):
        async with acmotion.Sandbox(port=0, loss=1) as sandbox:
            login = {"port": sandbox.port, "account": "bot", "password": "x", "timeout": 0.1}
            await acmotion.connect("127.0.0.1", record=path, **login).__aenter__()

    with pytest.raises(acmotion.errors.NoAnswerError):
        asyncio.run(visit(tmp_path / "new.pcap"))
    with pytest.raises(acmotion.InputError, match="does not exist"):
        asyncio.run(visit(tmp_path / "nowhere" / "new.pcap"))
    assert list(tmp_path.iterdir()) == []
