"""Seeded random input for creatures at the interesting places of the proving ground."""

import os
import random
from typing import NamedTuple

from acmotion.core.content.commands import command_named
from acmotion.core.motion.params import MoveToParams
from acmotion.core.motion.payload import MovePayload, StatePayload
from acmotion.core.motion.rates import Abilities
from acmotion.core.motion.state import Action, MotionState
from acmotion.core.world import script
from tests.kit.positions import at
from tests.kit.worlds import CRITTER, HUMAN, TICK_S, new_world, spawn

SEEDS = range(int(os.getenv("ACMOTION_TEST_SEEDS", "1")))  # ask for more to search for longer
TICKS = 150
LOCAL_ID = 1
NON_COMBAT = command_named("NonCombat")
KEYS = ["WalkForward", "WalkForward", "WalkBackwards", "SideStepLeft", "TurnLeft", "TurnRight"]


class Place(NamedTuple):
    """Bodies start within `spread` of a point. Terrain lifts one that starts beneath it."""

    block: int
    x: float
    y: float
    z: float = 100.005
    spread: float = 3.0
    room: int | None = None
    bodies: int = 4

    def somewhere(self, rng):
        x, y = (middle + rng.uniform(-self.spread, self.spread) for middle in (self.x, self.y))
        return at(x, y, self.z, block=self.block, room=self.room, heading=rng.uniform(0, 360))


PLACES = {
    "cell corner": Place(0xA9B4, 96, 96, spread=1.5),
    "landblock corner": Place(0xA9B4, 191.5, 0.5, spread=2),
    "crowd": Place(0xA9B4, 108, 108, bodies=12),
    "crowd on a landblock border": Place(0xA9B4, 191, 108, bodies=10),
    "gentle slope": Place(0xAAB4, 26, 60),
    "steep slope": Place(0xA9B5, 50, 26),
    "too steep a slope": Place(0xA9B5, 130, 23),
    "cliff top": Place(0xA8B4, 122, 100),
    "rough ground": Place(0xA8B5, 84, 84, 90, spread=30),
    "shore": Place(0xAAB3, 60, 60, 90, spread=14),
    "trees": Place(0xA8B3, 96, 72, spread=60, bodies=8),
    "wall": Place(0xA9B3, 40, 35),
    "inside corner": Place(0xA9B3, 60.5, 36.5, spread=1),
    "low step": Place(0xA9B3, 84, 32.5, spread=1.2),
    "high step": Place(0xA9B3, 108, 32.5, spread=1.2),
    "ramp": Place(0xA9B3, 132, 38, 102.1, spread=1.8),
    "steep ramp": Place(0xA9B3, 156, 33.5, spread=1.2),
    "pillar": Place(0xA9B3, 36, 84, spread=2),
    "boulder": Place(0xA9B3, 60, 84),
    "crates": Place(0xA9B3, 84, 84, spread=2),
    "plinth": Place(0xA9B3, 108, 84, spread=2),
    "wall across cells": Place(0xA9B3, 144, 84),
    "wall across landblocks": Place(0xA9B3, 191, 82.5, spread=1),
    "house door": Place(0xA9B3, 139.5, 132, spread=1),
    "house": Place(0xA9B3, 135.5, 132, spread=1.3, room=0x101),
    "gatehouse": Place(0x5050, 84, 78, 0, spread=2),
    "dungeon entry": Place(0x01F0, 20, -60, 0.005, spread=4, room=0x100),
    "dungeon stairs": Place(0x01F0, 20, -43.3, 0.005, spread=0.6, room=0x103, bodies=2),
    "dungeon ledges": Place(0x01F0, 54.5, -32, 0.005, spread=1.2, room=0x108),
}


def random_walk(name, seed, *, shortcuts=True, ticks=TICKS):
    """A script in which creatures of all sorts run, jump and are thrown about near a place."""
    rng = random.Random(f"{name} {seed}")
    place = PLACES[name]
    world = new_world(shortcuts=shortcuts)
    for id in range(LOCAL_ID, LOCAL_ID + place.bodies):
        is_local = id == LOCAL_ID
        spawn(
            world,
            place.somewhere(rng),
            HUMAN if is_local else rng.choice([HUMAN, HUMAN, CRITTER]),
            abilities=Abilities(rng.uniform(1, 3), rng.uniform(50, 400)) if is_local else None,
            scale=rng.choice([1.0, 1.0, rng.uniform(0.4, 1.0 if place.room else 2.2)]),
            player=rng.random() < 0.3,
            ethereal=rng.random() < 0.15,
            edge_slide=rng.random() < 0.75,
        )
    lines = [
        script.Line(tick, id, _key_press(rng) if id == LOCAL_ID else _update(rng, place))
        for tick in range(ticks)
        for id in world.bodies
        if tick == 0 or rng.random() < (0.15 if id == LOCAL_ID else 0.07)
    ]
    return script.Script(world, lines, TICK_S)


def _key_press(rng):
    key = command_named(rng.choice(KEYS))
    cues = [script.DoMotion(key), script.StopMotion(key), script.HoldRun(rng.random() < 0.6)]
    cues += [script.ChargeJump(), script.Jump(rng.random()), script.StopCompletely()]
    return rng.choices(cues, [10, 3, 2, 1, 3, 1])[0]


def _update(rng, place):
    velocity = (rng.uniform(-5, 5), rng.uniform(-5, 5), rng.uniform(-1, 7))
    target = rng.randrange(2 * place.bodies)  # half the time there is none
    goal = MovePayload(NON_COMBAT, target, place.somewhere(rng), MoveToParams(), rng.uniform(1, 3))
    cues = [
        script.UpdateMotion(StatePayload(NON_COMBAT, _state(rng), rng.choice([0, 0, 0, target]))),
        script.UpdateMotion(goal),
        script.VectorUpdate(velocity, (0.0, 0.0, rng.uniform(-2, 2))),
        script.UpdatePosition(place.somewhere(rng), teleport=rng.random() < 0.4),
    ]
    return rng.choices(cues, [5, 2, 2, 2])[0]


def _state(rng):
    state = MotionState()
    state.forward.set(command_named(rng.choice(["WalkForward", "RunForward"])), rng.uniform(0.3, 3))
    if rng.random() < 0.5:
        state.turn.set(command_named("TurnRight"), rng.uniform(-1.5, 1.5))
    if rng.random() < 0.2:
        state.sidestep.set(command_named("SideStepRight"), rng.uniform(-2, 2))
    if rng.random() < 0.1:
        state.actions.append(Action(command_named("Wave"), 2.0, rng.randrange(0x8000), False))
    return state
