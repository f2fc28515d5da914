"""Saying what a file is, when it is not what a command takes."""

import json
import re

from acmotion.core.traffic.pcap import is_capture

SNIFFED_BYTES = 4096

CAPTURE = "is a capture, which `replay`, `diagnose` and `view` take"
MESSAGES = "is the output of `decode`, which `replay`, `diagnose` and `view` take"
SCENARIO = "is a scenario, which `simulate` and `view` take"
ROUTE = "is a VTank route, which `route check` and `view` take"
SCENARIO_TRACE = "is a scenario's trace, which `compare` takes"
REPLAY_TRACE = (
    "is a replay's trace or its reports, for your own tools: `compare` takes traces of `simulate`"
)
SPLIT_ARCHIVE = "is part of a split archive, which acmotion does not join; unpack it first"
WINDOWS_TRACE = (
    "is a Windows trace; convert it with `pktmon etl2pcap`, or with etl2pcapng if netsh made it"
)

SPLIT_NAME = re.compile(r"\.((7z|zip)\.\d{3,}|z\d\d)$", re.IGNORECASE)
SPLIT_ZIP_MAGIC = b"PK\x07\x08"
OTHER_ARCHIVES = re.compile(rb"\xfd7zXZ|BZh\d|Rar!|\x28\xb5\x2f\xfd|.{257}ustar", re.DOTALL)
OTHER_CAPTURES = (b"GMBU", b"\x34\xcd\xb2\xa1", b"\xa1\xb2\xcd\x34", b"snoop\0")
MESSAGE_LINE = re.compile(r'"direction"\s*:\s*"(s2c|c2s)|\A\s*\{"packet":.*"type"')
KINDS_BY_WORD = {
    '"entities"': SCENARIO,
    "on_walkable": SCENARIO_TRACE,
    "world_x": REPLAY_TRACE,
    "utank2 nav": ROUTE,
}


def what_it_is(start: bytes) -> str | None:
    """The words to follow the name of a file that begins like this, if we know its kind."""
    if is_capture(start):
        return CAPTURE
    if start.startswith(SPLIT_ZIP_MAGIC):
        return SPLIT_ARCHIVE
    if OTHER_ARCHIVES.match(start):
        return "is an archive of a kind that acmotion does not read; unpack it first"
    if start.startswith(OTHER_CAPTURES):
        return "is a capture in another format; convert it with Wireshark's `editcap -F pcap`"
    text = start[:SNIFFED_BYTES].decode(json.detect_encoding(start), errors="replace").lower()
    kind = next((kind for word, kind in KINDS_BY_WORD.items() if word in text), None)
    return MESSAGES if kind is None and MESSAGE_LINE.search(text) else kind


def what_its_name_says(name: str) -> str | None:
    """The same, for the kinds that have no mark at their start."""
    if name.lower().endswith(".zip"):  # Only the first part of a split zip begins as a zip does.
        return "is not a zip, or is only the last part of a split one; unpack that first"
    if name.lower().endswith(".etl"):
        return WINDOWS_TRACE
    return SPLIT_ARCHIVE if SPLIT_NAME.search(name) else None
