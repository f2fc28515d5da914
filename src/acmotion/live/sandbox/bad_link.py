"""A link that is as bad as it is told to be."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from random import Random

from acmotion.live.conventions import Address

MAX_IN_FLIGHT = 50_000  # Each direction holds this many datagrams, and loses any more.
CLOCK_SLACK_S = 1e-9

Packet = tuple[Address, int, bytes]  # the client, FIRST_PORT or SECOND_PORT, and a UDP payload


@dataclass
class Conditions:
    """These apply in both directions. Jitter adds a random delay, and so reorders datagrams."""

    latency: float = 0.0
    jitter: float = 0.0
    loss: float = 0.0
    duplication: float = 0.0


class DelayLine:
    """One direction of the link."""

    def __init__(self, conditions: Conditions, random: Random) -> None:
        self._conditions = conditions
        self._random = random
        self._in_flight: list[tuple[float, int, Packet]] = []
        self._order = count()

    def carry(self, packets: list[Packet], now: float) -> list[Packet]:
        """Take in what is sent now, and give out what arrives now."""
        in_flight = self._in_flight
        if not in_flight and self._conditions == Conditions():
            return packets
        for packet in packets:
            for _ in range(min(self._copies(), MAX_IN_FLIGHT - len(in_flight))):
                delay = self._conditions.latency + self._random.random() * self._conditions.jitter
                heappush(in_flight, (now + delay, next(self._order), packet))
        arrived = []
        while in_flight and in_flight[0][0] <= now + CLOCK_SLACK_S:
            arrived.append(heappop(in_flight)[2])
        return arrived

    def _copies(self) -> int:
        if self._random.random() < self._conditions.loss:
            return 0
        return 2 if self._random.random() < self._conditions.duplication else 1
