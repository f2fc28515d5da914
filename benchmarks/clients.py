"""Many moving clients, all in view of each other, in one process: CPU time for a 30 Hz frame.

The datagrams are real, checksums and all, but are handed over in memory on a simulated clock.
With --sockets they cross loopback in real time instead.
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random
from time import process_time

from acmotion.core.body.body import Body
from acmotion.core.body.last_move import LastMove
from acmotion.core.world.clock import PASS_INTERVAL_S, TICKS_PER_SECOND
from acmotion.live.api import Client, Sandbox, connect
from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.conventions import LOOPBACK
from acmotion.live.sandbox.places import PLACES
from acmotion.live.simulated import SimulatedNetwork
from acmotion.live.ticker import shared_ticker
from acmotion.values.position import Position

FIELD_M = 30.0  # each way from the start, so that no two are further apart than a client simulates
WARM_UP_S = 2.0


@dataclass(frozen=True)
class FrameCost:
    """CPU milliseconds a frame, of the 33.3 that there are."""

    clients_ms: float
    sandbox_ms: float
    worst_ms: float
    moving: float  # the share of all the clients' views of players that moved in a frame

    @property
    def total_ms(self) -> float:
        return self.clients_ms + self.sandbox_ms


def somewhere(random: Random) -> Position:
    east, north = (random.uniform(-FIELD_M, FIELD_M) for _ in range(2))
    return PLACES["start"].moved(east, north)


def measure_clients(count: int = 50, seconds: float = 10.0) -> FrameCost:
    """Each client runs from one random place to the next."""
    network, random = SimulatedNetwork(), Random(0)
    clients = [network.add(f"bot{number}") for number in range(count)]
    for client in clients:
        network.wait_for(client)
    costs = []
    warm_up, frames = (round(time * TICKS_PER_SECOND) for time in (WARM_UP_S, seconds))
    for _ in range(warm_up + frames):
        start = process_time()
        network.step_server()
        middle = process_time()
        for client in clients:
            if client.agenda.move is None:
                client.begin("move_to", moves.move_to(somewhere(random)))
        network.step_clients()
        costs.append((process_time() - middle, middle - start, _share_moving(clients)))
    client_s, sandbox_s, moving = (
        sum(each) / frames for each in zip(*costs[warm_up:], strict=True)
    )
    worst_s = max(mine + its for mine, its, _ in costs[warm_up:])
    return FrameCost(1e3 * client_s, 1e3 * sandbox_s, 1e3 * worst_s, moving)


def _last_move(body: Body) -> LastMove:
    """A body keeps one only once it has been asked to."""
    body.last_move = body.last_move or LastMove()
    return body.last_move


def _share_moving(clients: list[ClientMachine]) -> float:
    views = [
        _last_move(client.world.world.bodies[other.session.entry.player_id]).end_time == client.now
        for client in clients
        if client.world is not None
        for other in clients
    ]
    return sum(views) / len(views)


async def measure_sockets(count: int = 50, seconds: float = 10.0) -> tuple[float, float]:
    """Frames a second that were really run, and CPU milliseconds for each, sandbox included."""
    random = Random(0)

    async def roam(client: Client) -> None:
        while True:
            await client.player.move_to(somewhere(random))

    async with Sandbox(port=0) as sandbox, AsyncExitStack() as stack:
        logins = [
            connect(LOOPBACK, port=sandbox.port, account=f"bot{number}", password="benchmark")
            for number in range(count)
        ]
        clients = await asyncio.gather(*map(stack.enter_async_context, logins))
        tasks = [asyncio.create_task(roam(client)) for client in clients]
        await asyncio.sleep(WARM_UP_S)
        frames, began, cpu = 0, clients[0].time, process_time()
        while clients[0].time - began < seconds:
            await shared_ticker().next_frame()
            frames += 1
        result = frames / (clients[0].time - began), 1e3 * (process_time() - cpu) / frames
        for task in tasks:
            task.cancel()
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=10.0)
    parser.add_argument("--sockets", action="store_true")
    options = parser.parse_args()
    if options.sockets:
        rate, cpu_ms = asyncio.run(measure_sockets(options.clients, options.seconds))
        print(f"{options.clients} clients: {rate:.1f} frames a second, {cpu_ms:.1f} ms of CPU each")
        return
    cost = measure_clients(options.clients, options.seconds)
    print(
        f"{options.clients} clients, {cost.moving:.0%} of their views of each other moving\n"
        f"CPU a frame: {cost.total_ms:.1f} ms of {1e3 * PASS_INTERVAL_S:.1f} "
        f"(worst {cost.worst_ms:.1f}); "
        f"clients {cost.clients_ms:.1f} ms, sandbox {cost.sandbox_ms:.1f} ms"
    )


if __name__ == "__main__":
    main()
