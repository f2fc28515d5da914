"""Every scenario against its reference trace (docs/spec/conformance.md)."""

import pytest

import acmotion
from acmotion.scenario.traces.comparison_text import comparison_text
from tests.kit.scenarios import CONFORMANCE, reference_path


@pytest.mark.parametrize("path", CONFORMANCE, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_conformance(path):
    comparison = acmotion.compare(acmotion.simulate(path), reference_path(path))
    assert comparison.matches, comparison_text(comparison, "acmotion", "the reference")
