"""A client with no socket or clock: datagrams and the time go in, and datagrams come out."""

from collections.abc import Callable

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import IGNORED
from acmotion.core.messages.login import LoginMessage, ServerName
from acmotion.core.messages.message import Message
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.controller import Controller
from acmotion.core.player.stats import Stats
from acmotion.core.transport.client import ClientSession, Phase
from acmotion.core.transport.link import Outgoing
from acmotion.errors import (
    AcmotionError,
    ConnectionLostError,
    MoveCancelledError,
    MoveRefusedError,
    SessionError,
)
from acmotion.gamedata.find import game_data_for_server
from acmotion.gamedata.game_data import GameData
from acmotion.live.client.task import MoveTask, Steps
from acmotion.values.events import ClientEvent, ClientEventKind, EventQueue

SILENCE_S = 20.0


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
    ) -> None:
        """`timestamp` is Unix time, and `server` the address to name in errors.

        `game_data_for` is given the server's name, once the server has said it.
        """
        self.session = ClientSession(
            account, password, character, now=now, timestamp=timestamp, timeout=timeout
        )
        self.now = now
        self.server_name = ""
        self.game_data = GameData(None)
        self.world: ClientWorld | None = None  # It waits for the server to say which it runs.
        self.controller: Controller | None = None
        self.stats = Stats()
        self.events = EventQueue()
        self.move: MoveTask | None = None
        self.error: AcmotionError | None = None
        self._game_data_for = game_data_for
        self._level_ground = level_ground
        self._server = server
        self._teleport_stamp = 0

    def frame(self, now: float, arrived: list[bytes]) -> list[Outgoing]:
        """Run physics, take in what has arrived, work the keys, and return what to send."""
        self.now = now
        try:
            if self.world is not None:
                self.world.advance(now)
            for data in arrived:
                self._take(self.session.receive(data, now))
            if self.world is not None and not self.is_closed():
                self._play(self.world)
            return self.session.poll(now)
        except AcmotionError as error:
            is_named = isinstance(error, SessionError) and self._server
            return self.close(type(error)(f"{self._server}: {error}") if is_named else error)

    def close(self, error: AcmotionError | None = None) -> list[Outgoing]:
        """Disconnect, and return the last datagrams."""
        self.error = self.error or error
        self.session.close(self.now)
        self._end_move(self.error or ConnectionLostError("the client has been closed"))
        return self.session.poll(self.now)

    def is_closed(self) -> bool:
        return self.session.phase is Phase.CLOSED

    def is_in_world(self) -> bool:
        is_ready = self.controller is not None and self.stats.is_described
        return is_ready and self.session.phase is Phase.IN_WORLD

    def check_open(self) -> None:
        if self.session.phase in (Phase.LOGGING_OFF, Phase.CLOSED):
            raise self.error or ConnectionLostError("the client has been closed")

    def begin(self, name: str, steps: Steps, timeout: float | None = None) -> MoveTask:
        """Start a move in place of any other. In portal space it waits."""
        self.take_keys(name)
        self.move = MoveTask(name, steps, self.now, timeout)
        return self.move

    def take_keys(self, reason: str) -> Controller:
        """Cancel the move in progress, and return the controller, if the player may move."""
        self.check_open()
        controller = self.controller
        if controller is None:
            raise MoveRefusedError("the player is not in the world yet")
        self._check_ground(controller)
        self.cancel_move(reason)
        return controller

    def cancel_move(self, reason: str) -> None:
        if self.move is not None:
            self._end_move(MoveCancelledError(f"{self.move.name} was cancelled by {reason}"))

    def _check_ground(self, controller: Controller) -> None:
        if not controller.body.in_real_geometry() and not self._level_ground:
            raise MoveRefusedError(
                "there are no DAT files for this place, so the player would walk through walls; "
                "connect with dats=FOLDER, or with level_ground=True if level ground will do"
            )

    def _take(self, messages: list[Message]) -> None:
        for message in messages:
            if isinstance(message, LoginMessage):
                if isinstance(message, ServerName):
                    self.server_name = message.name
                continue
            world = self.world or self._open_world()
            if world is not None and world.receive(message) == IGNORED:
                self._take_stats(message, world.inbound.abilities)

    def _open_world(self) -> ClientWorld | None:
        if not self.session.entry.player_id:
            return None  # nothing that comes before the character list is about the world
        self.game_data = self._game_data_for(self.server_name)
        self.world = self.game_data.open_world(self.now)
        self.world.inbound.set_player(self.session.entry.player_id)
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
        if controller is not None:
            self._advance_move(controller)
            was_led = controller.server_controlled
            controller.update()
            if was_led and not controller.server_controlled:
                controller.report()  # a held key has taken over, unknown to observers
            for report in controller.take_messages():
                self.session.send(report)

    def _find_controller(self, world: ClientWorld) -> Controller | None:
        """A server can rebuild the player's object, and a controller drives only one."""
        player = world.player()
        if player is not None and (self.controller is None or self.controller.player is not player):
            self.cancel_move("the server")
            self.controller = world.inbound.listener = Controller(player)
            self._teleport_stamp = player.stamps.teleport
        return self.controller

    def _advance_move(self, controller: Controller) -> None:
        was_teleported = controller.player.stamps.teleport != self._teleport_stamp
        self._teleport_stamp = controller.player.stamps.teleport
        move = self.move
        if move is None:
            return
        if was_teleported and move.has_started:
            self.cancel_move("a teleport")
            return
        move.advance(self.now, controller if self.is_in_world() else None)
        if move.is_over:
            self._end_move(move.error)

    def _end_move(self, error: AcmotionError | None) -> None:
        move, self.move = self.move, None
        if move is not None:
            move.end(error)
            player_id, kind = self.session.entry.player_id, ClientEventKind.MOVE_DONE
            self.events.waiting.append(ClientEvent(kind, player_id, self.now, move.name, not error))
