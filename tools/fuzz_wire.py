"""Feed the message, datagram, capture and text parsers mutated vectors, and stop at a crash.

python -m tools.fuzz_wire capture --seconds 120 --seed 1
"""

import argparse
import faulthandler
import gzip
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO

from acmotion.capture.api import decode_message, read_messages
from acmotion.capture.text.wording import line_of
from acmotion.capture.writer import without_password
from acmotion.core.transport.client import ClientSession
from acmotion.core.transport.datagram import CONNECT_REQUEST, parse_datagram
from acmotion.core.transport.handshake import read_connect_request
from acmotion.core.transport.server import ServerSession, login_in
from acmotion.errors import InputError, SessionError
from tests.kit.wire_vectors import (
    action_vectors,
    as_pcapng,
    as_zip,
    conversation_pcap,
    conversations,
    message_vectors,
)

HANG_S = 20
EDGE_WORDS = [0, 1, 15, 16, 17, 0x7FFF, 0x8000, 0xFFFF, 0x7F800000, 0x7FC00000, 1 << 31, 2**32 - 1]
ODD_VALUES: list[object] = [
    *(None, True, "", "0x", "Ready", "\ud800", "9" * 5000, [], [[]], [0] * 40, {}, {"1": 1}),
    *(-1, 0.5, 1e39, 1e308, 10**400, float("inf"), *EDGE_WORDS, 1 << 32),
]


@cache
def capture_seeds() -> list[bytes]:
    pcaps = [conversation_pcap(rows) for rows in conversations()]
    plain = pcaps + [as_pcapng(pcap, order) for pcap in pcaps for order in "<>"]
    zipped = as_zip({"a.txt": b"a note", "b": pcaps[2], "c.gz": gzip.compress(pcaps[1], mtime=0)})
    return [*plain, gzip.compress(plain[3], mtime=0), zipped, as_zip({"inner": zipped})]


def mutate(data: bytes, rng: random.Random) -> bytes:
    out = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4, 16])):
        at = rng.randrange(len(out) + 1)
        word = rng.choice(EDGE_WORDS).to_bytes(4, "little")
        match rng.randrange(12):
            case 0:
                del out[at:]
            case 1:
                del out[at : at + rng.randrange(1, 32)]
            case 2:
                out[at:at] = out[rng.randrange(at + 1) :][: rng.randrange(1, 200)]
            case 3 | 4:
                out[at & ~3 : (at & ~3) + 4] = word
            case 5 | 6:
                out[at & ~1 : (at & ~1) + 2] = word[:2]
            case _:
                out[at : at + 1] = rng.randbytes(1)
    return bytes(out)


def fuzz_message(rng: random.Random) -> Iterator[str]:
    vector = rng.choice(rng.choice([message_vectors(), action_vectors()]))
    data = mutate(bytes.fromhex(vector["hex"]), rng)
    try:
        message = decode_message(data, vector["direction"], all_types=True)
    except InputError:
        yield "refused"
        return
    encoded = message.encode()
    again = decode_message(encoded, vector["direction"], all_types=True)
    assert json.dumps(again.to_dict()) == json.dumps(message.to_dict()), repr(message)
    yield "accepted"


def fuzz_datagram(rng: random.Random) -> Iterator[str]:
    """Play a conversation to both ends, with some datagrams changed and given a good checksum."""
    rows = rng.choice(conversations())
    offer = parse_datagram(bytes.fromhex(rows[1]["hex"]))
    assert offer is not None
    server = ServerSession(read_connect_request(offer.sections[CONNECT_REQUEST]), 0.0)
    server.accept()
    client = ClientSession("tester", "example")
    now = 0.0
    for row in rows:
        now += rng.choice([0.01, 0.01, 1.0])
        data = original = bytes.fromhex(row["hex"])
        if rng.random() < 0.15:
            data = _resealed(mutate(data, rng), int(row.get("key", "0"), 16))
        login_in(data)
        without_password(data)
        dropped = client.dropped + server.dropped
        accepted = False
        with suppress(SessionError):
            if row["direction"] == "s2c":
                client.receive(data, now)
            else:
                server.receive(data, row["server_port"] - 9000, now)
            accepted = client.dropped + server.dropped == dropped
            client.poll(now)
        server.poll(now)
        if data != original:
            yield "accepted" if accepted else "refused"


def _resealed(data: bytes, key: int) -> bytes:
    sized = data[:16] + max(len(data) - 20, 0).to_bytes(2, "little") + data[18:]
    datagram = parse_datagram(sized)
    return datagram.encode(key) if datagram and not datagram.damage else sized


def fuzz_capture(rng: random.Random) -> Iterator[str]:
    reader = read_messages(BytesIO(mutate(rng.choice(capture_seeds()), rng)), client="all")
    try:
        for record in reader:
            record.to_dict()
    except InputError:
        yield "refused"
    else:
        yield "accepted"
    json.dumps([reader.counts, [warning.to_dict() for warning in reader.warnings]])


def fuzz_text(rng: random.Random) -> Iterator[str]:
    """Change one of `decode`'s lines, by its bytes or by its values."""
    vector = rng.choice(message_vectors())
    head = {"packet": 1, "time": 0.5, "direction": vector["direction"]}
    line = json.dumps(head | vector["decoded"]).encode()
    if rng.random() < 0.3:
        changed = mutate(line, rng)
    else:
        changed = json.dumps(_with_odd_value(json.loads(line), rng)).encode()
    try:
        records = list(read_messages(BytesIO(line + b"\n" + changed)))
    except InputError as error:
        assert ": line " in str(error), error
        yield "refused"
    else:
        for record in records:
            line_of(record, "")
        yield "accepted"


def _with_odd_value(value: object, rng: random.Random) -> object:
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = _with_odd_value(value[key], rng)
    return value


TARGETS: dict[str, Callable[[random.Random], Iterator[str]]] = {
    "message": fuzz_message,
    "datagram": fuzz_datagram,
    "capture": fuzz_capture,
    "text": fuzz_text,
}


def run_case(target: str, seed: int, case: int) -> Counter[str]:
    """How many of the case's mutations were `accepted` and `refused`. Any exception is a fault."""
    try:
        return Counter(TARGETS[target](random.Random(seed << 32 | case)))
    except Exception as error:
        error.add_note(f"again: python -m tools.fuzz_wire {target} --seed {seed} --first {case}")
        raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="the case to start from")
    arguments = parser.parse_args()
    end = time.monotonic() + arguments.seconds
    case = arguments.first
    outcomes: Counter[str] = Counter()
    while time.monotonic() < end:
        if (case - arguments.first) % 100 == 0:
            faulthandler.dump_traceback_later(HANG_S, exit=True)
        outcomes += run_case(arguments.target, arguments.seed, case)
        case += 1
    print(f"{arguments.target}: {case - arguments.first} cases, no crash or hang: {dict(outcomes)}")


if __name__ == "__main__":
    main()
