"""The roadmaps that everything in a process shares, within a bound."""

from threading import RLock

from acmotion.core.content.setup import Setup
from acmotion.core.content.source import Content
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.roadmap import Roadmap
from acmotion.errors import MoveRefusedError
from acmotion.support.values import hex_id

MOST_BYTES = 64 * 2**20
MOST_ROADMAPS = 16

# A roadmap has one probe, and reading a record in the middle of a sweep lets another thread run.
LOCK = RLock()
_roadmaps: dict[tuple[Content, int, float], Roadmap] = {}  # The least recently used is first.


def roadmap_for(content: Content, setup: Setup, scale: float) -> Roadmap:
    """A roadmap that is dropped here lives on until the searches that are using it end."""
    if not setup.spheres or setup.spheres[0].radius <= 0.0:
        raise MoveRefusedError(f"setup {hex_id(setup.id)} has no collision spheres, so cannot walk")
    key = (content, setup.id, scale)
    with LOCK:
        if key in _roadmaps:
            _roadmaps[key] = _roadmaps.pop(key)
        while len(_roadmaps) > MOST_ROADMAPS or bytes_held() > MOST_BYTES:
            del _roadmaps[next(iter(_roadmaps))]
        if key not in _roadmaps:
            _roadmaps[key] = Roadmap(content, Physique(setup, scale))
        return _roadmaps[key]


def bytes_held() -> int:
    return sum(roadmap.bytes_held() for roadmap in _roadmaps.values())


def forget_all() -> None:
    with LOCK:
        _roadmaps.clear()
