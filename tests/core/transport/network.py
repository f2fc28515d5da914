"""A client and the smallest server that lets it in, joined by a bad link on a simulated clock."""

import heapq
import random

from acmotion.core.messages import login, objects, patching
from acmotion.core.messages.actions import LoginComplete
from acmotion.core.messages.physics import Physics
from acmotion.core.space.position import Position
from acmotion.core.transport.client import ClientSession, Phase
from acmotion.core.transport.handshake import ConnectRequest
from acmotion.core.transport.server import ServerSession, login_in

PLAYER = 0x50000001
PLACE = Position(0xA9B40025, (110.0, 120.0, 100.0), (1.0, 0.0, 0.0, 0.0))
IN_PORTAL, IN_WORLD = 0x00404410, 0x00400408
TICK = 1 / 30


class Network:
    def __init__(self, trouble=0.0, seed=0, characters=None, refusal=None, **options):
        self.random = random.Random(seed)
        self.trouble = trouble  # the chance of each of loss, duplication and delay
        self.now = 0.0
        self.client = ClientSession("Tester", "hunter2", **options)
        self.server = None
        self.characters = [login.Character(PLAYER, "Scout")] if characters is None else characters
        self.refusal = refusal
        self.state_seq = 0
        self.at_client, self.at_server = [], []
        self.sent = []  # (time, from the server, port, payload)
        self.drop = lambda from_server, data: False
        self._in_flight = []

    def enter(self):
        self.run(60, until=lambda: self.client.phase is Phase.IN_WORLD)
        assert self.client.phase is Phase.IN_WORLD
        return self

    def run(self, seconds, until=lambda: False):
        end = self.now + seconds
        while self.now < end and not until():
            self.now += TICK
            while self._in_flight and self._in_flight[0][0] <= self.now:
                self._deliver(*heapq.heappop(self._in_flight)[1:])
            self._post(False, self.client.poll(self.now))
            if self.server:
                self._post(True, self.server.poll(self.now))

    def set_state(self, physics_state):
        self.state_seq = (self.state_seq + 1) & 0xFFFF
        self.server.send(objects.SetState(PLAYER, physics_state, state_seq=self.state_seq))

    def _post(self, from_server, datagrams):
        for port, data in datagrams:
            self.sent.append((self.now, from_server, port, data))
            if self._by_chance() or self.drop(from_server, data):
                continue
            for _ in range(2 if self._by_chance() else 1):
                delay = self.random.uniform(0.05, 0.4) if self._by_chance() else 0.0
                due = (self.now + delay, len(self.sent))
                heapq.heappush(self._in_flight, (due[0] + due[1] * 1e-9, from_server, port, data))

    def _by_chance(self):
        return self.random.random() < self.trouble

    def _deliver(self, from_server, port, data):
        if from_server:
            self.at_client += self.client.receive(data, self.now)
        elif self.server and not self.server.closed:
            for message in self.server.receive(data, port, self.now):
                self.at_server.append(message)
                self._answer(message)
        elif login_in(data):
            self._open()

    def _open(self):
        cookie, server_seed, client_seed = (self.random.getrandbits(n) for n in (64, 32, 32))
        offer = ConnectRequest(3e8, cookie, 300, server_seed, client_seed)
        self.server = ServerSession(offer, self.now)
        if self.refusal:
            self.server.refuse(self.refusal, self.now)
            return
        self.server.accept()
        self.server.send(patching.DddInterrogation())
        self.server.send(login.CharacterList(self.characters, account="TESTER"))

    def _answer(self, message):
        if isinstance(message, patching.DddResponse):
            self.server.send(patching.DddEnd())
        elif isinstance(message, login.EnterWorldRequest):
            self.server.send(login.EnterWorldReady())
        elif isinstance(message, login.EnterWorld):
            physics = Physics(IN_PORTAL, position=PLACE, state_seq=self.state_seq)
            self.server.send(objects.PlayerCreate(message.object_id))
            self.server.send(objects.CreateObject(message.object_id, physics))
        elif isinstance(message, LoginComplete):
            self.set_state(IN_WORLD)
        elif isinstance(message, login.LogOff):
            self.server.send(login.LogOff())
