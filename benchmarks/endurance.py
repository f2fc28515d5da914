"""Many bots walk about on a very bad link, on a simulated clock. None may stall or go astray."""

import argparse
from dataclasses import dataclass
from random import Random

from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.task import MoveTask
from acmotion.live.sandbox.server import SandboxServer
from acmotion.live.simulated import SimulatedNetwork
from benchmarks.clients import somewhere

LOSS, DUPLICATION = 0.3, 0.1  # of the datagrams, each way
LATENCY_S, JITTER_S = 0.03, 0.15  # This much jitter reorders them.
CATCHING_UP_S = 30.0  # The link stays as bad while the last reports get through.


@dataclass(frozen=True)
class Outcome:
    walks: int
    in_world: int
    worst_gap_m: float  # between where a bot ends and where the server has it


def endure(count: int = 20, seconds: float = 600.0, seed: int = 0) -> Outcome:
    """A walk that fails, or a lost connection, raises its error."""
    random = Random(seed)
    network = SimulatedNetwork(SandboxServer(seed=seed, keys=Random(seed)))
    bots = [network.enter(f"bot{number}") for number in range(count)]
    link = network.server.conditions
    link.latency, link.jitter, link.loss, link.duplication = LATENCY_S, JITTER_S, LOSS, DUPLICATION
    end = network.now + seconds
    walks: list[MoveTask] = []
    while network.now < end or any(bot.agenda.move for bot in bots):
        for bot in bots:
            if network.now < end and bot.agenda.move is None:
                walks.append(bot.begin("walk", moves.move_to(somewhere(random), run=False)))
        network.step()
    network.run(CATCHING_UP_S)
    for walk in walks:
        walk.check()
    in_world = sum(bot.is_in_world() for bot in bots)
    return Outcome(len(walks), in_world, max(_gap(network, bot) for bot in bots))


def _gap(network: SimulatedNetwork, bot: ClientMachine) -> float:
    bot.check_open()
    assert bot.controller is not None
    character = network.server.sandbox_world.find_character(bot.player_id)
    return bot.controller.body.position().distance_to(character.replicated.position)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=600.0)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    outcome = endure(options.bots, options.seconds, options.seed)
    print(
        f"{outcome.in_world} of {options.bots} bots are in the world after {outcome.walks} walks; "
        f"the furthest is {outcome.worst_gap_m:.6f} m from where the server has it"
    )


if __name__ == "__main__":
    main()
