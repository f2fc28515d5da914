"""What a replay keeps about one object, through all its comings and goings."""

from typing import Final, final

from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, is_player_id
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.replay.fix import ReportedPosition
from acmotion.core.replay.odometer import Odometer
from acmotion.core.replay.reported_travel import ReportedTravel

NO_PACKET: Final = -1


@final
class TrackedObject:
    """`index` is its place in the object table. An id that the server reuses gets a new one."""

    def __init__(self, index: int, known: ServerObject) -> None:
        self.index: Final = index
        self.id = known.body.id
        self.description = known.description
        self.body = known.body  # This is its latest, which may have been removed.
        self.is_described = False  # If the server never described it, it is a stand-in.
        self.is_local = False  # It is, or was, the capturing player.
        self.is_chosen = True  # The replay's selection includes it.
        self.has_motion = False  # The server has sent it a motion.
        self.used_level_floor = False
        self.first_time = known.body.context.now
        self.last_time = self.first_time  # The latest message about it came then.
        self.position_packet = NO_PACKET  # This packet gave it its latest position.
        self.motion_packet = NO_PACKET  # This packet gave it its latest motion.
        self.last_report: ReportedPosition | None = None
        self.odometer: Final = Odometer()
        self.reported: Final = ReportedTravel()

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def is_present(self) -> bool:
        return self.body.others.get(self.body.id) is self.body

    @property
    def is_creature(self) -> bool:
        if self.is_described:
            return self.description.item_type & CREATURE_ITEM_TYPE != 0
        return self.has_motion or is_player_id(self.id)

    def enter(self, known: ServerObject) -> None:
        """Carry on in a new body."""
        self.description = known.description
        self.body = known.body
        self.is_described = self.is_described or known.is_described
        self.last_report = None
        self.reported.break_paths()
        self.odometer.forget_place()
        self.odometer.skip_to(known.body)
