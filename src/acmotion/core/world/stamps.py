"""The 16-bit counters that put an object's messages in order. They wrap around."""

from typing import final

from acmotion.core.wire.physics import Physics


@final
class Stamps:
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
