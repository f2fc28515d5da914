import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import acmotion  # noqa: F401  (decides between the compiled core and its source)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def captures():
    """The folder of real captures, which are other people's data and not in the repository."""
    folder = os.getenv("ACMOTION_CAPTURES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set ACMOTION_CAPTURES to the folder of real captures")
    return Path(folder)


@pytest.fixture(autouse=True)
def no_game_files(monkeypatch):
    monkeypatch.delenv("ACMOTION_DATS", raising=False)
