"""What the interpreter and MoveTo need of the body that they move."""

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from acmotion.core.collision.mover import Mover
from acmotion.core.content.flags import STATIC
from acmotion.core.content.setup import Setup
from acmotion.core.motion.context import WorldContext
from acmotion.core.motion.events import Event
from acmotion.core.motion.target_report import TargetReport
from acmotion.core.space.rotation import Quat, heading_of, is_tilted, with_heading
from acmotion.core.space.vector import Vec, shortened, zero

MAX_SPEED_MPS: Final = 50.0


class Actor(Mover):
    def __init__(self, id: int, setup: Setup, traits: int, context: WorldContext) -> None:
        super().__init__(id, setup, traits)
        self.active = False
        self.is_resting = False  # until it is stirred, a quantum need only move its playhead
        self.last_move_autonomous = False
        # These two flags let a quantum skip a manager that has nothing to do.
        self.has_new_requests = False  # its table manager may have requests to complete
        self.is_steered = False  # its interpolation may have waypoints or failures
        self.is_silent = False  # while this is set, it raises no events
        self.stirs: i64 = 0  # while this count stands, a reader has nothing new to see
        self.update_time = context.now  # the time up to which it has been simulated
        self.cached_velocity = zero()  # what it really moved in its last quantum, per second
        self.context: Final = context

    @abstractmethod
    def cancel_move_to(self, code: int) -> None: ...

    @abstractmethod
    def stick_to(self, target_id: int, target_radius: float) -> None: ...

    @abstractmethod
    def unstick(self) -> None: ...

    @abstractmethod
    def hear(self, report: TargetReport) -> None:
        """Take a report from the object being watched."""

    @abstractmethod
    def set_on_walkable(self, on_walkable: bool) -> None:
        """A change tells the interpreter, at once, that the body has hit or left the ground."""

    @abstractmethod
    def is_fully_constrained(self) -> bool: ...

    def stir(self) -> None:
        """Call on any change that could make it move, or alter what it is doing."""
        self.is_resting = False
        self.stirs += 1

    def activate(self) -> None:
        self.stir()
        if not self.active and not self.state & STATIC:
            self.active = True
            self.update_time = self.context.now

    def set_velocity(self, velocity: Vec) -> None:
        self.velocity = shortened(velocity, MAX_SPEED_MPS)
        self.activate()

    def turn_to(self, rotation: Quat) -> None:
        self.stir()
        was_tilted = is_tilted(self.rotation)
        self.rotation = rotation
        if not was_tilted and is_tilted(rotation):
            self.shape_changed()

    def shape_changed(self) -> None:
        self.stir()
        if self.shadow is not None:
            self.shadow.measure_owner()

    def heading(self) -> float:
        return heading_of(self.rotation)

    def set_heading(self, heading: float) -> None:
        self.turn_to(with_heading(self.rotation, heading))

    def radius(self) -> float:
        return self.setup.radius * self.scale

    def height(self) -> float:
        return self.setup.height * self.scale

    def emit(self, kind: int, code: int = 0, distance: float = 0.0) -> None:
        if not self.is_silent:
            self.context.events.append(Event(kind, self.id, self.context.now, code, distance))
