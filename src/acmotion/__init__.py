"""Asheron's Call's movement engine."""

from importlib import import_module
from typing import Any

from acmotion import build_mode

build_mode.prefer_source_when_stale()

__version__ = "0.1.0"

# Loaded on first use, so that `acmotion --help` does not wait for the engine.
_HOMES = {
    "AcmotionError": "errors",
    "InputError": "errors",
    "decode_message": "capture.api",
    "encode_message": "capture.api",
    "read_messages": "capture.api",
    "replay": "playback.api",
    "diagnose": "findings.api",
    "simulate": "scenario.api",
    "compare": "scenario.api",
    "World": "simulation.world",
    "Position": "simulation.position",
    "connect": "live.api",
    "Sandbox": "live.api",
    "map_replays": "batch.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'acmotion' has no attribute {name!r}")
    return getattr(import_module(f"acmotion.{_HOMES[name]}"), name)
