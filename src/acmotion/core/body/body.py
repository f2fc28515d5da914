"""One object in the world. Players, creatures, doors and arrows are all this one class.

Its cell and origin change in `commit.py`, and nowhere else. The managers that few objects ever need
are made on first use. What most ticks read is made with the body, so that a pass walks through
memory in order. That needs a compiled body, with the fields of `Obstacle`, `Mover` and `Actor`, to
fit in 512 bytes: the most that Python allocates side by side.
"""

from math import inf
from typing import Final, final

from acmotion.core.animation.pose import part_frame
from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.body.growth import Growth
from acmotion.core.body.interpolation import Interpolation
from acmotion.core.body.last_move import LastMove
from acmotion.core.body.leash import Leash
from acmotion.core.body.sticky import STICK_LEAD_S, Sticky
from acmotion.core.content.animation import Keyframe
from acmotion.core.content.flags import GRAVITY, SLEDDING
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import RESTING_PLACEMENT, Holding, Setup
from acmotion.core.motion import codes, events
from acmotion.core.motion.actor import Actor
from acmotion.core.motion.context import WorldContext
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.jumping import hit_ground, leave_ground
from acmotion.core.motion.move_to import MoveTo
from acmotion.core.motion.rates import GRAVITY_MPS2
from acmotion.core.motion.target_report import PRESENT, TargetReport
from acmotion.core.motion.tracker import Tracker
from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import zero

DEFAULT_FRICTION: Final = 0.95
DEFAULT_ELASTICITY: Final = 0.05
DEFAULT_ANIMATION_FPS: Final = 30.0


@final
class Body(Actor):
    def __init__(
        self, id: int, setup: Setup, traits: int, context: WorldContext, others: "dict[int, Body]"
    ) -> None:
        super().__init__(id, setup, traits, context)
        self.wants_to_be_solid = False  # it was told to stop being ethereal while overlapped
        self.kept_when_lost = False  # otherwise it is removed after a while in no cell
        self.player_distance = inf  # metres from the local player, as of its last pass
        self.gravity = 0.0  # the acceleration in force, upwards, in m/s²
        self.omega = zero()  # rad/s about world axes; a grounded object turns by root motion
        self.sequence: Final = Sequence()
        self.interpreter: Interpreter | None = None
        self.move_to: MoveTo | None = None
        self.tracker: Tracker | None = None
        self.interpolation: Interpolation | None = None
        self.sticky: Sticky | None = None
        self.leash: Final = Leash()
        self.growth: Growth | None = None
        self.parent: Body | None = None
        self.children: list[Body] | None = None
        self.holding: Holding | None = None  # where its parent holds it
        self.placement: Keyframe | None = setup.placement(RESTING_PLACEMENT)
        self.appearance = b""  # how the server has dressed it, which only drawing reads
        self.friction = DEFAULT_FRICTION
        self.elasticity = DEFAULT_ELASTICITY
        self.lost_at = inf  # when it ended up in a cell that does not exist
        self.others: Final = others
        self.last_cell: CellId = NOWHERE  # where it was when it last left the world
        self.last_move: LastMove | None = None  # whoever draws it between quanta provides this

    def animate(self, table: MotionTable | None) -> None:
        """Give a new body its motion table, or else its setup's own animation."""
        content = self.context.content
        animation_id = self.setup.default_animation
        animation = content.animation(animation_id) if animation_id else None
        if animation is not None and animation.frames:
            self.sequence.append(Node(animation, 0, -1, DEFAULT_ANIMATION_FPS))
        if table is not None:
            self._start_interpreter(TablePlayer(table, content, self.sequence))

    def need_interpreter(self) -> Interpreter:
        return self._start_interpreter(None) if self.interpreter is None else self.interpreter

    def need_tracker(self) -> Tracker:
        if self.tracker is None:
            self.tracker = Tracker(self)
        return self.tracker

    def need_interpolation(self) -> Interpolation:
        if self.interpolation is None:
            self.interpolation = Interpolation(self)
        return self.interpolation

    def table_player(self) -> TablePlayer | None:
        return None if self.interpreter is None else self.interpreter.manager.player

    def is_local(self) -> bool:
        """Whether it is the player at this client. A world has at most one."""
        return self.context.player is self

    def is_moving_to(self) -> bool:
        return self.move_to is not None and self.move_to.active

    def part_frame(self, part: int) -> Frame:
        pose = part_frame(self.sequence, self.placement, part, self.scale)
        return Frame(self.origin, self.rotation).compose(pose)

    def cancel_move_to(self, code: int) -> None:
        if self.move_to is not None:
            self.move_to.end(code)

    def stick_to(self, target_id: int, target_radius: float) -> None:
        self.unstick()
        self.activate()
        target = self.others.get(target_id)
        self.sticky = Sticky(target_id, target, target_radius, self.context.now)
        watched = None if target is None else target.need_tracker()
        self.need_tracker().watch(target_id, watched, STICK_LEAD_S)

    def unstick(self) -> None:
        if self.sticky is not None:
            self.sticky = None
            self.stir()
            self.drop_target()
            self.cancel_move_to(codes.CANCELLED)

    def drop_target(self) -> None:
        if self.tracker is not None:
            self.tracker.drop_target()

    def hear(self, report: TargetReport) -> None:
        if self.move_to is not None:
            self.move_to.hear(report)
        sticky = self.sticky
        if sticky is not None and sticky.target_id == report.target_id:
            if report.status == PRESENT:
                sticky.reported = report.actual
            else:
                self.unstick()

    def stop_interpolating(self) -> None:
        if self.interpolation is not None:
            self.interpolation.stop()

    def is_fully_constrained(self) -> bool:
        return self.leash.is_taut()

    def set_on_walkable(self, on_walkable: bool) -> None:
        interpreter = self.interpreter if on_walkable != self.on_walkable else None
        self.on_walkable = on_walkable
        if interpreter is not None:
            self.emit(events.LANDED if on_walkable else events.LEFT_GROUND)
            if not on_walkable:
                leave_ground(interpreter)
            else:
                hit_ground(interpreter)
                if self.move_to is not None and self.move_to.active:
                    self.move_to.begin_leg()
        self.refresh_acceleration()

    def refresh_acceleration(self) -> None:
        self.stir()
        if self.is_grounded() and not self.state & SLEDDING:
            self.gravity = 0.0
            self.omega = zero()
        else:
            self.gravity = -GRAVITY_MPS2 if self.state & GRAVITY else 0.0

    def _start_interpreter(self, player: TablePlayer | None) -> Interpreter:
        interpreter = self.interpreter = Interpreter(self, self.sequence, player)
        leave_ground(interpreter)  # a creature starts out falling, until it is placed
        return interpreter
