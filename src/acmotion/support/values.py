"""Ids, times and motion names as people type them."""

import re

from acmotion.core.content.commands import command_named, command_names
from acmotion.errors import InputError
from acmotion.support.text import did_you_mean

HEX_ID = re.compile(r"(?:0x)?([0-9a-f]{1,8})", re.IGNORECASE)
CLOCK_TIME = re.compile(r"(?:(?:(\d{1,6}):)?(\d{1,6}):)?(\d{1,12}\.?\d*|\.\d+)\s*s?", re.IGNORECASE)


def hex_id(value: int) -> str:
    return f"0x{value:08X}"


def parse_id(value: str | int) -> int:
    """Read a 32-bit id. Text is hexadecimal, with or without `0x`."""
    if isinstance(value, int) and 0 <= value <= 0xFFFFFFFF:
        return value
    match = HEX_ID.fullmatch(str(value).strip())
    if match is None:
        raise InputError(f"{value!r} is not an id; write up to 8 hex digits, like 0x02000001")
    return int(match[1], 16)


def parse_time(value: str | float) -> float:
    """Read seconds written as `277.1`, `4:37` or `1:04:37.5`."""
    match = CLOCK_TIME.fullmatch(f"{value:.9f}" if isinstance(value, float) else str(value).strip())
    written = [float(part) for part in match.groups() if part] if match else []
    if match is None or any(part >= 60 for part in written[1:]):
        raise InputError(f"{value!r} is not a time; write seconds (277.1) or minutes (4:37)")
    hours, minutes, seconds = (float(part or 0) for part in match.groups())
    return 3600 * hours + 60 * minutes + seconds


def clock_text(seconds: float, decimals: int = 1) -> str:
    """Write a time as `4:37.1`, which `parse_time` reads back."""
    steps = 10**decimals
    minutes, rest = divmod(round(seconds * steps), 60 * steps)
    return f"{minutes}:{rest / steps:0{decimals + 3}.{decimals}f}"


def parse_motion(value: str | int) -> int:
    """Read a motion command or stance: its name in any letter case, or its id."""
    if isinstance(value, str):
        if command := command_named(value.strip()):
            return command
        if not re.fullmatch(r"(0x)?[0-9a-f]{8}", value.strip(), re.IGNORECASE):
            raise InputError(f"unknown motion {value!r}{did_you_mean(value, command_names())}")
    return parse_id(value)
