"""A scenario as the engine runs it: bodies, and cues that are played on numbered ticks."""

from abc import ABC, abstractmethod
from typing import Final, final

from acmotion.core.body import requests
from acmotion.core.body.body import Body
from acmotion.core.content.motion_flags import AUTONOMOUS, DEFAULT_FLAGS
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.motion.jumping import charge_jump, jump
from acmotion.core.motion.params import MotionParams
from acmotion.core.motion.payload import Payload
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec
from acmotion.core.world import server_updates
from acmotion.core.world.world import World


class Cue(ABC):
    """Something done to one body. `op` is its name in a scenario."""

    def __init__(self, op: str) -> None:
        self.op: Final = op

    @abstractmethod
    def play(self, world: World, body: Body) -> int:
        """Return 0, or the code that a local input was refused with."""


@final
class DoMotion(Cue):
    def __init__(self, command: int, speed: float = 1.0) -> None:
        super().__init__("do_motion")
        self.command: Final = command
        self.params: Final = MotionParams(DEFAULT_FLAGS | AUTONOMOUS, speed)

    def play(self, world: World, body: Body) -> int:
        return requests.do_motion(body, self.command, self.params)


@final
class StopMotion(Cue):
    def __init__(self, command: int) -> None:
        super().__init__("stop_motion")
        self.command: Final = command

    def play(self, world: World, body: Body) -> int:
        return requests.stop_motion(body, self.command, MotionParams())


@final
class StopCompletely(Cue):
    def __init__(self) -> None:
        super().__init__("stop_completely")

    def play(self, world: World, body: Body) -> int:
        body.need_interpreter().stop_completely()
        return 0


@final
class HoldRun(Cue):
    def __init__(self, on: bool) -> None:
        super().__init__("hold_run")
        self.on: Final = on

    def play(self, world: World, body: Body) -> int:
        body.need_interpreter().set_hold_run(self.on)
        return 0


@final
class ChargeJump(Cue):
    def __init__(self) -> None:
        super().__init__("charge_jump")

    def play(self, world: World, body: Body) -> int:
        return charge_jump(body.need_interpreter())


@final
class Jump(Cue):
    def __init__(self, extent: float) -> None:
        super().__init__("jump")
        self.extent: Final = extent

    def play(self, world: World, body: Body) -> int:
        interpreter = body.need_interpreter()
        interpreter.standing_long_jump = False
        return jump(interpreter, self.extent)


@final
class UpdateMotion(Cue):
    def __init__(self, payload: Payload) -> None:
        super().__init__("update_motion")
        self.payload: Final = payload

    def play(self, world: World, body: Body) -> int:
        requests.apply_payload(body, self.payload)
        return 0


@final
class UpdatePosition(Cue):
    def __init__(
        self, position: Position, contact: bool = True, teleport: bool = False, force: bool = False
    ) -> None:
        super().__init__("update_position")
        self.position: Final = position
        self.contact: Final = contact
        self.teleport: Final = teleport
        self.force: Final = force

    def play(self, world: World, body: Body) -> int:
        if self.force and body.is_local():
            server_updates.force_position(body, self.position)
        else:
            server_updates.update_position(body, self.position, self.contact, self.teleport)
        return 0


@final
class VectorUpdate(Cue):
    def __init__(self, velocity: Vec, omega: Vec) -> None:
        super().__init__("vector_update")
        self.velocity: Final = velocity
        self.omega: Final = omega

    def play(self, world: World, body: Body) -> int:
        server_updates.update_vector(body, self.velocity, self.omega)
        return 0


@final
class Remove(Cue):
    def __init__(self) -> None:
        super().__init__("remove")

    def play(self, world: World, body: Body) -> int:
        if not body.is_local():
            world.remove(body)
        return 0


@final
class Line:
    """A cue, with its tick and the id of the body that it is for."""

    def __init__(self, tick: int, object_id: int, cue: Cue) -> None:
        self.tick: Final = tick
        self.object_id: Final = object_id
        self.cue: Final = cue


@final
class Script:
    """`lines` are in tick order. A line for a body that has gone is skipped."""

    def __init__(self, world: World, lines: list[Line], dt: float) -> None:
        self.world: Final = world
        self.lines: Final = lines
        self.dt: Final = dt
        self.tick = 0
        self.next_line = 0

    def step(self) -> list[Event]:
        """Play this tick's cues, run one pass, and return what happened."""
        world = self.world
        while self.next_line < len(self.lines) and self.lines[self.next_line].tick <= self.tick:
            self._play(self.lines[self.next_line])
            self.next_line += 1
        self.tick += 1
        world.set_time(self.tick * self.dt)
        world.run_pass()
        return world.take_events()

    def _play(self, line: Line) -> None:
        world = self.world
        body = world.bodies.get(line.object_id)
        error = 0 if body is None else line.cue.play(world, body)
        if error:
            refusal = Event(events.REFUSED, line.object_id, world.now, error, 0.0, line.cue.op)
            world.context.events.append(refusal)
