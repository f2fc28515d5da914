"""What `acmotion watch` costs: the delay that it adds, and its memory over a long day.

python -m benchmarks.watch [CAPTURE]
"""

import argparse
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources import files
from itertools import count, islice
from pathlib import Path
from statistics import quantiles

import psutil

from acmotion.analysis.watcher import Listener, Watcher
from acmotion.analysis.watching import TICK_S
from acmotion.capture.reader import CaptureReader
from acmotion.capture.text.layouts import message_from
from acmotion.capture.writer import MADE_UP_CLIENT, MADE_UP_SERVER, MADE_UP_START
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.objects import DeleteObject
from acmotion.core.traffic.traffic import concerns_motion
from acmotion.core.transport.datagram import Datagram
from acmotion.core.transport.queues import fragments_of
from acmotion.gamedata.game_data import GameData
from acmotion.live.conventions import LOOPBACK, Address
from acmotion.live.proxy import Passage
from benchmarks.long_capture import PAUSE_S, renew

DEMO = Path(str(files("acmotion") / "data" / "demo.pcap"))
HOURS = 4
TIMED_DATAGRAMS = 5000
DATAGRAM_GAP_S = 0.002  # This is about fifty busy clients' worth.
OTHER_ID = re.compile(r'(?<=_id": ")0x[7-9A-F][0-9A-F]{7}')  # of anything but a player


def endless_messages(capture: Path) -> Iterator[tuple[float, bool, Message]]:
    """The capture over and over. Each lap deletes its objects, and the next has new ids."""
    reader = CaptureReader(capture)
    fresh = count(0x80000001)
    start = 0.0
    for lap in count():
        ids: dict[str, str] = {}
        instances: dict[int, int] = {}
        for record in reader:
            if concerns_motion(record.message):
                renew(record, lap)
                text = json.dumps(record.message.to_dict())
                for old in OTHER_ID.findall(text):
                    ids[old] = ids.get(old) or f"0x{next(fresh):08X}"
                    text = text.replace(f'_id": "{old}', f'_id": " {ids[old]}')
                message = message_from(json.loads(text))
                stamped = getattr(message, "physics", message)
                if isinstance(message, ObjectMessage) and hasattr(stamped, "instance_seq"):
                    instances[message.object_id] = stamped.instance_seq
                yield start + record.time, record.from_server, message
        start += reader.duration + PAUSE_S
        yield from ((start, True, DeleteObject(id, stamp)) for id, stamp in instances.items())


def endless_passages(capture: Path) -> Iterator[Passage]:
    numbers, sequences = [count(), count()], [count(2), count(2)]
    for seconds, from_server, message in endless_messages(capture):
        for fragment in fragments_of(bytes(message), next(numbers[from_server]), from_server):
            data = Datagram(next(sequences[from_server])).add_fragment(fragment).encode()
            yield Passage(
                MADE_UP_START + seconds, MADE_UP_CLIENT, MADE_UP_SERVER, from_server, data
            )


def hourly_megabytes(capture: Path) -> tuple[list[float], int]:
    """This process's memory after each simulated hour of the analysis, and the findings."""
    found = count()

    def fail(client: int, fault: Exception) -> None:
        raise fault

    def note(*_: object) -> None:
        next(found)

    watcher = Watcher(GameData(None), Listener(lambda *_: None, note, fail))
    sizes: list[float] = []
    now = MADE_UP_START
    for passage in endless_passages(capture):
        while now < passage.time:
            watcher.advance_to(now)
            now += TICK_S
        watcher.add(passage)
        if now - MADE_UP_START >= 3600 * (len(sizes) + 1):
            sizes.append(psutil.Process().memory_info().rss / 1e6)
            if len(sizes) == HOURS:
                break
    return sizes, next(found)


def added_delay_ms(capture: Path) -> tuple[float, float]:
    """The median and 99th percentile through the real command, less the median without it."""
    passages = list(islice(endless_passages(capture), TIMED_DATAGRAMS))
    with ExitStack() as stack:
        client, server = (stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in "cs")
        for each in client, server:
            each.bind((LOOPBACK, 0))
            each.settimeout(10)
        record = Path(stack.enter_context(tempfile.TemporaryDirectory()), "watch.pcap")
        address = server.getsockname()
        flags = ["--server", f"{LOOPBACK}:{address[1]}", "--port", "0", "--record", str(record)]
        command = [sys.executable, "-m", "acmotion", "watch", *flags]
        watch = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(watch.communicate)
        stack.callback(watch.terminate)
        assert watch.stdout is not None
        proxy = LOOPBACK, int(re.findall(r":(\d+)", watch.stdout.readline())[0])
        direct, proxied = (_delays(passages, client, server, to) for to in (address, proxy))
    usual = quantiles(direct, n=100)[49]
    percentiles = quantiles(proxied, n=100)
    return 1e3 * (percentiles[49] - usual), 1e3 * (percentiles[98] - usual)


def _delays(
    passages: list[Passage], client: socket.socket, server: socket.socket, to_server: Address
) -> list[float]:
    client.sendto(b"", to_server)
    to_client = server.recvfrom(1)[1]
    delays = []
    for passage in passages:
        sender, receiver = (server, client) if passage.from_server else (client, server)
        time.sleep(DATAGRAM_GAP_S)
        start = time.perf_counter()
        sender.sendto(passage.payload, to_client if passage.from_server else to_server)
        arrived = receiver.recv(2048)
        delays.append(time.perf_counter() - start)
        assert arrived == passage.payload
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path, nargs="?", default=DEMO, help="the play to repeat")
    capture = parser.parse_args().capture
    sizes, findings = hourly_megabytes(capture)
    print(f"{', '.join(f'{size:.1f}' for size in sizes)} MB after each hour; {findings} findings")
    median, slow = added_delay_ms(capture)
    print(f"{median:.2f} ms added at the median, {slow:.2f} ms at the 99th percentile")


if __name__ == "__main__":
    main()
