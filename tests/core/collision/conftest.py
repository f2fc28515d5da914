import pytest

from tests.kit.worlds import new_world


@pytest.fixture(params=[True, False], ids=["fast", "general"])
def world(request):
    return new_world(shortcuts=request.param)
