"""Steps of physics that the dereth project recorded from the retail client (docs/accuracy.md)."""

import json

import pytest

from acmotion.core.animation.sequence import Node
from acmotion.core.body.quantum import run_quantum
from acmotion.core.content.animation import Animation, Keyframe
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import identity
from tests.kit.positions import floats
from tests.kit.shapes import BuiltContent, land, shape
from tests.kit.worlds import new_world, put

METRES_PER_HEIGHT_INDEX = 2
CONTACT, ON_WALKABLE, SLIDING = 1, 2, 4


def body_for(case, figure):
    blocks = [
        land(int(id, 16), heights=[METRES_PER_HEIGHT_INDEX * index for index in heights])
        for id, heights in case["landblocks"].items()
    ]
    sizes = {name: figure[name] for name in ("step_up", "step_down", "radius", "height")}
    setup = shape(spheres=figure["spheres"], free_rotation=figure["free_heading"], **sizes)
    start = case["start"]
    cell, transient = int(start["cell"], 16), int(start["transient"], 16)
    place = Position(cell, floats(start["origin"]), floats(start["rotation_wxyz"]))
    body = put(new_world(BuiltContent(blocks=blocks)), place, setup, state=int(start["state"], 16))
    body.origin, body.rotation = place.origin, place.rotation
    body.friction, body.elasticity = figure["friction"], figure["elasticity"]
    body.velocity, body.gravity = floats(start["velocity"]), start["acceleration"][2]
    *normal, d = start["contact_plane"]
    body.contact.set(floats(normal), d, cell, False)
    body.contact.is_set = bool(transient & CONTACT)
    body.on_walkable = bool(transient & ON_WALKABLE)
    body.is_sliding = bool(transient & SLIDING)
    body.sliding_normal = floats(start["sliding_normal"])
    return body


def take_step(body, step):
    """Run one quantum, in which an animation plays just one frame with the recorded offset."""
    frame = Keyframe([], [], Frame(floats(step["root_offset"]), identity()))
    body.sequence.clear()
    body.sequence.append(Node(Animation(1, [frame] * 3), 0, -1, 1.5 / step["dt"]))
    run_quantum(body, step["dt"], 0.0)


def test_all_27_steps_end_where_the_client_did(retail_steps):
    recorded = json.loads((retail_steps / "substeps.json").read_bytes())
    steps = 0
    for case in recorded["cases"]:
        body = body_for(case, recorded["body"])
        for number, step in enumerate(case["steps"], start=1):
            take_step(body, step)
            where = f"{case['name']}, step {number}"
            assert body.origin == pytest.approx(step["origin"], abs=5e-5), where
            assert body.velocity == pytest.approx(step["velocity"], abs=5e-6), where
            assert body.cached_velocity == pytest.approx(step["cached_velocity"], abs=1e-3), where
            steps += 1
    assert steps == 27
