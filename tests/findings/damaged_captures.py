"""Damaging a classic pcap in the ways that capture tools do."""

import struct
from random import Random

FILE_HEADER, RECORD_HEADER = 24, 16
SOURCE_PORT_AT = 34
SERVER_PORTS = range(9000, 9014)


class Packets:
    def __init__(self, data):
        self._head, self._packets, offset = data[:FILE_HEADER], [], FILE_HEADER
        while offset < len(data):
            seconds, microseconds, size = struct.unpack_from("<III", data, offset)
            start = offset + RECORD_HEADER
            self._packets.append((seconds + microseconds / 1e6, data[start : start + size]))
            offset = start + size
        self._start = self._packets[0][0]

    def thinned(self, share, seed):
        random = Random(seed)
        return self._saved(each for each in self._packets if random.random() >= share)

    def with_holes(self, seconds, seed, every=60):
        shift = Random(seed).uniform(0, every - seconds)
        return self._saved(
            (time, data)
            for time, data in self._packets
            if (time - self._start + shift) % every < every - seconds
        )

    def one_sided(self, from_server):
        return self._saved(
            (time, data)
            for time, data in self._packets
            if (struct.unpack_from(">H", data, SOURCE_PORT_AT)[0] in SERVER_PORTS) == from_server
        )

    def jittered(self, seconds, seed, order):
        """`order` is "kept", "sorted" by the new times, or "held" so that they never go back."""
        random = Random(seed)
        moved = [(time + random.uniform(0, seconds), data) for time, data in self._packets]
        if order == "sorted":
            moved.sort(key=lambda each: each[0])
        for index in range(1, len(moved)) if order == "held" else ():
            moved[index] = max(moved[index][0], moved[index - 1][0]), moved[index][1]
        return self._saved(moved)

    def _saved(self, packets):
        """An empty first packet keeps the times as they were in the whole capture."""
        parts = [self._head]
        for time, data in [(self._start, bytes(14)), *packets]:
            seconds, microseconds = divmod(round(time * 1e6), 1_000_000)
            parts += [struct.pack("<IIII", seconds, microseconds, len(data), len(data)), data]
        return b"".join(parts)


def damaged_copies(data, seed):
    """Each with its name, and words that the warning of its damage must have."""
    packets = Packets(data)
    for percent in (1, 5, 20):
        yield f"{percent}% dropped", packets.thinned(percent / 100, seed), "has holes"
    for seconds in (3, 10):
        yield f"holes of {seconds} s", packets.with_holes(seconds, seed), "largest hole"
    yield "server only", packets.one_sided(True), "nothing from the client"
    yield "client only", packets.one_sided(False), "nothing from the server"
    for order in ("kept", "sorted", "held"):
        yield f"jitter, {order}", packets.jittered(0.3, seed, order), "unsteady"


def new_warnings(findings, whole):
    """Those above info that the whole capture does not give, at about that time."""
    return [
        each
        for each in findings
        if each.severity != "info"
        and not any(
            (old.kind, old.object_id) == (each.kind, each.object_id)
            and old.severity != "info"
            and old.time - 1 <= each.end_time
            and each.time <= old.end_time + 1
            for old in whole
        )
    ]
