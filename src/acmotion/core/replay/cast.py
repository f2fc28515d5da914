"""Everything that has appeared in a replay, kept in step with the world's bodies."""

from typing import Final, final

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.subject import Subject
from acmotion.core.world.creation import Known
from acmotion.core.world.inbound import Inbound
from acmotion.core.world.world import LOST_LIFETIME_S
from acmotion.errors import InputError

MAX_SUBJECTS: Final = 100_000  # busy play brings about 2,000 an hour
SIGHT_RANGE_M: Final = 600.0  # beyond the far corner of the neighbouring landblocks
UNKNOWN_PLAYER_ID: Final = 0x5FFFFFFF  # servers count up from 0x50000001


@final
class Cast:
    def __init__(self, inbound: Inbound, selection: Selection) -> None:
        self.subjects: Final[list[Subject]] = []  # in order of first appearance
        self.by_id: Final[dict[int, Subject]] = {}
        self.player: Subject | None = None
        self._inbound: Final = inbound
        self._selection: Final = selection
        self._placed: list[Subject] | None = None
        self._events_seen = 0

    def placed(self) -> list[Subject]:
        """Those that are somewhere in the world, in a hand included, by ascending id."""
        placed = self._placed
        if placed is None:
            by_id = self.by_id
            placed = self._placed = [
                by_id[body.id] for body in self._inbound.world.in_order if body.in_cell
            ]
        return placed

    def reconsider(self) -> None:
        """Call when a body may have entered or left the world."""
        self._placed = None

    def enter(self, known: Known, is_described: bool) -> None:
        """Take note of a new body."""
        body = known.body
        subject = self.by_id.get(body.id)
        if subject is None or (subject.is_described and _is_another(subject, known)):
            subject = self._add(known)
        subject.description = known.description
        subject.body = body
        subject.is_present = True
        subject.is_described = subject.is_described or is_described
        subject.near_time = body.stage.now
        subject.sighting = None
        subject.odometer.forget_place()
        subject.odometer.skip_to(body)
        subject.is_chosen = self._selection.chooses(subject)
        self.reconsider()

    def admit_new(self) -> None:
        """Catch up with the bodies that have come and gone, and with who the player is."""
        world = self._inbound.world
        raised = world.stage.events
        for index in range(self._events_seen, len(raised)):
            if raised[index].kind == events.APPEARED or raised[index].kind == events.DISAPPEARED:
                self._review(raised[index].object_id)
        self._events_seen = len(raised)
        if world.player is not None:
            subject = self.player = self.by_id[world.player.id]
            if not subject.is_local:
                subject.is_local = True
                subject.is_chosen = self._selection.chooses(subject)

    def take_events(self) -> list[Event]:
        self.admit_new()
        self._events_seen = 0
        return self._inbound.world.take_events()

    def rename_unknown_player(self, object_id: int) -> None:
        """Its id is known at last."""
        subject = self.by_id.pop(UNKNOWN_PLAYER_ID)
        subject.id = object_id
        self.by_id[object_id] = subject

    def drop_distant(self, now: float) -> None:
        """A server does not delete what the player has left behind: the client forgets it."""
        world = self._inbound.world
        for subject in self.placed():
            body = subject.body
            if not body.in_cell:  # it has walked out of the world
                self.reconsider()
            elif body.parent is not None or body.player_distance <= SIGHT_RANGE_M:
                subject.near_time = now
            elif now - max(subject.near_time, subject.last_time) > LOST_LIFETIME_S:
                for each in [*(body.children or []), body]:
                    if each is not world.player:
                        world.remove(each)

    def _review(self, object_id: int) -> None:
        known = self._inbound.find(object_id)
        subject = self.by_id.get(object_id)
        if known is not None and (subject is None or subject.body is not known.body):
            self.enter(known, True)
        elif known is None and subject is not None:
            subject.is_present = False
        self.reconsider()

    def _add(self, known: Known) -> Subject:
        if len(self.subjects) >= MAX_SUBJECTS:
            raise InputError(f"more than {MAX_SUBJECTS:,} objects appear, which is the limit")
        body = known.body
        earlier = self.by_id.get(body.id)
        if earlier is not None:
            earlier.is_present = False
        subject = Subject(len(self.subjects), known.description, body, body.stage.now)
        self.subjects.append(subject)
        self.by_id[body.id] = subject
        return subject


def _is_another(subject: Subject, known: Known) -> bool:
    """Whether the server has given the subject's id to a different kind of object."""
    return subject.description.class_id != known.description.class_id
