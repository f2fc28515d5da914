"""A player's character on the server. Like ACE, it trusts the client (transport.md §6.3, §7)."""

from collections.abc import Iterator
from math import inf

from acmotion.core.body.commit import place
from acmotion.core.content.commands import NO_COMMAND, WALK_BACKWARDS, WALK_FORWARD
from acmotion.core.content.flags import EDGE_SLIDE, GRAVITY, HIDDEN, IGNORE_COLLISIONS
from acmotion.core.inbound.translate import unit_position
from acmotion.core.inbound.validation import is_sound
from acmotion.core.messages.actions import (
    AutonomousPosition,
    Jump,
    LoginComplete,
    MoveToState,
    PositionReport,
)
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.hearing import GENERAL_CHAT, ServerMessage
from acmotion.core.messages.message import GameEvent, Message
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import PlayerTeleport
from acmotion.core.messages.stats import UpdateInt
from acmotion.core.messages.using import UseDone
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.stats import Stats
from acmotion.core.space.cells import landblock_of
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import rotate
from acmotion.core.transport.server import ServerSession
from acmotion.core.world import server_updates
from acmotion.live import rules
from acmotion.live.sandbox.accounts import SavedCharacter
from acmotion.live.sandbox.flight import Flight
from acmotion.live.sandbox.relay import is_reachable, relayed
from acmotion.live.sandbox.replication import IN_WORLD_STATE, ReplicatedObject, next_stamp

PORTAL_SPACE_STATE = EDGE_SLIDE | GRAVITY | HIDDEN | IGNORE_COLLISIONS
TRAVEL = (WALK_FORWARD, WALK_BACKWARDS)
# Observers are sent a MoveToState's position only if they have had none for this long.
OBSERVER_INTERVAL_S = 1.0
# ACE sends nothing more once a player has stopped, so an observer that hears of the stop late stays
# wrong for good. The sandbox says again where a resting player is.
REMINDER_INTERVAL_S = 1.25  # A client reports where it came to rest sooner than this.
REMINDERS = 6
MAX_RISE_M = 10.0
JUMP_GRACE_S = 1.0
MAX_COORDINATE_M = 10_000.0


class Character:
    def __init__(
        self, saved: SavedCharacter, replicated: ReplicatedObject, session: ServerSession
    ) -> None:
        self.id = saved.id
        self.saved = saved
        self.replicated = replicated
        self.session = session
        self.use: Iterator[None] | None = None  # These two take a step on each frame.
        self.recall: Iterator[None] | None = None
        self.combat_mode = rules.PEACE_MODE
        self.last_portal_trip = -inf
        self.leaves_at = inf
        self.unconfirmed_force = False  # the client has not yet reported from where it was put
        self.run_rate = _run_rate_of(saved.description)
        self._event_seq = 0
        self._mode_seq = 0
        self._last_on_ground = replicated.position
        self._last_jump = -inf
        self._flight: Flight | None = None
        self._last_shown = -inf
        self._is_resting = True
        self._reminders_left = 0
        self._next_reminder = inf
        replicated.physics.physics_state = PORTAL_SPACE_STATE
        server_updates.set_state(replicated.body, PORTAL_SPACE_STATE)

    @property
    def now(self) -> float:
        return self.replicated.body.context.now

    @property
    def in_portal_space(self) -> bool:
        return self.replicated.physics.physics_state & HIDDEN != 0

    def receive(self, message: Message, now: float) -> None:
        if isinstance(message, LoginComplete):
            self.replicated.set_state(IN_WORLD_STATE)
        elif isinstance(message, PositionReport) and is_sound(message):
            if message.force_position_seq == self.replicated.physics.force_position_seq:
                self.unconfirmed_force = False
            if isinstance(message, MoveToState):
                self._relay_state(message, now)
            elif isinstance(message, AutonomousPosition):
                self._take_position(message, now)
            elif isinstance(message, Jump):
                self._relay_jump(message, now)

    def think(self, now: float) -> None:
        """Call once a frame."""
        self.use = _stepped(self.use)
        self.recall = _stepped(self.recall)
        if self._reminders_left and now >= self._next_reminder:
            self._reminders_left -= 1
            self._next_reminder = now + REMINDER_INTERVAL_S
            self.replicated.tell_position(self.replicated.position)

    def send_event(self, event: GameEvent) -> None:
        self._event_seq += 1
        event.event_seq = self._event_seq
        self.session.send(event)

    def send_text(self, text: str, chat_type: int = GENERAL_CHAT) -> None:
        self.session.send(ServerMessage(text, chat_type))

    def set_combat_mode(self, mode: int) -> None:
        self.combat_mode = mode
        self._mode_seq = self._mode_seq + 1 & 0xFF
        self.session.send(UpdateInt(self._mode_seq, rules.COMBAT_MODE_PROPERTY, mode))

    def cancel_use(self) -> None:
        if self.use is not None:
            self.use = None
            self.send_event(UseDone(self.id, 0))

    def teleport(self, position: Position) -> None:
        """As on ACE, the place does not count as ground that the character has stood on."""
        physics = self.replicated.physics
        physics.teleport_seq = next_stamp(physics.teleport_seq)
        self.session.send(PlayerTeleport(physics.teleport_seq))
        server_updates.teleport_reset(self.replicated.body)
        self._put(position)
        self.replicated.set_state(PORTAL_SPACE_STATE)
        self.replicated.tell_position(position)

    def force_position(self, position: Position) -> None:
        physics = self.replicated.physics
        physics.force_position_seq = next_stamp(physics.force_position_seq)
        self.unconfirmed_force = True
        self._last_on_ground = position
        self._put(position)

    def _put(self, position: Position) -> None:
        self._reminders_left = 0
        place(self.replicated.body, position)
        self.replicated.tell_position(position)

    def _relay_state(self, report: MoveToState, now: float) -> None:
        self.cancel_use()
        raw = report.raw_state
        is_moving = raw.forward_command in TRAVEL or raw.sidestep_command or raw.turn_command
        self._is_resting = not is_moving
        self._reminders_left = 0
        movement = relayed(report, self.run_rate, self.replicated.next_action_stamp)
        if movement is not None:
            self.replicated.tell_motion(movement, autonomous=True)
        self._take_position(report, now)

    def _relay_jump(self, jump: Jump, now: float) -> None:
        self.cancel_use()
        self._last_jump = now
        self._reminders_left = 0
        self.replicated.tell_motion(InterpretedMovement(style=NO_COMMAND), autonomous=True)
        velocity = rotate(self.replicated.position.rotation, jump.velocity)
        if max(map(abs, velocity)) < MAX_COORDINATE_M:
            self._flight = Flight(now, velocity)
            self.replicated.tell_velocity(velocity)

    def _take_position(self, report: MoveToState | AutonomousPosition, now: float) -> None:
        position = unit_position(report.position)
        if self.in_portal_space or not is_reachable(self.replicated.position, position):
            return
        if max(map(abs, position.origin)) > MAX_COORDINATE_M:
            return
        body = self.replicated.body
        place(body, position)
        if self._has_risen_to(position, now) and not body.is_grounded():
            self.force_position(self._last_on_ground)
            return
        is_heartbeat = isinstance(report, AutonomousPosition)
        if is_heartbeat and report.contact:
            self._last_on_ground = position
        is_shown = is_heartbeat or now - self._last_shown >= OBSERVER_INTERVAL_S
        if is_shown:
            self._last_shown = now
        velocity = None if self._flight is None else self._flight.velocity_at(now)
        only = None if is_shown else self.session
        self.replicated.tell_position(position, report.contact, only, velocity)
        self._reminders_left = REMINDERS if self._is_resting and report.contact else 0
        self._next_reminder = now + REMINDER_INTERVAL_S

    def _has_risen_to(self, position: Position, now: float) -> bool:
        ground = self._last_on_ground
        return (
            position.origin[2] - ground.origin[2] > MAX_RISE_M
            and landblock_of(position.cell) == landblock_of(ground.cell)
            and now - self._last_jump > JUMP_GRACE_S
        )


def _stepped(steps: Iterator[None] | None) -> Iterator[None] | None:
    """Take a step, and return None if there was none left."""
    return None if steps is None or next(steps, True) else steps


def _run_rate_of(description: PlayerDescription) -> float:
    stats, abilities = Stats(), Abilities()
    stats.receive(description)
    stats.update_abilities(abilities)
    return abilities.run_rate
