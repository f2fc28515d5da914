"""A local player at a keyboard, with a server that the test speaks for."""

from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, PLAYER_FLAG
from acmotion.core.inbound.inbound import Inbound
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToPosition
from acmotion.core.messages.objects import CreateObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.player.controller import Controller
from tests.kit.tiny_content import SETUP_ID, TABLE_ID, Level, command, place, playing, short_name

PLAYER_ID = 0x50000001


class Keyboard(Level):
    def __init__(self, content=None, run_by_default=True):
        super().__init__(content)
        self.inbound = Inbound(self.world)
        self.inbound.abilities.run_rate = 2.375
        self.inbound.abilities.jump_skill = 300.0
        self.inbound.set_player(PLAYER_ID)
        physics = Physics(
            DEFAULT_STATE, position=place(), setup=SETUP_ID, motion_table=TABLE_ID, instance_seq=7
        )
        self.inbound.receive(
            CreateObject(PLAYER_ID, physics, "Scout", 1, CREATURE_ITEM_TYPE, PLAYER_FLAG)
        )
        known = self.inbound.objects[PLAYER_ID]
        self.body, self.stamps = known.body, known.stamps
        self.inbound.listener = self.controller = Controller(known, run_by_default)

    def step(self, ticks=1):
        for _ in range(ticks):
            super().step()
            self.controller.update()

    def press(self, *names):
        for name in names:
            self.controller.press(command(name))

    def release(self, *names):
        for name in names:
            self.controller.release(command(name))

    def sent(self, kind=MoveToState):
        """The messages of one kind since the last call."""
        return [each for each in self.controller.take_messages() if isinstance(each, kind)]

    def reported(self):
        """The commands in each MoveToState since the last call."""
        states = [each.raw_state for each in self.sent()]
        axes = [(each.forward_command, each.sidestep_command, each.turn_command) for each in states]
        return [" ".join(short_name(axis) for axis in each if axis) for each in axes]

    def played(self):
        """The cycle, then the modifiers under it."""
        modifiers = self.body.interpreter.manager.player.modifiers
        under = [f"{short_name(each.command)}@{each.speed:g}" for each in modifiers]
        return " ".join([playing(self.body), *under])

    def server_moves(self, movement, autonomous=False):
        control = self.stamps.server_control + (not autonomous)
        sent = UpdateMotion(PLAYER_ID, movement, 7, self.stamps.movement + 1, control, autonomous)
        self.inbound.receive(sent)

    def server_plays(self, forward="Ready", style="NonCombat"):
        state = InterpretedState(command(style), command(forward))
        self.server_moves(InterpretedMovement(state, style=command(style)))

    def server_walks_to(self, position):
        self.server_moves(MoveToPosition(position, MoveParams()))

    def server_puts(self, position, *, teleport=False, force=False):
        update = UpdatePosition(
            PLAYER_ID,
            position,
            instance_seq=7,
            position_seq=self.stamps.position + 1,
            teleport_seq=self.stamps.teleport + teleport,
            force_position_seq=self.stamps.force_position + force,
        )
        self.inbound.receive(update)
