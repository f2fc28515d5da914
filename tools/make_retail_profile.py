"""Make the table behind `acmotion profile --against retail`, from the two retail captures.

python -m tools.make_retail_profile FOLDER
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from acmotion.analysis.analysis import profiled
from acmotion.gamedata.game_data import GameData
from acmotion.playback.options import CaptureOptions
from acmotion.profile.figures import RETAIL_TABLE

CAPTURES = ["retail-academy.pcap", "retail-midsession.pcap"]
NOTE = (
    "The retail figures are thin. They come from two captures of January 2017, each of one player "
    "who was mostly alone and indoors, among a few kinds of creature. Delay and loss are those of "
    "the two players' own links. Read each figure with its count of samples."
)


def table_text(folder: Path) -> str:
    profile, _ = profiled([folder / name for name in CAPTURES], CaptureOptions(GameData(None)))
    return json.dumps(replace(profile, captures=CAPTURES, note=NOTE).to_dict(), indent=1) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of the real captures")
    Path(str(RETAIL_TABLE)).write_text(table_text(parser.parse_args().folder), encoding="utf-8")


if __name__ == "__main__":
    main()
