"""The detectors on random visits to the sandbox. `score.py` measures the same on more seeds."""

import pytest

from tests.findings.generated.score import HEALTHY_VISIT_S, false_warnings, missed_bugs

pytestmark = pytest.mark.filterwarnings("ignore:the capture")
SEEDS = 200
HEALTHY_HOURS = 2


def test_nearly_every_planted_bug_is_found():
    for missed in missed_bugs(range(SEEDS)).values():
        assert len(missed) <= 0.05 * SEEDS, missed


def test_healthy_play_gets_under_one_warning_an_hour():
    for raised in false_warnings(range(HEALTHY_HOURS * 3600 // HEALTHY_VISIT_S)).values():
        assert len(raised) < HEALTHY_HOURS, raised
