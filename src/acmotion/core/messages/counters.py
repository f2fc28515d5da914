"""Comparing the protocol's 16-bit counters, which wrap around."""


def is_newer(stamp: int, than: int) -> bool:
    return stamp > than if abs(stamp - than) <= 0x7FFF else stamp < than


def stamp_before(stamp: int) -> int:
    return (stamp - 1) & 0xFFFF
