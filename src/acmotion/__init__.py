"""Asheron's Call's movement engine.

The names here, in `acmotion.errors` and in `acmotion.messages` are public. The rest is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from acmotion import build_mode, errors

build_mode.prefer_source_when_stale()

__version__ = "1.1.0"

# Each loads on first use, so that a command pays only for what it needs.
_NAMES_BY_MODULE = {
    "batch.api": ("Mapped", "map_replays"),
    "capture.api": ("decode_message", "encode_message", "read_messages"),
    "errors": ("AcmotionError", "InputError", "MoveError", "SessionError"),
    "findings.finding": ("Blame", "Evidence", "Finding", "FindingKind", "Severity"),
    "gamedata.find": ("close_game_files",),
    "live.api": (
        "Client",
        "ClientEvent",
        "ClientEventKind",
        "Key",
        "Player",
        "Sandbox",
        "WorldObject",
        "connect",
    ),
    "analysis.api": ("diagnose", "replay"),
    "analysis.cuts": ("cut",),
    "analysis.result": ("Replay", "ReplayTable"),
    "playback.summary": ("ReplayObject",),
    "navigation.api": ("find_path",),
    "routes.nodes": ("RouteKind", "RouteNode", "RouteNodeKind"),
    "routes.route": ("Route", "read_route"),
    "scenario.api": ("compare", "simulate"),
    "scenario.traces.comparison": ("Comparison",),
    "scenario.trace": ("ScenarioTrace",),
    "simulation.creature": ("Creature",),
    "values.events": ("Event", "EventKind"),
    "values.position": ("Position",),
    "simulation.engine": ("Engine",),
    "simulation.world": ("World",),
    "analysis.pages": ("save_page",),
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

if TYPE_CHECKING:
    from acmotion import messages
    from acmotion.analysis.api import diagnose, replay
    from acmotion.analysis.cuts import cut
    from acmotion.analysis.pages import save_page
    from acmotion.analysis.result import Replay, ReplayTable
    from acmotion.batch.api import Mapped, map_replays
    from acmotion.capture.api import decode_message, encode_message, read_messages
    from acmotion.errors import AcmotionError, InputError, MoveError, SessionError
    from acmotion.findings.finding import Blame, Evidence, Finding, FindingKind, Severity
    from acmotion.gamedata.find import close_game_files
    from acmotion.live.api import (
        Client,
        ClientEvent,
        ClientEventKind,
        Key,
        Player,
        Sandbox,
        WorldObject,
        connect,
    )
    from acmotion.navigation.api import find_path
    from acmotion.playback.summary import ReplayObject
    from acmotion.routes.nodes import RouteKind, RouteNode, RouteNodeKind
    from acmotion.routes.route import Route, read_route
    from acmotion.scenario.api import compare, simulate
    from acmotion.scenario.trace import ScenarioTrace
    from acmotion.scenario.traces.comparison import Comparison
    from acmotion.simulation.creature import Creature
    from acmotion.simulation.engine import Engine
    from acmotion.simulation.world import World
    from acmotion.values.events import Event, EventKind
    from acmotion.values.position import Position
else:

    def __getattr__(name: str) -> object:
        if name == "messages":
            return import_module("acmotion.messages")
        if name not in _MODULES:
            raise AttributeError(f"module 'acmotion' has no attribute {name!r}")
        return getattr(import_module(f"acmotion.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AcmotionError",
    "Blame",
    "Client",
    "ClientEvent",
    "ClientEventKind",
    "Comparison",
    "Creature",
    "Engine",
    "Event",
    "EventKind",
    "Evidence",
    "Finding",
    "FindingKind",
    "InputError",
    "Key",
    "Mapped",
    "MoveError",
    "Player",
    "Position",
    "Replay",
    "ReplayObject",
    "ReplayTable",
    "Route",
    "RouteKind",
    "RouteNode",
    "RouteNodeKind",
    "Sandbox",
    "ScenarioTrace",
    "SessionError",
    "Severity",
    "World",
    "WorldObject",
    "__version__",
    "close_game_files",
    "compare",
    "connect",
    "cut",
    "decode_message",
    "diagnose",
    "encode_message",
    "errors",
    "find_path",
    "map_replays",
    "messages",
    "read_messages",
    "read_route",
    "replay",
    "save_page",
    "simulate",
]
