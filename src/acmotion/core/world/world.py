"""The objects of one client's world, on one clock.

Time goes in through `advance`; whatever is done to the world after that happens at that time, and
first moves a body in the next pass.
"""

from typing import Final, cast, final

from mypy_extensions import i64

from acmotion.core.body.body import Body
from acmotion.core.body.commit import leave_world
from acmotion.core.body.family import detach
from acmotion.core.collision.collider import Collider
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.content.source import Content
from acmotion.core.motion import events
from acmotion.core.motion.context import WorldContext
from acmotion.core.motion.events import Event
from acmotion.core.motion.rates import Abilities
from acmotion.core.motion.target_report import LEFT_WORLD
from acmotion.core.space.scalars import is_finite
from acmotion.core.world.clock import PASS_INTERVAL_S, PASS_SLACK_S, update_body
from acmotion.core.world.read_ahead import LEAST_MOVERS, read_ahead

LOST_LIFETIME_S: Final = 25.0
EXPIRY_INTERVAL_S: Final = 1.0
UNLOAD_INTERVAL_S: Final = 30.0


@final
class World:
    def __init__(self, content: Content, collider: Collider, now: float = 0.0) -> None:
        self.context: Final = WorldContext(content, collider)
        self.context.now = now
        self.bodies: Final[dict[int, Body]] = {}
        self.in_order: Final[list[Body]] = []  # by ascending id
        self.last_pass = now
        self.last_expiry = now
        self.last_unload = now
        self._movers: i64 = 0  # how many bodies the last pass left awake

    @property
    def now(self) -> float:
        return self.context.now

    @property
    def player(self) -> Body | None:
        """The player at this client: the one body that `is_local`."""
        return cast(Body | None, self.context.player)

    def create(
        self, id: int, setup: Setup, table: MotionTable | None, traits: int, silent: bool = False
    ) -> Body:
        """Make a body that is not yet anywhere, in place of any with the same id.

        A `silent` one raises no events until its `is_silent` is cleared.
        """
        old = self.bodies.get(id)
        if old is not None:
            self.remove(old)
        body = Body(id, setup, traits, self.context, self.bodies)
        body.is_silent = silent
        body.animate(table)
        self.bodies[id] = body
        self.in_order.insert(self._index_for(id), body)
        return body

    def make_local(self, body: Body, abilities: Abilities) -> None:
        """Make a body the player at this client: the centre of what is simulated."""
        previous = self.player
        if previous is not None:
            previous.need_interpreter().abilities = None
        self.context.player = body
        interpreter = body.need_interpreter()
        interpreter.abilities = abilities
        interpreter.reapply()

    def remove(self, body: Body) -> None:
        if body.interpreter is not None:
            body.interpreter.exit_world()
        body.unstick()
        body.drop_target()
        if body.tracker is not None:
            body.tracker.tell_all(LEFT_WORLD)
        detach(body)
        leave_world(body)
        for child in body.children or []:
            detach(child)
        del self.bodies[body.id]
        self.in_order.pop(self._index_for(body.id))
        if body.is_local():
            self.context.player = None
        body.emit(events.DISAPPEARED)

    def advance(self, now: float) -> bool:
        """Set the clock, and run a physics pass if one is due. Return whether one ran."""
        self.set_time(now)
        elapsed = now - self.last_pass
        if elapsed < 0.0:
            self.last_pass = self.last_expiry = self.last_unload = now
        if elapsed < PASS_INTERVAL_S - PASS_SLACK_S:
            return False
        self.run_pass()
        return True

    def set_time(self, now: float) -> None:
        if not is_finite(now):
            raise ValueError(f"the time must be a finite number of seconds, not {now}")
        self.context.now = now

    def run_pass(self) -> None:
        now = self.last_pass = self.context.now
        if now - self.last_expiry >= EXPIRY_INTERVAL_S:
            self._tidy(now)
        player = self.player
        is_busy = self._movers >= LEAST_MOVERS
        index: i64 = 0
        movers: i64 = 0
        for body in self.in_order:
            if is_busy:
                read_ahead(self.in_order, index)
                index += 1
            update_body(body, player, now)
            if body.active and not body.is_resting:
                movers += 1
        self._movers = movers

    def update_one(self, body: Body) -> None:
        """Bring one object up to the present between passes, with a short quantum."""
        update_body(body, self.player, self.context.now)

    def take_events(self) -> list[Event]:
        """Hand over what has happened since the last call. Events pile up until taken."""
        taken = self.context.events
        self.context.events = []
        return taken

    def _tidy(self, now: float) -> None:
        self.last_expiry = now
        for body in [body for body in self.in_order if now - body.lost_at > LOST_LIFETIME_S]:
            if not (body.is_local() or body.kept_when_lost):
                self.remove(body)
        if now - self.last_unload >= UNLOAD_INTERVAL_S:
            self.last_unload = now
            self.context.collider.unload_unused()

    def _index_for(self, id: int) -> int:
        low = 0
        high = len(self.in_order)
        while low < high:
            middle = (low + high) >> 1
            if self.in_order[middle].id < id:
                low = middle + 1
            else:
                high = middle
        return low
