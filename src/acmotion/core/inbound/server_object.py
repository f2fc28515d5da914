"""What a client keeps of an object that the server has described."""

from math import inf
from typing import Final, final

from acmotion.core.body.body import Body
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.physics import Physics


@final
class Stamps:
    """The 16-bit counters that put an object's messages in order. They wrap around."""

    def __init__(self, physics: Physics) -> None:
        self.position = physics.position_seq
        self.movement = physics.movement_seq
        self.state = physics.state_seq
        self.vector = physics.vector_seq
        self.teleport = physics.teleport_seq
        self.server_control = physics.server_control_seq
        self.force_position = physics.force_position_seq
        self.appearance = physics.appearance_seq
        self.instance = physics.instance_seq


@final
class ServerObject:
    def __init__(self, body: Body, description: ObjectDescription, is_described: bool) -> None:
        self.body: Final = body
        self.description: Final = description
        self.stamps: Final = Stamps(description.physics)
        self.is_described: Final = is_described  # If not, a replay made the description up.
        self.out_of_view_since = inf
