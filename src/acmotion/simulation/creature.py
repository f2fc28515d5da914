"""One creature in a `World`: what it can be told to do, and what can be read from it."""

from collections.abc import Callable
from typing import NamedTuple

from acmotion.core.body import readout
from acmotion.core.body.body import Body
from acmotion.core.body.last_move import LastMove
from acmotion.core.content.commands import command_name
from acmotion.core.content.motion_flags import (
    CAN_CHARGE,
    CAN_RUN,
    DEFAULT_ARRIVAL_M,
    DEFAULT_FLAGS,
    USE_SPHERES,
)
from acmotion.core.motion import codes
from acmotion.core.motion.params import MoveToParams
from acmotion.core.motion.payload import NO_TARGET, MovePayload, TurnPayload
from acmotion.core.world import script
from acmotion.core.world.world import World
from acmotion.errors import AcmotionError
from acmotion.navigation.api import BESIDE_M
from acmotion.navigation.journey import Stop
from acmotion.navigation.planner import Place
from acmotion.simulation.trips import Trips
from acmotion.support.values import hex_id, parse_motion
from acmotion.values import checks
from acmotion.values.checks import check, within
from acmotion.values.objects import BodyView
from acmotion.values.position import Position, core_position, public_position

LEAST_DISTANCE_M = 0.3  # No creature is asked to stop nearer than this.
PACE_FLAGS = {
    None: DEFAULT_FLAGS,
    True: DEFAULT_FLAGS | CAN_CHARGE,
    False: DEFAULT_FLAGS & ~CAN_RUN,
}


class PartPose(NamedTuple):
    """One part of a creature, in the coordinates of the landblock that the creature is in."""

    model_id: int
    origin: tuple[float, float, float]
    rotation: tuple[float, float, float, float]  # a unit quaternion, w first


class Creature(BodyView):
    """Made by `World.spawn`. It takes orders at once, and moves when the world steps."""

    def __init__(self, world: World, body: Body, clock: Callable[[], float], trips: Trips) -> None:
        self._trips = trips
        self._world = world
        self._own_body = body
        self._clock = clock
        body.last_move = LastMove()

    def __repr__(self) -> str:
        return f"<Creature {hex_id(self.object_id)}, {self.motion}, at {self.position!r}>"

    @property
    def _body(self) -> Body:
        return self._own_body

    @property
    def position(self) -> Position:
        """Where the latest tick left it."""
        return public_position(self._body.position())

    @property
    def blended_position(self) -> Position:
        """For drawing between ticks: smooth, and up to one tick behind."""
        return public_position(readout.blended_position(self._body, self._clock()))

    @property
    def animation(self) -> int | None:
        node = self._body.sequence.current
        return None if node is None else node.animation_id

    @property
    def frame(self) -> float:
        return self._body.sequence.playhead

    def part_poses(self, *, blended: bool = False) -> list[PartPose]:
        """As the client poses them, or `blended` between ticks and frames for smooth drawing."""
        body = self._body
        frames = (
            readout.blended_part_frames(body, self._clock())
            if blended
            else readout.part_frames(body)
        )
        return [
            PartPose(part.model_id, frame.origin, frame.rotation)
            for part, frame in zip(body.setup.parts, frames, strict=True)
        ]

    def do_motion(self, motion: str | int, speed: float = 1.0) -> None:
        """Start a cycle (`WalkForward`), play an action (`Wave`) or take a stance."""
        command = parse_motion(motion)
        cue = script.DoMotion(command, within("speed", speed, checks.SPEED))
        self._play(cue, command_name(command))

    def stop_motion(self, motion: str | int) -> None:
        command = parse_motion(motion)
        self._play(script.StopMotion(command), f"stopping {command_name(command)}")

    def stop_completely(self) -> None:
        self._play(script.StopCompletely())

    def hold_run(self, on: bool = True) -> None:
        """Make `WalkForward` a run, at the creature's run rate."""
        self._play(script.HoldRun(bool(on)))

    def jump(self, extent: float = 1.0) -> None:
        """`extent` is how full the charge is, from 0 to 1."""
        self._play(script.Jump(within("extent", extent, checks.JUMP_EXTENT)), "a jump")

    def move_to(
        self,
        target: "Creature | Position | str",
        *,
        distance: float = DEFAULT_ARRIVAL_M,
        run: bool | None = None,
    ) -> None:
        """Head straight for a place or a creature, until within `distance` metres.

        The distance to a creature is the gap between the two bodies. By default it runs while
        more than 15 m away. A `move_done` event tells how it ended.
        """
        target_id, place = _target(target)
        params = MoveToParams(
            flags=PACE_FLAGS[run] if target_id else PACE_FLAGS[run] & ~USE_SPHERES,
            distance_to_object=within("distance", distance, checks.DISTANCE_M),
        )
        interpreter = self._body.need_interpreter()
        style, run_rate = interpreter.state.style, interpreter.run_rate()
        payload = MovePayload(style, target_id, core_position(place), params, run_rate)
        self._play(script.UpdateMotion(payload))

    def go_to(
        self,
        target: "Creature | Position | str",
        *,
        distance: float | None = None,
        run: bool = True,
        jumps: bool = True,
    ) -> None:
        """Follow a path to a place, map coordinates or a creature, or raise NoPathError at once.

        It stops within `distance` metres: 0.6 of a place, or 2 of a creature's centre, or else
        as near as its stride allows. One `move_done` event tells how it ended. Any other order
        cancels it.
        """
        self._check_present()
        goal = target._body if isinstance(target, Creature) else Place.given(target)
        usual = BESIDE_M if isinstance(target, Creature) else DEFAULT_ARRIVAL_M
        near = within("distance", usual if distance is None else distance, checks.DISTANCE_M)
        stop = Stop(goal, max(near, LEAST_DISTANCE_M), stops_short=near > DEFAULT_ARRIVAL_M)
        self._trips.begin(self._body, stop, bool(run), bool(jumps))

    def turn_to(self, target: "Creature | Position | str | float") -> None:
        """Face a creature, a place or a heading. A `move_done` event follows."""
        if isinstance(target, int | float):
            target_id, heading = NO_TARGET, within("heading", target, checks.HEADING) % 360.0
        else:
            target_id, place = _target(target)
            heading = self.position.heading_to(place)
        style = self._body.need_interpreter().state.style
        self._play(script.UpdateMotion(TurnPayload(style, target_id, heading, MoveToParams())))

    def remove(self) -> None:
        """Take it out of the world."""
        self._check_present()
        self._trips.end(self._body, codes.CANCELLED)
        self._world.remove(self._body)

    def _play(self, cue: script.Cue, what: str = "that") -> None:
        self._check_present()
        self._trips.end(self._body, codes.CANCELLED)
        check(cue.play(self._world, self._body), what)

    def _check_present(self) -> None:
        if self.object_id not in self._world.bodies:
            raise AcmotionError(f"creature {hex_id(self.object_id)} is no longer in the world")


def _target(target: Creature | Position | str) -> tuple[int, Position | str]:
    if isinstance(target, Creature):
        return target.object_id, target.position
    return NO_TARGET, target
