"""How much an archive may make us unpack."""

from acmotion.capture.errors import CaptureError

CHUNK_BYTES = 1 << 14  # A chunk holds so few messages that the garbage collector stays idle.
MAX_NESTING = 4
MAX_MEMBERS = 100_000
MAX_UNPACKED_BYTES = 8 << 30
MAX_EXPANSION = 100  # Real captures shrink about fivefold.
FREE_EXPANSION_BYTES = 64 << 20  # Up to this size, any expansion is allowed.


def check_nesting(name: str, depth: int) -> None:
    if depth > MAX_NESTING:
        raise CaptureError(f"{name}: archives are nested past the limit of {MAX_NESTING}")


def check_members(name: str, members: int) -> None:
    if members > MAX_MEMBERS:
        raise CaptureError(f"{name}: has more members than the limit of {MAX_MEMBERS:,}")


def check_size(name: str, packed: int, unpacked: int, largest: int) -> None:
    """The sizes are in bytes. `largest` is the most that will be read as one file."""
    expansion = max(MAX_EXPANSION * packed, FREE_EXPANSION_BYTES)
    for size, limit in (unpacked, expansion), (largest, MAX_UNPACKED_BYTES):
        if size > limit:
            raise CaptureError(
                f"{name}: unpacks to more than the limit of {limit >> 20} MiB for a file of its "
                "size; if it really holds captures, unpack it first"
            )
