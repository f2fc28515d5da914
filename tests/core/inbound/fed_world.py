"""A world that is fed server messages."""

from acmotion.core.content.commands import command_named
from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE
from acmotion.core.inbound.inbound import Inbound
from acmotion.core.inbound.stamps import PlayerListener
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import CreateObject, PlayerCreate
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState
from acmotion.core.messages.updates import UpdateMotion
from tests.kit.positions import at
from tests.kit.worlds import HUMAN, TABLES, new_world, tick

PLAYER_ID = 0x50000001
NPC = 0x80000001
ITEM = 0x80000002
START = at(100, 100)


def creation(id=NPC, position=START, *, kind=CreateObject, object_flags=0, **physics):
    """The description of a human, unless the physics say otherwise."""
    usual = {"physics_state": DEFAULT_STATE, "setup": HUMAN, "motion_table": TABLES[HUMAN]}
    physics = Physics(position=position, **usual | physics)
    return kind(id, physics, item_type=CREATURE_ITEM_TYPE, object_flags=object_flags)


def moving(command, speed=1.0, **options):
    state = InterpretedState(forward_command=command_named(command), forward_speed=speed)
    return InterpretedMovement(state, **options)


def motion(command, stamp, id=NPC, **options):
    return UpdateMotion(id, moving(command), movement_seq=stamp, **options)


def forward_command(body):
    return body.interpreter.state.forward.command


class Listener(PlayerListener):
    def __init__(self):
        self.heard = []

    def forced(self):
        self.heard.append("forced")

    def teleported(self):
        self.heard.append("teleported")

    def lost_control(self):
        self.heard.append("lost control")


class FedWorld:
    def __init__(self, world=None):
        self.world = world or new_world()
        self.inbound = Inbound(self.world)
        self.inbound.listener = Listener()
        self.heard = self.inbound.listener.heard
        self.send = self.inbound.receive

    def add(self, id=NPC, position=START, **options):
        """Create an object, and run a pass so that it knows how far off the player is."""
        self.send(creation(id, position, **options))
        self.tick()
        return self.world.bodies[id]

    def add_player(self, position=START, **options):
        self.send(PlayerCreate(PLAYER_ID))
        return self.add(PLAYER_ID, position, **options)

    def stamps(self, id=NPC):
        return self.inbound.find(id).stamps

    def tick(self, count=1):
        return tick(self.world, count)
