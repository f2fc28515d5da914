"""The controller against the retail client. tools/check_controller.py prints these figures."""

import pytest

from acmotion.capture.reader import CaptureReader
from tools import check_controller as check


def test_the_run_rate_from_the_stats_is_every_speed_that_the_server_echoed(captures):
    errors = check.run_rate_errors(list(CaptureReader(captures / "retail-academy.pcap")))
    assert errors == [0.0] * 674


@pytest.mark.parametrize(
    ("name", "reports", "matched"),
    [("retail-academy", 1197, 1182), ("retail-midsession", 1059, 1033)],
)
def test_inferred_key_edges_give_the_raw_states_that_retail_sent(captures, name, reports, matched):
    found = check.compare_reports(list(CaptureReader(captures / f"{name}.pcap")))
    assert found.reports == reports
    assert found.matched >= matched
    assert not {check.OTHER_STATE, check.NOT_SENT} & set(found.causes)
    assert found.causes[check.NO_EDGE] <= 3
