"""Write the bundled demo capture: a scripted visit to the sandbox, on a simulated clock.

Scout runs with Ranger from the crates to the house, jumps, is rubber-banded, and is chased and hit
by a brawler. Then both go to the dungeon and climb its stairs.
"""

import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from random import Random

from acmotion.capture.writer import PcapWriter
from acmotion.core.content.commands import WALK_FORWARD
from acmotion.core.player.controller import Controller
from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.task import Frames, Steps
from acmotion.live.conventions import Address
from acmotion.live.sandbox.server import LINGER_S, SandboxServer
from acmotion.live.simulated import SimulatedNetwork
from acmotion.support.files import replacing
from acmotion.values.position import Position, public_position

DEMO = Path(__file__).parent.parent / "src" / "acmotion" / "data" / "demo.pcap"
START_TIME = 1_767_268_800.0  # noon on 1 January 2026, UTC
RUBBER_BAND_M = 4.0


def yard(x: float, y: float, heading: float = 0.0) -> Position:
    """A place in the landblock of the house."""
    return Position(0xA9B30001, (0.0, 0.0, 100.005), heading).moved(x, y)


def dungeon(x: float, y: float) -> Position:
    return Position(0x01F00100, (x, y, 0.005))


def in_turn(*script: Steps) -> Steps:
    def steps(controller: Controller) -> Frames:
        for each in script:
            yield from each(controller)

    return steps


def pause(seconds: float) -> Steps:
    def steps(controller: Controller) -> Frames:
        end = controller.body.context.now + seconds
        while controller.body.context.now < end:
            yield

    return steps


def at_once(act: Callable[[Controller], object]) -> Steps:
    def steps(controller: Controller) -> Frames:
        act(controller)
        yield

    return steps


def outdoors(network: SimulatedNetwork, scout: ClientMachine, ranger: ClientMachine) -> None:
    def pull_back(controller: Controller) -> None:
        here = public_position(controller.body.position())
        network.server.force_position("scout", here.moved(east=-RUBBER_BAND_M))

    set_off = at_once(lambda controller: controller.press(WALK_FORWARD))
    ranger.begin(
        "visit",
        in_turn(
            pause(1),
            moves.emote("Wave"),
            *(moves.move_to(yard(x, y)) for x, y in ((104, 90), (135, 100), (143, 132))),
            moves.move_to(yard(134, 132), run=False),  # into the house, and out again
            moves.move_to(yard(141, 132), run=False),
            moves.move_to(yard(141, 141)),
            moves.move_to(yard(125, 141)),
        ),
    )
    network.finish(
        scout,
        in_turn(
            pause(0.5),
            moves.move_to(yard(84, 88)),  # between the crates
            moves.move_to(yard(93, 84)),
            moves.turn_to(yard(108, 84)),
            *(set_off, pause(0.75), moves.jump(0.7)),  # over the plinth
            *(pause(1.2), at_once(pull_back), pause(1.5)),
            moves.move_to(yard(146, 128)),
            moves.move_to(yard(143, 143)),
            moves.move_to(yard(114, 150)),
            moves.turn_to(290),
            pause(6),  # Walking off in the middle of the brawler's swing would make it snap back.
        ),
    )


def underground(network: SimulatedNetwork, scout: ClientMachine, ranger: ClientMachine) -> None:
    network.server.teleport("scout", dungeon(20, -60))
    network.server.teleport("ranger", dungeon(20, -57))
    network.run(1)
    climb = [moves.move_to(dungeon(20, -32)), moves.move_to(dungeon(27, -32)), moves.turn_to(270)]
    ranger.begin("climb", in_turn(*climb, pause(3), moves.emote("Cheer")))
    network.finish(
        scout,
        in_turn(
            pause(0.7),
            moves.move_to(dungeon(20, -45)),
            moves.move_to(dungeon(20, -32), run=False),
            moves.turn_to(90),
            moves.emote("Wave"),
            pause(2),
        ),
    )


def make_demo() -> bytes:
    file = BytesIO()
    writer = PcapWriter(file)
    network = SimulatedNetwork(SandboxServer(fixtures=(), keys=Random(0)))

    def record(now: float, source: Address, destination: Address, payload: bytes) -> None:
        writer.write(START_TIME + now, source, destination, payload)

    # A character comes back where it logged off, so a first visit sets the scene.
    for account, place in (("scout", yard(84, 76)), ("ranger", yard(88, 91, 200))):
        client = network.enter(account)
        network.server.teleport(account, place)
        network.run(0.5)
        client.session.log_off(network.now)
        network.run(0.5)
    network.run(LINGER_S)
    ranger = network.enter("ranger")
    scout = network.enter("scout", tap=record)
    outdoors(network, scout, ranger)
    underground(network, scout, ranger)
    return file.getvalue()


if __name__ == "__main__":
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else DEMO
    with replacing(target) as scratch:
        scratch.write_bytes(make_demo())
    print(f"Wrote {target.stat().st_size:,} bytes to {target}")
