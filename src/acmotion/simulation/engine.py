"""`acmotion.Engine`: a client's world that its user feeds with messages and time."""

from acmotion.capture.api import decode_message
from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.messages.message import S2C
from acmotion.core.motion.events import Event
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.replayer import Replayer
from acmotion.core.replay.timeline import MAX_GAP_S
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.traffic import Record
from acmotion.core.world.clock import TICKS_PER_SECOND
from acmotion.errors import InputError
from acmotion.gamedata.find import find_game_data, names_the_sandbox
from acmotion.gamedata.game_data import GameData
from acmotion.support.files import StrPath
from acmotion.support.text import counted
from acmotion.values.checks import within
from acmotion.values.events import CLIENT_EVENT_KINDS, ClientEvent, EventQueue
from acmotion.values.objects import WorldObject
from acmotion.values.selecting import EVERYTHING

ROUNDING_S = 1e-4  # A sum of thirtieths, or a time from a CSV, can fall just short of its tick.


class Engine:
    """It runs replay's own code, so at any tick it agrees with the trace of the same messages."""

    def __init__(self, dats: StrPath | None = None) -> None:
        self._begin(find_game_data(dats))
        self._client: int | None = None

    def __repr__(self) -> str:
        return f"<Engine at {self.time:.2f} s, with {counted(len(self.objects), 'object')}>"

    @property
    def time(self) -> float:
        """Seconds from the start, as the trace counts them."""
        return self._replayer.timeline.now

    @property
    def objects(self) -> list[WorldObject]:
        """Everything that is somewhere in the world, the player included, by ascending id."""
        return [WorldObject(known) for known in self._world.placed()]

    @property
    def player(self) -> WorldObject | None:
        """The character of the client whose messages these are, once it has been created."""
        known = self._world.player()
        return None if known is None else WorldObject(known)

    def feed(
        self,
        message: Record | bytes | bytearray | memoryview,
        *,
        time: float | None = None,
        direction: str | None = None,
    ) -> None:
        """Run the ticks up to a message's time, and apply it.

        Give a record from `read_messages`, or the bytes of one whole message with its `direction`,
        "s2c" or "c2s". Bytes with no `time` are applied at once.
        """
        if isinstance(message, Record):
            if time is not None or direction is not None:
                raise InputError("a record has its own time and direction; give them with bytes")
            self._check_client(message.client)
        else:
            message = self._record_of(message, time, direction)
        if self._data.was_found and names_the_sandbox(message.message):
            self._begin(GameData(None))  # The sandbox's land is not the game's.
        self._replayer.receive(message)

    def advance(self, time: float) -> None:
        """Run the 30 Hz ticks up to this time. A time that has passed does nothing."""
        time = within("time", time, (0, self.time + MAX_GAP_S))
        tick = round(time * TICKS_PER_SECOND) / TICKS_PER_SECOND
        if 0.0 < tick - time < ROUNDING_S:
            time = tick
        self._replayer.advance_to(time)

    def events(self) -> list[ClientEvent]:
        """Hand over what has happened since the last call, as a bot would be told it."""
        waiting = self._events.queue.waiting
        taken = list(waiting)
        waiting.clear()
        return taken

    def _begin(self, data: GameData) -> None:
        self._data = data
        self._world = data.open_world()
        self._replayer = Replayer(self._world, EVERYTHING)
        self._events = _EventKeeper(self._world)
        self._replayer.observers.append(self._events)

    def _check_client(self, client: int) -> None:
        if self._client not in (None, client):
            raise InputError(
                f"this engine follows client {self._client}; give client {client} one of its own"
            )
        self._client = client

    def _record_of(self, data: object, time: float | None, direction: str | None) -> Record:
        if not isinstance(data, bytes | bytearray | memoryview):
            raise InputError(f"feed takes a record or bytes, not a {type(data).__name__}")
        if direction is None:
            raise InputError('bytes need a direction: "s2c" from the server, or "c2s"')
        now = self.time - self._replayer.timeline.offset
        time = now if time is None else within("time", time, (0, now + MAX_GAP_S))
        return Record(0, time, direction == S2C, 0, decode_message(data, direction))


class _EventKeeper(Observer):
    def __init__(self, world: ClientWorld) -> None:
        super().__init__(0, list(CLIENT_EVENT_KINDS))
        self.queue = EventQueue()
        self._world = world

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        self.queue.add([event], self._world)
