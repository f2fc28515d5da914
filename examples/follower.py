"""Follow the nearest player. Start `acmotion serve` and patrol.py, then: python follower.py"""

import argparse
import asyncio
import os
from contextlib import suppress

import acmotion
from acmotion.errors import TargetLostError


async def follow(host: str, port: int, account: str, seconds: float | None) -> None:
    password = os.getenv("ACMOTION_PASSWORD", "sandbox")
    async with acmotion.connect(host, port=port, account=account, password=password) as client:
        player = client.player
        events = client.events()
        while not (others := [each for each in player.nearby() if each.is_player]):
            await anext(events)  # someone may have appeared
        leader = others[0]
        print(f"following {leader.name!r}", flush=True)
        try:
            await player.follow(leader, distance=2, seconds=seconds)
        except TargetLostError:
            print(f"{leader.name!r} has left")
        print(f"{player.name} stops at {player.position}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--account", default="shadow")
    parser.add_argument("--seconds", type=float, help="by default, until the leader leaves")
    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(follow(**vars(parser.parse_args())))
        except acmotion.AcmotionError as error:
            parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
