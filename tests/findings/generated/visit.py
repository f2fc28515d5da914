"""A random visit to the sandbox, recorded at a watcher: another player, a monster and a link."""

from dataclasses import dataclass
from io import BytesIO
from math import cos, sin, tau
from random import Random

from acmotion.capture.writer import PcapWriter
from acmotion.core.content import commands
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.space.rotation import bearing, shorter_turn
from acmotion.live.sandbox.creatures import Species
from acmotion.live.sandbox.server import SandboxServer
from acmotion.live.simulated import SimulatedNetwork
from acmotion.values.position import Position, core_position
from tests.findings.generated.monster import Monster

# Each is the centre of about 90 m of ground.
OPEN_PLACES = [(0xA9B4, 60, 70), (0xA9B4, 100, 100), (0xA9B4, 150, 130), (0xA9B4, 185, 90)]
WALLED_PLACES = [(0xA9B3, 84, 60), (0xA9B3, 135, 110), (0xA8B3, 110, 95), (0xAAB3, 50, 84)]
ROAMING_M = 25
FORWARD, BACK = commands.WALK_FORWARD, commands.WALK_BACKWARDS
TURNS = (commands.TURN_LEFT, commands.TURN_RIGHT)
SIDESTEPS = (commands.SIDESTEP_LEFT, commands.SIDESTEP_RIGHT)


@dataclass
class Link:
    latency: float
    jitter: float
    loss: float


def random_link(random, most_loss):
    latency = random.choice([0, random.uniform(0.02, 0.15)])
    loss = random.choice([0, random.uniform(0, most_loss), most_loss])
    return Link(latency, random.uniform(0, latency / 4), loss)


class Person:
    """Plays with the keys, as people do. Each way of playing is a generator of frames."""

    def __init__(self, visit, account, tap=None):
        self.visit, self.random = visit, visit.random
        self.client = visit.network.enter(account, tap)
        self.id = self.client.session.entry.player_id
        self.character = visit.network.server.sandbox_world.find_character(self.id)
        self.replicated = self.character.replicated
        self.life = iter(())
        self.set_run_rate(self.random.uniform(1.3, 3.0))

    @property
    def body(self):
        return self.client.controller.body

    def set_run_rate(self, rate):
        """As with a buff on ACE, observers hear of it only with the next key."""
        self.rate = self.client.world.inbound.abilities.run_rate = self.character.run_rate = rate
        self.client.controller.interpreter.reapply()

    def teleport(self, distance):
        while True:
            place = self.visit.near(distance)
            try:
                return self.visit.network.server.teleport(self.id, place)
            except ValueError:
                continue  # There is no room at that place.

    def hold(self, seconds, *keys, walk=False):
        self.client.controller.hold_only(list(keys), run_key=walk)
        yield from self.visit.wait(seconds)

    def face_the_centre(self, spread=25):
        goal = bearing(self.body.position().offset_to(self.visit.centre))
        goal += self.random.uniform(-spread, spread)
        turn = shorter_turn(goal - self.body.heading())
        yield from self.hold(abs(turn) / 129, TURNS[turn > 0])
        yield from self.hold(self.random.uniform(0.1, 0.5))

    def jump(self):
        controller = self.client.controller
        controller.press_jump()
        yield from self.visit.wait(self.random.uniform(0.4, 1.0))
        controller.release_jump()
        yield from self.visit.wait(0.2)
        while not self.body.is_grounded():
            yield
        controller.report()  # The server told observers that it stood, so it says what it holds.
        yield from self.visit.wait(self.random.uniform(0.2, 1.5))

    def run_legs(self, jumps=False, walk=False):
        """Straight runs across the middle, with a rest after each."""
        while True:
            yield from self.face_the_centre()
            seconds = self.random.uniform(3.5, 6.5)
            yield from self.hold(1.2 if jumps else seconds, FORWARD, walk=walk)
            if jumps:
                yield from self.jump()
            yield from self.hold(self.random.uniform(2.0, 4.0))

    def retreat(self):
        """Stand, and then back away or run, as someone under attack does."""
        while True:
            yield from self.hold(self.random.uniform(2.5, 5))
            if self.visit.centre.level_distance_to(self.body.position()) > ROAMING_M:
                yield from self.face_the_centre()
            yield from self.hold(self.random.uniform(2, 4), self.random.choice([FORWARD, BACK]))

    def roam(self, may_be_buffed):
        random = self.random
        while True:
            if self.visit.centre.level_distance_to(self.body.position()) > ROAMING_M:
                yield from self.face_the_centre()
            keys = random.choice(
                [
                    *[[FORWARD]] * 4,
                    *[[]] * 3,
                    [BACK],
                    [random.choice(TURNS)],
                    [random.choice(SIDESTEPS)],
                    [FORWARD, random.choice(TURNS)],
                    [FORWARD, random.choice(SIDESTEPS)],
                ]
            )
            yield from self.hold(random.uniform(0.2, 3), *keys, walk=random.random() < 0.2)
            chance = random.random()
            if chance < 0.1:
                yield from self.jump()
            elif chance < 0.12:
                # ACE lets a key that is on its way undo a teleport, which is a real glitch.
                yield from self.hold(2)
                self.teleport(20)
                yield from self.visit.wait(1)
            elif chance < 0.14 and may_be_buffed:
                self.set_run_rate(random.uniform(1.3, 3.0))
            yield from self.visit.wait(random.uniform(0, 2))


class Visit:
    def __init__(self, seed, places=OPEN_PLACES, most_loss=0.05, centre=None):
        self.random = random = Random(seed)
        block, x, y = centre or random.choice(places)
        self._middle = Position(block << 16 | 1, (0, 0, 100)).moved(x, y)
        self.centre = core_position(self._middle)
        home = self._middle if centre else self.near(12)
        species = Species("Monster", home, HUMAN_SETUP, HUMAN_MOTION_TABLE)
        server = SandboxServer(seed=seed, inhabitants=[species], fixtures=(), keys=Random(0))
        self.network = SimulatedNetwork(server)
        creature = server.sandbox_world.creatures[0]
        self.monster = Monster(self, creature.replicated)
        creature.think = lambda players: self.monster.think()
        self._file = BytesIO()
        self._writer = PcapWriter(self._file)
        self.began = None
        self.watcher = Person(self, "watcher", self._record)
        self.other = Person(self, "other")
        for person in (self.watcher, self.other):
            person.teleport(20)
        self.network.run(2)
        self.link = random_link(random, most_loss)
        vars(server.conditions).update(vars(self.link))

    @property
    def time(self):
        """As the capture counts it."""
        return self.network.now - self.began

    def near(self, distance):
        angle, radius = self.random.uniform(0, tau), distance * self.random.uniform(0.5, 1)
        place = self._middle.moved(radius * sin(angle), radius * cos(angle))
        return place.moved(up=4) if place.cell >> 16 == 0xAAB4 else place

    def wait(self, seconds):
        end = self.network.now + seconds
        while self.network.now < end:
            yield

    def play(self, seconds):
        for _ in self.wait(seconds):
            for person in (self.watcher, self.other):
                if person.client.is_in_world():
                    next(person.life, None)
            self.network.step()
        return self._file.getvalue()

    def _record(self, now, source, destination, payload):
        self.began = now if self.began is None else self.began
        self._writer.write(1_700_000_000 + now, source, destination, payload)


def healthy_capture(seed, seconds, most_loss=0.05):
    visit = Visit(seed, OPEN_PLACES + WALLED_PLACES, most_loss)
    visit.watcher.life = visit.watcher.roam(may_be_buffed=False)
    visit.other.life = visit.other.roam(may_be_buffed=True)
    visit.monster.hunt(visit.random.choice([visit.watcher, visit.other]))
    return visit.play(seconds), visit
