"""A few seeds of tools/fuzz_data.py. Any exception but a clear refusal fails the test."""

import pytest

from tools.fuzz_data import run_case


@pytest.mark.parametrize(("target", "cases"), [("dat", 25), ("scenario", 100), ("trace", 100)])
def test_mutated_input_runs_or_is_refused(target, cases):
    assert {run_case(target, seed) for seed in range(cases)} == {"ran", "refused"}
