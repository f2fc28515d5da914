import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import acmotion  # noqa: F401  (decides between the compiled core and its source)

# Neither the tests nor the commands that they start may find the game on a contributor's machine.
os.environ["ACMOTION_DATS"] = "none"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def others_data(variable, what):
    """Other people's data is not in the repository, so a variable says where it is."""
    path = os.getenv(variable)
    if not path or not Path(path).exists():
        pytest.skip(f"set {variable} to {what}")
    return Path(path)


@pytest.fixture(scope="session")
def captures():
    return others_data("ACMOTION_CAPTURES", "the folder of real captures")


@pytest.fixture(scope="session")
def ace_sessions():
    return others_data("ACMOTION_ACE_SESSIONS", "the folder of recordings of an ACE server")


@pytest.fixture(scope="session")
def ace_wire():
    return others_data("ACMOTION_WIRE", "the folder of the whole actions.jsonl")


@pytest.fixture(scope="session")
def retail_steps():
    return others_data("ACMOTION_RETAIL_STEPS", "the folder that holds substeps.json")


@pytest.fixture(scope="session")
def real_routes():
    return others_data("ACMOTION_ROUTES", "the folder of published VTank routes")
