import pytest

from tools import fuzz_wire


@pytest.mark.parametrize(
    ("target", "cases"), [("message", 3000), ("datagram", 300), ("capture", 600)]
)
def test_mutations_raise_only_our_own_errors(target, cases):
    for case in range(cases):
        fuzz_wire.run_case(target, 0, case)
