"""How long a bot takes over random paths, on a sandbox with a simulated clock.

Each time is given as a share of an allowance: 1.25 times the length over the run speed, plus 2 s.
It runs from the order to a standstill, with the bot facing any way, and planning takes no time.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from acmotion import Position, Route, find_path
from acmotion.core.messages.stats import RUN_SKILL, TRAINED, Skill
from acmotion.errors import NoPathError
from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.live.client import travelling
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.steering import ARRIVAL_M
from acmotion.live.sandbox import accounts
from acmotion.live.sandbox.server import SandboxServer
from acmotion.live.simulated import PASSWORD, SimulatedNetwork
from acmotion.values.position import core_position
from benchmarks.worlds import proving_ground
from benchmarks.worlds.dungeon import Dungeon
from benchmarks.worlds.islands import Islands
from benchmarks.worlds.maze import Maze
from benchmarks.worlds.warren import Warren
from benchmarks.worlds.yard import Yard

Places = Callable[[Random], Position | str]

RUN_SKILLS = (100, 250, 500, 790)  # the first is the sandbox's own
QUICKNESS = 80
TRIPS = 50


class Bot:
    """Alone on a sandbox whose world is `dats`."""

    def __init__(self, dats: Path | None, run_skill: int) -> None:
        data = dats_or_proving_ground(dats)
        skill = Skill(run_skill - QUICKNESS, TRAINED)
        with (
            patch("acmotion.live.sandbox.world.proving_ground", lambda: data),
            patch.dict(accounts.USUAL_SKILLS, {RUN_SKILL: skill}),
        ):
            server = SandboxServer(keys=Random(0), inhabitants=(), fixtures=())
            self.network = SimulatedNetwork(server)
            self.client = ClientMachine("bot", PASSWORD, game_data_for=lambda name: data)
            self.network.wait_for(self.network.attach(self.client))
        assert self.client.controller is not None and self.client.world is not None
        self.dats, self.body = dats, self.client.controller.body
        self.abilities = self.client.world.inbound.abilities

    def path(self, start: Position | str, goal: Position | str) -> Route:
        rate, skill = self.abilities.run_rate, int(self.abilities.jump_skill)
        return find_path(start, goal, self.dats, run_rate=rate, jump_skill=skill)

    def share(self, start: Position | str, goal: Position | str, heading: float) -> float:
        network, rate, route = self.network, self.abilities.run_rate, self.path(start, goal)
        first, last = route.nodes[0].position, route.nodes[-1].position
        assert first is not None and last is not None
        network.server.teleport(self.body.id, Position(first.cell, first.origin, heading=heading))
        network.run(0.8)
        began = network.now
        with patch("acmotion.live.client.planning_time.perf_counter", float):
            network.finish(self.client, travelling.go_to(self.client, goal), 600)
        assert self.body.position().level_distance_to(core_position(last)) <= 4 * ARRIVAL_M
        return (network.now - began) / (1.25 * route.length_m / (4 * rate) + 2)

    def shares(self, place: Places, count: int) -> list[float]:
        """Pairs that have no path are left out."""
        random, shares = Random(14), []
        for _ in range(count):
            start, goal, heading = place(random), place(random), random.uniform(0, 360)
            try:
                self.path(start, goal)
            except NoPathError:
                continue
            shares.append(self.share(start, goal, heading))
        return shares


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        maze, dungeon = Maze(Path(scratch, "maze"), side=12), Dungeon(Path(scratch, "dungeon"))
        warren, yard = Warren(Path(scratch, "warren")), Yard(Path(scratch, "yard"))
        islands = Islands(Path(scratch, "islands"))
        worlds: list[tuple[str, Path | None, Places]] = [
            ("The proving ground", None, proving_ground.outdoors),
            ("Its dungeon", None, proving_ground.indoors),
            ("A maze of 4 m squares", maze.dats, maze.random_place),
            ("The dungeon of 2,000 rooms", dungeon.dats, dungeon.random_place),
            ("A warren of 3 m cells, with gaps", warren.dats, warren.random_place),
            ("Rubble", yard.dats, yard.random_place),
            ("Platforms in the air, a jump every 6 m", islands.dats, islands.random_place),
        ]
        rates = (f"Run rate {Bot(None, skill).abilities.run_rate:.1f}" for skill in RUN_SKILLS)
        print(f"| Median, worst (and how many were over 1) | {' | '.join(rates)} |")
        for name, dats, place in worlds:
            runs = [Bot(dats, skill).shares(place, TRIPS) for skill in RUN_SKILLS]
            cells = [f"{median(r):.2f}, {max(r):.2f} ({sum(n > 1 for n in r)})" for r in runs]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
