"""Whatever a server sends, every finding is well formed."""

import json
from random import Random

import pytest

from acmotion.core.content.commands import DEAD, RUN_FORWARD, WALK_FORWARD
from acmotion.core.messages.movements import MoveParams, MoveToObject
from acmotion.core.messages.objects import DeleteObject
from tests.findings.capture_builder import MONSTER, OTHER, PLAYER, Scene, facing_east, room


def add_something(scene, random, time):
    id, target = random.choices([PLAYER, OTHER, MONSTER], k=2)
    number = random.choice([0.0, 1.0, 1.0, 3.0, -2.0, 3e38])
    place = random.choice(
        [facing_east(random.uniform(70, 110)), facing_east(90), room(0x01F00100, number, -60)]
    )
    fresh = random.choice([(), (), (), ("force",), ("teleport",)])
    command = random.choice([None, RUN_FORWARD, WALK_FORWARD, DEAD])
    random.choice(
        [
            lambda: scene.position(time, id, place, *fresh, contact=number != 3.0),
            lambda: scene.position(time, id, place),
            lambda: scene.report(time, place),
            lambda: scene.keys(time, place, number),
            lambda: scene.motion(time, id, command, number, sticky=random.choice([None, target])),
            lambda: scene.movement(time, id, MoveToObject(target, place, MoveParams(), number)),
            lambda: scene.vector(time, id, (1.0, 0.0, number)),
            lambda: scene.create(time, id, place),
            lambda: scene.send(time, DeleteObject(id)),
        ]
    )()


@pytest.mark.parametrize("dats", [None, "proving-ground"])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.filterwarnings("ignore:.*impossible number")
def test_findings_are_well_formed(seed, dats):
    random, scene, time = Random(seed), Scene(), 0.0
    for _ in range(200):
        time += random.choice([0, 0, 0.05, 0.6])
        add_something(scene, random, time)
    findings = scene.findings(dats=dats)
    assert json.loads(json.dumps([each.to_dict() for each in findings], allow_nan=False))
    for finding in findings:
        assert 0 <= finding.time <= finding.end_time <= time + 2.1
        assert finding.packet >= 0
        assert finding.distance_m >= 0
