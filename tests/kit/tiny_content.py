"""Clips and motion tables built in code, and a level world to play them in.

Animations have names, so that a test can say what is queued: `"Ready>Walk@1 Walk@1"`.
"""

from acmotion.core.body import requests
from acmotion.core.collision.level_floor import LevelFloor
from acmotion.core.content.animation import Animation, Keyframe
from acmotion.core.content.commands import NON_COMBAT, READY, command_name, command_named
from acmotion.core.content.motion_table import (
    EXCLUSIVE,
    FROM_REST,
    Clip,
    Motion,
    MotionTable,
    motion_key,
)
from acmotion.core.content.setup import Setup
from acmotion.core.content.shapes import Sphere
from acmotion.core.content.source import Content
from acmotion.core.motion.params import MotionParams
from acmotion.core.motion.payload import StatePayload
from acmotion.core.motion.rates import Abilities
from acmotion.core.motion.state import Action, MotionState
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import identity, upright
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World

FPS = 16.0
FRAMES = 4
LINK_S = FRAMES / FPS
TICK_S = 0.04
CELL = 0xA9B40025
SETUP_ID = 0x02000001
TABLE_ID = 0x09000001
STILL = (0.0, 0.0, 0.0)
SIDE_VELOCITY = (1.25, 0.0, 0.0)
TURN_OMEGA = (0.0, 0.0, -1.5)
SHORT_NAMES = {
    "Walk": "WalkForward",
    "Back": "WalkBackwards",
    "Run": "RunForward",
    "Turn": "TurnRight",
    "Side": "SideStepRight",
}


def command(name):
    found = command_named(SHORT_NAMES.get(name, name))
    assert found, f"there is no command called {name}"
    return found


def short_name(number):
    name = command_name(number) if number else None
    return next((short for short, long in SHORT_NAMES.items() if long == name), name)


def forward_step(metres):
    return Frame((0.0, float(metres), 0.0), identity())


class TinyContent(Content):
    """One setup, a cylinder 0.5 m by 1.8 m, and one table that starts out empty."""

    def __init__(self):
        self.animations = {}
        self.names = {}
        self.table = MotionTable(TABLE_ID, NON_COMBAT, {NON_COMBAT: READY}, {}, {}, {})
        ball = Sphere((0.0, 0.0, 0.5), 0.5)
        self.shape = Setup(
            SETUP_ID,
            parts=[],
            placements={},
            holdings={},
            cylinders=[],
            spheres=[ball],
            sorting_sphere=ball,
            height=1.8,
            radius=0.5,
        )

    def animation(self, id):
        return self.animations.get(id)

    def motion_table(self, id):
        return self.table

    def setup(self, id):
        return self.shape

    def clip(self, name, mps=0.0, rate=FPS):
        id = 0x03000001 + len(self.animations)
        frames = [Keyframe([], [], forward_step(mps / FPS)) for _ in range(FRAMES)]
        self.animations[id] = Animation(id, frames)
        self.names[id] = name
        return Clip(id, 0, -1, rate)

    def cycle(self, name, mps=0.0, *, style="NonCombat", clips=None, flags=0, **drift):
        clips = [self.clip(name, mps)] if clips is None else clips
        self.table.cycles[motion_key(command(style), command(name))] = _motion(
            clips, flags, **drift
        )

    def stance(self, style, flags=0):
        self.table.style_defaults[command(style)] = READY
        self.cycle("Ready", style=style, clips=[self.clip(style)], flags=flags)

    def link(self, start, end, mps=0.0, *, style="NonCombat", clips=None):
        """`start` may be "Any"."""
        key = motion_key(command(style), 0 if start == "Any" else command(start))
        clips = [self.clip(f"{start}>{end}", mps)] if clips is None else clips
        self.table.links.setdefault(key, {})[command(end)] = _motion(clips)

    def modifier(self, name, *, style=None, **drift):
        key = motion_key(command(style) if style else 0, command(name))
        self.table.modifiers[key] = _motion([], **drift)

    def queue(self, sequence):
        return " ".join(f"{self.names[n.animation_id]}@{n.rate / FPS:g}" for n in sequence.nodes)


def _motion(clips, flags=0, velocity=STILL, omega=STILL):
    return Motion(clips, velocity, omega, flags)


def walker(walk_mps=3.0, link_mps=0.0):
    """The table of the worked examples in docs/spec/animation.md, with postures and a stance."""
    content = TinyContent()
    for name, mps in [("Ready", 0.0), ("Walk", walk_mps), ("Run", 4.0), ("Falling", 0.0)]:
        content.cycle(name, mps)
    for start in ("Ready", "Walk", "Run"):
        for end in {"Ready", "Walk", "Run"} - {start}:
            content.link(start, end, link_mps)
    content.cycle("Turn", flags=FROM_REST, omega=TURN_OMEGA)
    content.cycle("Side", flags=FROM_REST)
    content.modifier("Turn", omega=TURN_OMEGA)
    content.modifier("Side", velocity=SIDE_VELOCITY)
    for name, flags in [("Crouch", EXCLUSIVE), ("Sitting", EXCLUSIVE | FROM_REST)]:
        content.cycle(name, flags=flags)
        content.link("Ready", name)
        content.link(name, "Ready")
    content.cycle("Dead", flags=EXCLUSIVE)
    content.link("Any", "Dead")
    content.link("Ready", "Wave", clips=[content.clip("Wave")])
    content.stance("HandCombat")
    content.link("Ready", "HandCombat")
    content.link("Ready", "NonCombat", style="HandCombat")
    content.link("Ready", "AttackHigh1", style="HandCombat", clips=[content.clip("Swing")])
    return content


def glider():
    """No links and no whole frames: it walks at 3.12 m/s and turns at 1.5 rad/s, smoothly."""
    content = TinyContent()
    for name, mps in [("Ready", 0.0), ("Walk", 3.12), ("Run", 4.0), ("Falling", 0.0)]:
        content.cycle(name, clips=[content.clip(name, rate=0.0)], velocity=(0.0, mps, 0.0))
    content.cycle("Turn", clips=[content.clip("Turn", rate=0.0)], flags=FROM_REST, omega=TURN_OMEGA)
    content.modifier("Turn", omega=TURN_OMEGA)
    return content


def place(east=0.0, north=0.0, up=0.0, heading=0.0):
    """Measured from where a body is spawned unless it is told otherwise."""
    return Position(CELL, (100.0 + east, 100.0 + north, 0.0 + up), upright(float(heading)))


def state(forward="Ready", speed=1.0, *, side=0.0, turn=0.0, style="NonCombat", actions=()):
    """An interpreted state. `actions` are (name, stamp) pairs, and a side or turn of 0 is none."""
    made = MotionState()
    made.style = command(style)
    made.forward.set(command(forward), speed)
    if side:
        made.sidestep.set(command("Side"), side)
    if turn:
        made.turn.set(command("Turn"), turn)
    made.actions.extend(Action(command(name), 1.0, stamp, False) for name, stamp in actions)
    return made


def tell(body, *axes, **more):
    """Give a body a state, as a server does."""
    sent = state(*axes, **more)
    requests.apply_payload(body, StatePayload(sent.style, sent))


def do(body, name, speed=1.0):
    return requests.do_motion(body, command(name), MotionParams(speed=speed))


def stop(body, name):
    return requests.stop_motion(body, command(name), MotionParams())


def playing(body):
    """The cycle that the table is in, with its speed."""
    table = body.interpreter.manager.player
    return f"{short_name(table.substate)}@{table.speed:g}"


class Level:
    """A world with a level floor, stepped 25 times a second, that keeps its events."""

    def __init__(self, content=None):
        self.content = content or walker()
        self.world = World(self.content, LevelFloor())
        self.history = []

    def spawn(self, at=None, *, id=None, **options):
        id = id or len(self.world.bodies) + 1
        content = self.content
        return spawn_creature(
            self.world, id, content.shape, content.table, at or place(), **options
        )

    def spawn_local(self, run_rate=2.375, jump_skill=300.0, load=0.0):
        return self.spawn(abilities=Abilities(run_rate, jump_skill, load), player=True)

    def step(self, ticks=1):
        for _ in range(ticks):
            self.world.advance(self.world.now + TICK_S)

    def run(self, seconds):
        self.step(round(seconds / TICK_S))

    def step_until(self, done, most=2000):
        """Return how many ticks it took."""
        for tick in range(1, most + 1):
            self.step()
            if done():
                return tick
        raise AssertionError(f"still waiting after {most} ticks")

    def codes(self, kind):
        self.history += self.world.take_events()
        return [event.code for event in self.history if event.kind == kind]

    def queue(self, body):
        return self.content.queue(body.sequence)
