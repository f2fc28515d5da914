"""The fast paths change no result."""

import math

import pytest

from tests.kit.random_walks import PLACES, SEEDS, TICKS, random_walk
from tests.kit.worlds import snapshot

TOLERANCE = 1e-9


def told(events):
    return [(event.kind, event.object_id, event.code) for event in events]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", PLACES)
def test_fast_and_general_paths_agree_on_random_input(place, seed):
    fast = random_walk(place, seed, shortcuts=True)
    general = random_walk(place, seed, shortcuts=False)
    travelled = 0.0
    for tick in range(TICKS):
        assert told(fast.step()) == told(general.step()), f"tick {tick}"
        for one, other in zip(fast.world.in_order, general.world.in_order, strict=True):
            facts, numbers = snapshot(one)
            expected_facts, expected_numbers = snapshot(other)
            assert facts == expected_facts, f"tick {tick}"
            assert math.dist(numbers, expected_numbers) <= TOLERANCE, f"tick {tick}, body {one.id}"
            travelled += math.hypot(*one.cached_velocity) * fast.dt
    assert travelled > 1.0
