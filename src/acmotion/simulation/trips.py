"""The paths that a world's creatures are on."""

from acmotion.core.body.body import Body
from acmotion.core.motion import codes, events
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.navigation.leaps import stance_of
from acmotion.errors import MoveError, TargetLostError
from acmotion.navigation.creature_legs import CreatureLegs
from acmotion.navigation.journey import Journey, Stop
from acmotion.navigation.legs import Frames
from acmotion.navigation.planner import Place, Planner, at_once


class Trips:
    """Each ends in one MOVE_DONE event."""

    def __init__(self, frame_s: float) -> None:
        self._frame_s = frame_s
        self._under_way: dict[Body, tuple[Frames, CreatureLegs, bool]] = {}

    def begin(self, body: Body, stop: Stop, runs: bool, jumps: bool) -> None:
        """If there is no path, it raises and leaves the body doing what it was."""
        planner = Planner.for_body(body.context.content, body, jumps)
        is_grounded = body.is_grounded()
        start = stance_of(body) if is_grounded else planner.stance_at(Place.of(body.position()))
        path = at_once(planner.plan(start, stop.place(body.cell), stop.near))
        self.end(body, codes.CANCELLED)
        interpreter = body.need_interpreter()
        body.unstick()
        interpreter.stop_completely()
        legs = CreatureLegs(body, self._frame_s)
        frames = Journey(planner, legs, runs).through([stop], path if is_grounded else None)
        self._under_way[body] = frames, legs, interpreter.raw.hold_key == RUN_KEY

    def advance(self) -> None:
        """Steer each creature for the coming tick."""
        for body, (frames, _, _) in list(self._under_way.items()):
            try:
                next(frames)
            except StopIteration:
                self.end(body, codes.SUCCESS)
            except TargetLostError:
                self.end(body, codes.TARGET_LOST)
            except MoveError:
                self.end(body, codes.BLOCKED)

    def end(self, body: Body, code: int) -> None:
        if body in self._under_way:
            _, legs, held_run = self._under_way.pop(body)
            legs.halt()
            body.need_interpreter().set_hold_run(held_run)
            body.emit(events.MOVE_DONE, code)
