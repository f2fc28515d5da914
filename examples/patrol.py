"""Walk a square, over and over. Start `acmotion serve`, then: python examples/patrol.py"""

import argparse
import asyncio
import os
from contextlib import suppress
from itertools import count

import acmotion


async def patrol(host: str, port: int, account: str, side: float, laps: int | None) -> None:
    password = os.getenv("ACMOTION_PASSWORD", "sandbox")
    async with acmotion.connect(host, port=port, account=account, password=password) as client:
        player = client.player
        post = player.position
        corners = [post.moved(0, side), post.moved(side, side), post.moved(side, 0), post]
        for lap in count(1) if laps is None else range(1, laps + 1):
            for corner in corners:
                await player.move_to(corner)
                print(f"lap {lap}: {player.name} is at {player.position}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--account", default="guard")
    parser.add_argument("--side", type=float, default=12, help="in metres")
    parser.add_argument("--laps", type=int, help="by default, until Ctrl-C")
    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(patrol(**vars(parser.parse_args())))
        except acmotion.AcmotionError as error:
            parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
