"""A few seeds of tools/fuzz_wire.py. Any exception but a clear refusal fails the test."""

import pytest

from tools.fuzz_wire import run_case


@pytest.mark.parametrize(
    ("target", "cases"), [("message", 3000), ("datagram", 300), ("capture", 600), ("text", 3000)]
)
def test_mutated_input_is_accepted_or_refused(target, cases):
    outcomes = {outcome for case in range(cases) for outcome in run_case(target, 0, case)}
    assert outcomes == {"accepted", "refused"}
