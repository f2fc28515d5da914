"""A body's frames and places, packed."""

import struct

from acmotion.core.measure.tick_logs import FrameLog, PlaceLog


def test_small_and_large_numbers_come_back_as_they_were():
    log = FrameLog()
    for tick, frame in [(0, 1), (254, 255), (509, 254), (900_000, 70_000), (900_001, 0)]:
        log.add(tick, frame)
    gaps, frames = (struct.unpack(f"<{log.count}I", column) for column in log.columns())
    assert (gaps, frames) == ((0, 254, 255, 899_491, 1), (1, 255, 254, 70_000, 0))


def test_a_cell_keeps_all_its_bits():
    log = PlaceLog()
    log.add(3, 0xA9B40025, (1.0, 2.0, 3.0), (1.0, 0.0, 0.0, 0.0), 0.5)
    log.add(5, 0x01F00100, (4.0, 5.0, 6.0), (0.0, 0.0, 0.0, 1.0), 0.0)
    gaps, cells, numbers = log.columns()
    assert struct.unpack("<4I", gaps + cells) == (3, 2, 0xA9B40025, 0x01F00100)
    assert struct.unpack("<16f", numbers)[:11] == (1, 2, 3, 1, 0, 0, 0, 0.5, 4, 5, 6)
