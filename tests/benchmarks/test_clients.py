from benchmarks.clients import measure_clients


def test_the_benchmarks_clients_see_each_other_move():
    cost = measure_clients(count=5, seconds=3)
    assert cost.moving > 0.8
