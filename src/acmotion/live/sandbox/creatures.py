"""Creatures that wander, and some that chase and attack, moved by the engine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

from acmotion.core.body.body import Body
from acmotion.core.body.requests import apply_payload
from acmotion.core.content.commands import HAND_COMBAT, NON_COMBAT, command_named
from acmotion.core.content.flags import HIDDEN
from acmotion.core.content.motion_flags import CAN_CHARGE, CAN_RUN, DEFAULT_FLAGS, USE_SPHERES
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.inbound.translate import payload_of
from acmotion.core.messages.movements import (
    InterpretedMovement,
    Movement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
)
from acmotion.core.messages.states import InterpretedState
from acmotion.core.space.rotation import same_rotation
from acmotion.live.sandbox.replication import ReplicatedObject
from acmotion.values.position import Position, core_position

CRITTER_SETUP = 0x02000002
CRITTER_MOTION_TABLE = 0x09000002
ATTACKS = [command_named(name) for name in ("AttackHigh1", "AttackMed1", "AttackLow1")]
STROLL_FLAGS = DEFAULT_FLAGS & ~(CAN_RUN | USE_SPHERES)
CHASE_FLAGS = DEFAULT_FLAGS | CAN_CHARGE
CHASE_RUN_RATE = 1.3  # This is slow enough for a running player to get away.
WANDER_RADIUS_M = 6.0
SIGHT_M = 14.0
TERRITORY_M = 30.0  # A creature stops chasing a player who is this far from its home.
WAKING_RANGE_M = 80.0  # With no player this near, a creature stays where it is.
REACH_M = 2.5  # between the two bodies' centres
REST_S = (1.5, 4.0)
ATTACK_INTERVAL_S = 1.6
PATIENCE_S = 12.0  # A creature gives up a move after this long.
POSITION_INTERVAL_S = 1.0
NOTICEABLE_M = 0.01


@dataclass(frozen=True)
class Species:
    name: str
    home: Position
    setup: int = CRITTER_SETUP
    motion_table: int = CRITTER_MOTION_TABLE
    hostile: bool = False


# All are well away from the start, so that none gets in the way of a first bot.
INHABITANTS = (
    Species("Field Critter", Position(0xA9B40012, (62, 36, 100))),
    Species("Yard Critter", Position(0xA9B30025, (116, 116, 100))),
    Species(
        "Brawler",
        Position(0xA9B30027, (104, 156, 100), heading=180),
        HUMAN_SETUP,
        HUMAN_MOTION_TABLE,
        hostile=True,
    ),
)


class Creature:
    def __init__(self, replicated: ReplicatedObject, species: Species, random: Random) -> None:
        self.replicated = replicated
        self._body = replicated.body
        self._species = species
        self._home = core_position(species.home)
        self._random = random
        self._players: list[Body] = []
        self._next_position = 0.0
        self._life = self._live()

    @property
    def _now(self) -> float:
        return self._body.context.now

    def think(self, players: list[Body]) -> None:
        """Call once a frame, after physics."""
        self._players = players
        next(self._life)
        if self._now >= self._next_position:
            self._tell_position()

    def _live(self) -> Iterator[None]:
        while True:
            yield from self._rest(self._random.uniform(*REST_S))
            if (prey := self._prey()) is not None:
                yield from self._hunt(prey)
            elif self._nearest(self._players, WAKING_RANGE_M) is not None:
                yield from self._stroll()

    def _rest(self, seconds: float) -> Iterator[None]:
        end = self._now + seconds
        yield
        while self._now < end and self._prey() is None:
            yield

    def _stroll(self) -> Iterator[None]:
        angle, radius = tau * self._random.random(), WANDER_RADIUS_M * self._random.random() ** 0.5
        goal = self._species.home.moved(radius * sin(angle), radius * cos(angle))
        self._play(MoveToPosition(core_position(goal), MoveParams(STROLL_FLAGS)))
        end = self._now + PATIENCE_S
        while self._body.is_moving_to() and self._now < end and self._prey() is None:
            yield
        self._halt()

    def _hunt(self, prey: Body) -> Iterator[None]:
        while self._can_hunt(prey):
            params = MoveParams(CHASE_FLAGS)
            self._play(MoveToObject(prey.id, prey.position(), params, CHASE_RUN_RATE, HAND_COMBAT))
            end = self._now + PATIENCE_S
            yield
            while self._body.is_moving_to() and self._now < end and self._can_hunt(prey):
                yield
            if self._nearest([prey], REACH_M) is not None:
                yield from self._attack(prey)
        self._halt()

    def _attack(self, prey: Body) -> Iterator[None]:
        """As on ACE, the blow is the forward command, and it holds the attacker to its prey."""
        blow = InterpretedState(HAND_COMBAT, self._random.choice(ATTACKS))
        self._play(InterpretedMovement(blow, prey.id, style=HAND_COMBAT))
        end = self._now + ATTACK_INTERVAL_S
        while self._now < end:
            yield

    def _halt(self) -> None:
        self._play(InterpretedMovement(InterpretedState(NON_COMBAT)))

    def _play(self, movement: Movement) -> None:
        self._tell_position()
        apply_payload(self._body, payload_of(movement))
        self.replicated.tell_motion(movement, autonomous=False)

    def _tell_position(self) -> None:
        self._next_position = self._now + POSITION_INTERVAL_S
        position, told = self._body.position(), self.replicated.position
        has_moved = position.distance_to(told) > NOTICEABLE_M
        if has_moved or not same_rotation(position.rotation, told.rotation):
            self.replicated.tell_position(position, self._body.is_grounded())

    def _prey(self) -> Body | None:
        if not self._species.hostile:
            return None
        return self._nearest(filter(self._can_hunt, self._players), SIGHT_M)

    def _can_hunt(self, player: Body) -> bool:
        is_present = player.in_cell and not player.state & HIDDEN
        return is_present and self._home.distance_to(player.position()) < TERRITORY_M

    def _nearest(self, players: Iterable[Body], within: float) -> Body | None:
        here = self._body.position()
        distances = {player: here.distance_to(player.position()) for player in players}
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest is not None and distances[nearest] < within else None
