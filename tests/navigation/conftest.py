import pytest

from benchmarks.worlds.dungeon import Dungeon
from benchmarks.worlds.maze import Maze
from benchmarks.worlds.yard import Yard


@pytest.fixture(scope="session")
def maze(tmp_path_factory):
    return Maze(tmp_path_factory.mktemp("maze"), side=12)


@pytest.fixture(scope="session")
def dungeon(tmp_path_factory):
    return Dungeon(tmp_path_factory.mktemp("dungeon"), heading=33.0)


@pytest.fixture(scope="session")
def yard(tmp_path_factory):
    return Yard(tmp_path_factory.mktemp("yard"))
