"""Make a capture many times as long as a given one, to see how a replay's cost grows."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from acmotion.capture.reader import CaptureReader
from acmotion.capture.writer import build_capture
from acmotion.core.messages.message import Message
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.traffic.traffic import Record, concerns_motion

PAUSE_S = 1.0
INSTANCE_FIELDS = ("instance_seq", "parent_instance_seq")
INSTANCE_STEP = 100  # more than an id is reused in one lap


def lengthen(capture: Path, times: int, folder: Path) -> Path:
    """Write the capture's messages so many times over into `folder`, and return the new file.

    Each lap has later times, new fragment ids and newer instance stamps, so none of it is dropped.
    """
    out = folder / f"{capture.stem}-x{times}.pcap"
    out.write_bytes(build_capture(_laps(capture, times)))
    return out


def _laps(capture: Path, times: int) -> Iterator[tuple[float, str, Message]]:
    reader = CaptureReader(capture)
    start = 0.0
    for lap in range(times):
        for record in reader:
            renew(record, lap)
            yield start + record.time, record.direction, record.message
        start += reader.duration + PAUSE_S


def renew(record: Record, lap: int) -> None:
    message = record.message
    if concerns_motion(message):
        stamped = message.physics if isinstance(message, ObjectDescription) else message
        for field in INSTANCE_FIELDS:
            if hasattr(stamped, field):
                setattr(stamped, field, (getattr(stamped, field) + lap * INSTANCE_STEP) & 0xFFFF)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path)
    parser.add_argument("times", type=int)
    parser.add_argument("folder", type=Path, help="where to write it")
    arguments = parser.parse_args()
    print(lengthen(arguments.capture, arguments.times, arguments.folder))


if __name__ == "__main__":
    main()
