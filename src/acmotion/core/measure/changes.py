"""Telling which bodies look different from a tick ago, so that a page need only note those."""

from typing import Final, final

from librt.strings import BytesWriter, write_i32_le

from acmotion.core.body.body import Body
from acmotion.core.motion.state import Axis, MotionState
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import zero


@final
class LastSeen:
    """One body as it was last seen. Frames change too often to report, so it keeps them itself."""

    def __init__(self) -> None:
        self.cell = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.speed = 0.0
        self.frame = 0
        self.frames: Final = BytesWriter()  # pairs of i32: a tick, and the frame from then on
        self.motion: Final = MotionState()
        self.state = 0
        self.scale = 0.0
        self.on_walkable = False
        self.things: Final[list[object]] = []  # These are compared by identity.
        self.things_seen = 0
        self.things_differ = False

    def note_frame(self, body: Body, tick: int) -> bool:
        if body.sequence.frame == self.frame:
            return False
        self.frame = body.sequence.frame
        write_i32_le(self.frames, tick)
        write_i32_le(self.frames, self.frame)
        return True

    def has_moved(self, body: Body, speed: float) -> bool:
        is_same = self.cell == body.cell and self.origin == body.origin
        if is_same and self.rotation == body.rotation and self.speed == speed:
            return False
        self.cell = body.cell
        self.origin = body.origin
        self.rotation = body.rotation
        self.speed = speed
        return True

    def has_new_state(self, body: Body) -> bool:
        """Whether anything but its place and frame has changed."""
        interpreter = body.interpreter
        changed = self._has_new_things(body) or self.on_walkable != body.on_walkable
        changed = changed or self.state != body.state or self.scale != body.scale
        if interpreter is not None and not _same_motion(self.motion, interpreter.state):
            self.motion.copy_movement(interpreter.state)
            changed = True
        self.state = body.state
        self.scale = body.scale
        self.on_walkable = body.on_walkable
        return changed

    def _has_new_things(self, body: Body) -> bool:
        self.things_seen = 0
        self.things_differ = False
        self._see(body)
        self._see(body.placement)
        self._see(body.appearance)
        self._see(body.parent)
        self._see(body.sticky)
        self._see(body.move_to if body.is_moving_to() else None)
        for node in body.sequence.nodes:
            self._see(node)
        if body.interpreter is not None:
            for motion in body.interpreter.pending:
                self._see(motion)
        if body.interpolation is not None:
            for waypoint in body.interpolation.waypoints:
                self._see(waypoint)
        if self.things_seen < len(self.things):
            del self.things[self.things_seen :]
            return True
        return self.things_differ

    def _see(self, thing: object) -> None:
        if self.things_seen == len(self.things):
            self.things.append(thing)
            self.things_differ = True
        elif self.things[self.things_seen] is not thing:
            self.things[self.things_seen] = thing
            self.things_differ = True
        self.things_seen += 1


@final
class ChangeDetector:
    """`look` fills `vanished`, `moved` and `restated` with the keys of the bodies that changed."""

    def __init__(self) -> None:
        self.last_seen: Final[dict[int, LastSeen]] = {}
        self.present: set[int] = set()
        self.vanished: list[int] = []
        self.moved: list[int] = []
        self.restated: list[int] = []
        self.frame_changes = 0

    def look(self, bodies: dict[int, Body], speeds: dict[int, float], tick: int) -> None:
        """A body that `speeds` lacks is at rest."""
        self.vanished = [number for number in self.present if number not in bodies]
        for number in self.vanished:
            self.last_seen[number].cell = NOWHERE
        self.present = set(bodies)
        self.moved = []
        self.restated = []
        for number, body in bodies.items():
            seen = self.last_seen.get(number)
            if seen is None:
                seen = self.last_seen[number] = LastSeen()
            if seen.note_frame(body, tick):
                self.frame_changes += 1
            if seen.has_moved(body, speeds.get(number, 0.0)):
                self.moved.append(number)
            if seen.has_new_state(body):
                self.restated.append(number)

    def frames_of(self, number: int) -> bytes:
        return self.last_seen[number].frames.getvalue()


def _same_motion(a: MotionState, b: MotionState) -> bool:
    return (
        a.style == b.style
        and _same_axis(a.forward, b.forward)
        and _same_axis(a.sidestep, b.sidestep)
        and _same_axis(a.turn, b.turn)
    )


def _same_axis(a: Axis, b: Axis) -> bool:
    return a.command == b.command and a.speed == b.speed
