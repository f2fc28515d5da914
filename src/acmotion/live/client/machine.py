"""A client with no socket or clock: datagrams and the time go in, and datagrams come out."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from math import inf

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import IGNORED
from acmotion.core.messages.actions import Jump
from acmotion.core.messages.hearing import WeenieError
from acmotion.core.messages.login import LoginMessage, ServerName
from acmotion.core.messages.message import Message
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.controller import Controller
from acmotion.core.player.stats import Stats
from acmotion.core.transport.client import Phase
from acmotion.core.transport.link import Outgoing
from acmotion.core.world.clock import PASS_INTERVAL_S, PASS_SLACK_S
from acmotion.errors import (
    AcmotionError,
    ConnectionLostError,
    LoopStalledError,
    MoveRefusedError,
    NoAnswerError,
    SessionError,
)
from acmotion.gamedata.find import game_data_for_server
from acmotion.gamedata.game_data import GameData
from acmotion.live import rules
from acmotion.live.client.agenda import Agenda
from acmotion.live.client.edge import Edge
from acmotion.live.client.heard import chat_event
from acmotion.live.client.logins import Logins
from acmotion.live.client.task import MoveTask, Steps
from acmotion.values.events import ClientEvent, ClientEventKind, EventQueue

SILENCE_S = 20.0
RECENT_MESSAGES = 256  # No more are kept until a bot shows that it wants them.
STALL_S = 5.0  # A frame that is later than this is a stall, which a move does not make up for.


class ClientMachine:
    def __init__(
        self,
        account: str,
        password: str,
        character: str | None = None,
        *,
        now: float = 0.0,
        timestamp: int = 0,
        timeout: float = SILENCE_S,
        game_data_for: Callable[[str], GameData] = game_data_for_server,
        level_ground: bool = False,
        server: str = "",
        create: bool = False,
        reconnect: bool = False,
    ) -> None:
        """`timestamp` is Unix time, and `server` the address to name in errors.

        `game_data_for` is given the server's name, once the server has said it.
        """
        self._logins = Logins(
            account, password, character, create, reconnect, timeout, now, timestamp
        )
        self.session = self._logins.open(now)
        self.now = now
        self.server_name = ""
        self.game_data = GameData(None)
        self.world: ClientWorld | None = None  # It waits for the server to say which it runs.
        self.controller: Controller | None = None
        self.stats = Stats()
        self.events = EventQueue()
        self.unread: deque[Message] = deque(maxlen=RECENT_MESSAGES)
        self.listeners: list[Callable[[Message], None]] = []  # Each hears all that the server says.
        self.agenda = Agenda(self._note_move_done)
        self.error: AcmotionError | None = None
        self.last_portal_trip = -inf
        self.frames = 0  # It counts those that were really run, and not those that were made up.
        self.edge = Edge()
        self._is_jumping = False
        self._game_data_for = game_data_for
        self._level_ground = level_ground
        self._server = server
        self._teleport_stamp = 0
        self._retry_at = inf
        self._is_world_current = False  # After a drop, the last world stays until there is another.
        self._is_playing = False  # It has entered the world in this session.
        self._drop: AcmotionError | None = None  # This is why it is logging in again.
        self._stall = 0.0, -inf  # the length of the latest one, and when it ended

    @property
    def player_id(self) -> int:
        return 0 if self.controller is None else self.controller.body.id

    def frame(self, now: float, arrived: list[bytes]) -> list[Outgoing]:
        """Run physics, take in what has arrived, work the keys, and return what to send."""
        self.frames += 1
        try:
            self._pass_time(now)
            for data in arrived:
                self._take(self.session.receive(data, now))
            if self.world is not None and self._is_world_current and not self.is_closed():
                self._play(self.world)
            else:
                self.agenda.advance(now, None)
            return self.session.poll(now)
        except AcmotionError as error:
            return self._fail(self._explained(error))

    def log_off(self) -> None:
        """Leave the world, and close when the server has answered."""
        self._logins.reconnect = False
        self._retry_at = inf
        self.agenda.end_all(ConnectionLostError("the client has been closed"))
        if self.controller is not None and self.is_in_world():
            # The server saves the last reported position, which can be a second old.
            self.controller.reporter.send_position(self.controller.player)
            self._send_reports()
        self.session.log_off(self.now)

    def close(self, error: AcmotionError | None = None) -> list[Outgoing]:
        """Disconnect, and return the last datagrams."""
        self.error = self.error or error
        self._retry_at = inf
        return self._disconnect(self.error or ConnectionLostError("the client has been closed"))

    def is_closed(self) -> bool:
        return self.session.phase is Phase.CLOSED and self._retry_at == inf

    def is_connected(self) -> bool:
        return self._drop is None and not self.is_closed()

    def is_in_world(self) -> bool:
        return self._is_playing and self.session.phase is Phase.IN_WORLD

    def check_open(self) -> None:
        if self.session.phase is Phase.LOGGING_OFF or self.is_closed():
            raise self.error or ConnectionLostError("the client has been closed")

    def check_connected(self) -> None:
        self.check_open()
        if self._drop is not None:
            raise ConnectionLostError(f"the client is logging in again, because {self._drop}")

    def send(self, message: Message | bytes) -> None:
        """Send it after the reports that are waiting, since one of those would cancel a use."""
        self._send_reports()
        self.session.send(message)

    def begin(self, name: str, steps: Steps, timeout: float | None = None) -> MoveTask:
        """Start a move in place of any other. It waits while the player is out of the world."""
        self.check_open()
        self._check_ground()
        self.agenda.cancel_move(name)
        self.agenda.move = MoveTask(name, steps, timeout)
        return self.agenda.move

    def begin_errand(self, name: str, steps: Steps) -> MoveTask:
        """Queue steps that need no keys. They run beside the move, one errand at a time."""
        self.check_open()
        self.agenda.errands.append(MoveTask(name, steps, None))
        return self.agenda.errands[-1]

    def take_keys(self, reason: str, to_release: bool = False) -> Controller:
        """Cancel the move in progress, and return the controller, if the player may move.

        A key can be released anywhere.
        """
        self.check_connected()
        controller = self.controller if to_release and self.controller else self._check_ground()
        self.agenda.cancel_move(reason)
        return controller

    def _check_ground(self) -> Controller:
        if self.controller is None:
            raise MoveRefusedError("the player is not in the world yet")
        if not self.controller.body.in_real_geometry() and not self._level_ground:
            raise MoveRefusedError(
                "there are no DAT files for this place, so the player would walk through walls; "
                "connect with dats=FOLDER, or with level_ground=True if level ground will do"
            )
        return self.controller

    def _pass_time(self, now: float) -> None:
        late = now - self.now
        if late > STALL_S:
            self._stall = late, now
            if self.agenda.is_moving():
                self.agenda.end_move(LoopStalledError(f"the move failed: {_blocked_for(late)}"))
        else:
            self._make_up_frames(now)
        self.now = now
        if now >= self._retry_at:
            self._retry_at = inf
            self.session = self._logins.open(now)
        if self.world is not None and self._is_world_current:
            with self._within_the_land():
                self.world.advance(now)

    def _make_up_frames(self, now: float) -> None:
        """Play a move through the frames that the loop missed, so that it steers as if on time.

        Only the player is stepped, which keeps an overloaded loop from falling further behind.
        """
        controller = self.controller
        if self.world is None or controller is None or not self.is_in_world():
            return
        while self.agenda.is_moving() and now - self.now > PASS_INTERVAL_S + PASS_SLACK_S:
            self.now += PASS_INTERVAL_S
            self.world.world.set_time(self.now)
            with self._within_the_land():
                self.world.world.update_one(controller.body)
            self._drive(controller)

    def _within_the_land(self) -> AbstractContextManager[None]:
        if self.controller is None or self._level_ground:
            return nullcontext()
        return self.edge.guarding(self.controller)

    def _explained(self, error: AcmotionError) -> AcmotionError:
        if not isinstance(error, SessionError):
            return error
        text = f"{self._server}: {error}" if self._server else str(error)
        seconds, ended = self._stall
        is_silence = isinstance(error, ConnectionLostError | NoAnswerError)
        if is_silence and self.now - ended <= 2 * self._logins.timeout:
            text += f", after {_blocked_for(seconds)}"
        return type(error)(text)

    def _fail(self, error: AcmotionError) -> list[Outgoing]:
        self._retry_at = self._logins.time_to_retry(self.session, error, self.now)
        if self._retry_at == inf:
            return self.close(error)
        if self._is_playing:
            self._drop = error
            last_words = self._disconnect(error)
            self._announce(ClientEventKind.DISCONNECTED, str(error))
        else:  # A move that is waiting for the world goes on waiting.
            self.session.close(self.now)
            last_words = self.session.poll(self.now)
        self._leave_world()
        return last_words

    def _disconnect(self, error: AcmotionError) -> list[Outgoing]:
        self.session.close(self.now)
        self.agenda.end_all(error)
        return self.session.poll(self.now)

    def _leave_world(self) -> None:
        """The next session is told of everything afresh."""
        self._is_playing = self._is_world_current = False
        self.stats = Stats()
        if self.world is not None:
            for body in list(self.world.world.in_order):
                if not body.is_local():
                    self.world.world.remove(body)
            self.events.add(self.world.take_events(), self.world)

    def _take(self, messages: list[Message]) -> None:
        for message in messages:
            self.unread.append(message)
            for listener in self.listeners:
                listener(message)
            if isinstance(message, ServerName):
                self.server_name = message.name
            elif isinstance(message, WeenieError) and message.code == rules.TELEPORTED:
                self.last_portal_trip = self.now
            elif (event := chat_event(message, self.now)) is not None:
                self.events.waiting.append(event)
            elif not isinstance(message, LoginMessage):
                world = self.world if self._is_world_current else self._open_world()
                if world is not None and world.receive(message) == IGNORED:
                    self._take_stats(message, world.inbound.abilities)

    def _open_world(self) -> ClientWorld | None:
        if not self.session.entry.player_id:
            return None  # nothing that comes before the character list is about the world
        self.game_data = self._game_data_for(self.server_name)
        self.world = self.game_data.open_world(self.now)
        self.world.inbound.set_player(self.session.entry.player_id)
        self._is_world_current = True
        return self.world

    def _take_stats(self, message: Message, abilities: Abilities) -> None:
        if self.stats.receive(message):
            run_rate = abilities.run_rate
            self.stats.update_abilities(abilities)
            if self.controller is not None and abilities.run_rate != run_rate:
                self.controller.interpreter.reapply()

    def _play(self, world: ClientWorld) -> None:
        self.events.add(world.take_events(), world)
        controller = self._find_controller(world)
        if controller is None:
            return
        has_entered = self.stats.is_described and self.session.phase is Phase.IN_WORLD
        if has_entered and not self._is_playing:
            self._note_entry()
        self._drive(controller)

    def _find_controller(self, world: ClientWorld) -> Controller | None:
        """A server can rebuild the player's object, and a controller drives only one."""
        player = world.player()
        if player is None:
            return None
        if self.controller is None or self.controller.player is not player:
            if self.agenda.is_moving():
                self.agenda.cancel_move("the server")
            self.controller = world.inbound.listener = Controller(player)
            self._teleport_stamp = player.stamps.teleport
        return self.controller

    def _note_entry(self) -> None:
        self._is_playing = True
        self._logins.note_entry()
        if self._drop is not None:
            self._drop = None
            self._announce(ClientEventKind.RECONNECTED)

    def _drive(self, controller: Controller) -> None:
        if controller.player.stamps.teleport != self._teleport_stamp:
            self._teleport_stamp = controller.player.stamps.teleport
            self.agenda.note_teleport()
        self.agenda.advance(self.now, controller if self.is_in_world() else None)
        was_led = controller.server_controlled
        controller.update()
        if was_led and not controller.server_controlled:
            controller.report()  # a held key has taken over, unknown to observers
        if self._is_jumping and controller.body.is_grounded():
            self._is_jumping = False
            if controller.held_keys() or controller.auto_run:
                controller.report()  # ACE has told observers that the jump ended every motion.
        self._send_reports()

    def _send_reports(self) -> None:
        if self.controller is not None:
            for report in self.controller.take_messages():
                self._is_jumping = self._is_jumping or isinstance(report, Jump)
                self.session.send(report)

    def _note_move_done(self, move: MoveTask) -> None:
        kind, success = ClientEventKind.MOVE_DONE, move.error is None
        self.events.waiting.append(ClientEvent(kind, self.player_id, self.now, move.name, success))

    def _announce(self, kind: ClientEventKind, text: str | None = None) -> None:
        self.events.waiting.append(ClientEvent(kind, self.player_id, self.now, text=text))


def _blocked_for(seconds: float) -> str:
    return f"the event loop was blocked for {seconds:.1f} s"
