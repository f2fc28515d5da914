"""One bot tours the sandbox, and another follows. Start `acmotion serve`, then: python tour.py"""

import argparse
import asyncio
import os
from contextlib import suppress

import acmotion

BEFORE_THE_DOOR = "0xA9B40040 [170 170 100]"
BEYOND_THE_DOOR = "0xA9B40040 [170 182 100]"
TOP_OF_THE_STAIRS = "0x01F00104 [20 -32 3]"


def named(player: acmotion.Player, name: str) -> acmotion.WorldObject:
    return next(each for each in player.nearby() if each.name == name)


async def lead(player: acmotion.Player) -> None:
    await player.go_to(BEFORE_THE_DOOR)
    door = named(player, "Door")
    await player.go_to(BEYOND_THE_DOOR)
    print(f"the door is {'open' if door.is_open else 'shut'}, and the guide at {player.position}")
    portal = named(player, "Dungeon Portal")
    await player.go_to(portal)
    await player.use(portal)
    await player.go_to(TOP_OF_THE_STAIRS)
    print(f"the guide has climbed the stairs, and is at {player.position}")
    await player.recall("/ls")
    print(f"the guide has recalled, and is at {player.position}")


async def follow(client: acmotion.Client, leader: str) -> None:
    player, events = client.player, client.events()
    while not any(each.name == leader for each in player.nearby()):
        await anext(events)
    with suppress(acmotion.MoveError):  # It ends when the leader takes the portal.
        await player.follow(leader)
    print(f"the tourist has lost the guide, and is at {player.position}")


async def tour(host: str, port: int) -> None:
    password = os.getenv("ACMOTION_PASSWORD", "sandbox")
    async with (
        acmotion.connect(host, port=port, account="guide", password=password) as guide,
        acmotion.connect(host, port=port, account="tourist", password=password) as tourist,
    ):
        await asyncio.gather(lead(guide.player), follow(tourist, guide.player.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(tour(**vars(parser.parse_args())))
        except acmotion.AcmotionError as error:
            parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
