"""A crowd that is big enough to be read ahead."""

import json
import sys

from acmotion.core.world.read_ahead import LEAST_MOVERS, read_ahead
from acmotion.gamedata.game_data import GameFiles
from acmotion.scenario.staging import build_script, load_scenario
from benchmarks.run import HERE
from benchmarks.wide_world import WideWorld, widen

TICKS = 60


def crowd(patches):
    document = widen(json.loads((HERE / "crowd-mixed.json").read_bytes()), patches)
    script = build_script(load_scenario(document), GameFiles(WideWorld(), "the wide world"))
    for _ in range(TICKS):
        script.step()
    return script.world.in_order


def test_reading_ahead_changes_no_result_and_no_reference_count():
    few, many = crowd(1), crowd(3)
    assert sum(not body.is_resting for body in few) < LEAST_MOVERS
    assert sum(not body.is_resting for body in many) > LEAST_MOVERS
    poses = [(body.cell, body.origin, body.rotation) for body in many]
    assert poses[: len(few)] == [(body.cell, body.origin, body.rotation) for body in few]

    steered = [body for body in many if body.is_steered]
    parts = [(b, b.home, b.home.ground, b.shadow, b.interpolation.waypoints) for b in steered]
    before = [[sys.getrefcount(part) for part in each] for each in parts]
    for index in range(len(many)):
        read_ahead(many, index)
    assert steered
    assert [[sys.getrefcount(part) for part in each] for each in parts] == before
