"""Things that happened to an object, for whoever drives the world."""

from typing import Final, final

from mypy_extensions import mypyc_attr

HOOK: Final = 0  # code: the hook's kind
MOTION_DONE: Final = 1  # code: the command
MOTION_FLUSHED: Final = 2  # code: the command, which was cut short
MOVE_DONE: Final = 3  # code: why a MoveTo or TurnTo ended
REFUSED: Final = 4  # code: the error; subject: what was asked for
UNPLAYABLE: Final = 5  # code: a command that the motion table lacks
LANDED: Final = 6
LEFT_GROUND: Final = 7
BLIPPED: Final = 8  # interpolation gave up and placed the body
SNAPPED: Final = 9  # a position update placed a body that was too far away to interpolate
FORCED: Final = 10  # the server put the local player somewhere else
TELEPORTED: Final = 11
APPEARED: Final = 12
DISAPPEARED: Final = 13


@final
@mypyc_attr(acyclic=True)
class Event:
    """`distance` is how far a blip, snap, forced position or teleport moved the body, in metres."""

    def __init__(
        self,
        kind: int,
        object_id: int,
        time: float,
        code: int = 0,
        distance: float = 0.0,
        subject: str = "",
    ) -> None:
        self.kind: Final = kind
        self.object_id: Final = object_id
        self.time: Final = time
        self.code: Final = code
        self.distance: Final = distance
        self.subject: Final = subject
