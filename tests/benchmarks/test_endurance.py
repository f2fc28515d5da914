from benchmarks.endurance import endure


def test_no_bot_stalls_or_goes_astray_on_a_very_bad_link():
    outcome = endure(count=4, seconds=180)
    assert (outcome.in_world, outcome.walks > 4 * 10) == (4, True)
    assert outcome.worst_gap_m < 0.1
