"""Using an object: the client does the walking, as on ACE (docs/spec/actions.md §4)."""

from collections.abc import Iterator, Mapping

from acmotion.core.content.flags import ETHEREAL
from acmotion.core.content.motion_flags import CAN_CHARGE, DEFAULT_FLAGS
from acmotion.core.inbound.creation import DOOR_FLAG
from acmotion.core.messages.hearing import WeenieError
from acmotion.core.messages.movements import (
    Movement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
    TurnParams,
    TurnToObject,
)
from acmotion.core.messages.using import UseDone
from acmotion.core.motion.approach import cylinder_range
from acmotion.core.space.position import Position
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import add_scaled, dot, length
from acmotion.live import rules
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.fixtures import (
    DEFAULT_USE_RADIUS_M,
    LIFESTONE_FLAG,
    Fixture,
    door_movement,
)
from acmotion.live.sandbox.replication import ReplicatedObject
from acmotion.values.position import core_position

APPROACH_FLAGS = DEFAULT_FLAGS | CAN_CHARGE
ROUNDING_M = 1e-3  # A reported position has been through binary32.


class Using:
    def __init__(self, fixtures: Mapping[ReplicatedObject, Fixture]) -> None:
        self._fixtures = fixtures

    def begin(self, user: Character, target: ReplicatedObject | None) -> None:
        user.cancel_use()
        if user.recall is not None or user.in_portal_space:
            user.send_event(UseDone(user.id, rules.BUSY))
        elif target is None or target is user.replicated:
            user.send_event(UseDone(user.id, 0))
        else:
            user.use = self._approach(user, target)

    def walk_through_portals(self, walker: Character, start: Position) -> None:
        """ACE sweeps the body from one report to the next, and so meets what lay between."""
        way = start.offset_to(walker.replicated.position)
        for portal, fixture in self._fixtures.items():
            if fixture.destination is not None and dot(way, way) > 0.0:
                offset = start.offset_to(portal.position)
                along = clamp(dot(offset, way) / dot(way, way), 0.0, 1.0)
                touching = portal.body.radius() + walker.replicated.body.radius()
                if length(add_scaled(offset, way, -along)) < touching:
                    self._activate(walker, portal)

    def _approach(self, user: Character, target: ReplicatedObject) -> Iterator[None]:
        user.replicated.tell_motion(self._order(user, target), autonomous=False)
        end = user.now + rules.APPROACH_S
        yield
        while user.now < end and not self._is_in_reach(user, target):
            yield
        if self._is_in_reach(user, target):
            self._activate(user, target)
        user.send_event(UseDone(user.id, 0))

    def _order(self, user: Character, target: ReplicatedObject) -> Movement:
        fixture = self._fixtures.get(target)
        if self._is_in_reach(user, target):
            return TurnToObject(target.body.id, 0.0, TurnParams())
        if fixture is not None and fixture.destination is not None:
            return MoveToPosition(target.position, MoveParams(APPROACH_FLAGS, 0.0), user.run_rate)
        params = MoveParams(APPROACH_FLAGS, self._use_radius(target))
        return MoveToObject(target.body.id, target.position, params, user.run_rate)

    def _use_radius(self, target: ReplicatedObject) -> float:
        fixture = self._fixtures.get(target)
        return DEFAULT_USE_RADIUS_M if fixture is None else fixture.use_radius

    def _is_in_reach(self, user: Character, target: ReplicatedObject) -> bool:
        own, other = user.replicated.body, target.body
        offset = user.replicated.position.offset_to(other.position())
        gap = cylinder_range(offset, own.radius() + other.radius(), own.height(), other.height())
        return gap <= self._use_radius(target) + ROUNDING_M

    def _activate(self, user: Character, target: ReplicatedObject) -> None:
        fixture = self._fixtures.get(target)
        if fixture is None:
            return
        if fixture.object_flags & DOOR_FLAG:
            state = target.physics.physics_state ^ ETHEREAL
            target.tell_motion(door_movement(is_open=state & ETHEREAL != 0), autonomous=False)
            target.set_state(state)
        elif fixture.object_flags & LIFESTONE_FLAG:
            user.saved.lifestone = user.replicated.position
            user.send_text("This lifestone is now where you recall to.")
        elif fixture.destination and user.now - user.last_portal_trip > rules.PORTAL_REST_S:
            user.last_portal_trip = user.now
            user.saved.last_portal = core_position(fixture.destination)
            user.send_event(WeenieError(user.id, rules.TELEPORTED))
            user.teleport(user.saved.last_portal)
