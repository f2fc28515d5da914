"""`acmotion serve` with a bug that ACE once had, to try docs/bug-hunt.md on.

ACE left a player's burden out of the run rate that it relayed, so others saw an overburdened player
run too fast. Here every player's rate is as wrong as that of one who carries far too much.

python -m tools.faulty_server [--port 9000]
"""

import argparse
from collections.abc import Callable
from unittest.mock import patch

from acmotion.cli import serve
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.live.conventions import DEFAULT_PORT
from acmotion.live.sandbox import character
from acmotion.live.sandbox.relay import relayed

TOO_FAST = 1.75  # ACE with this bug relayed 2.67 for a player who ran at 1.53.


def relayed_too_fast(
    report: MoveToState, run_rate: float, next_stamp: Callable[[], int]
) -> InterpretedMovement | None:
    return relayed(report, run_rate * TOO_FAST, next_stamp)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    with patch.object(character, "relayed", relayed_too_fast):
        serve.run(parser.parse_args().port)


if __name__ == "__main__":
    main()
