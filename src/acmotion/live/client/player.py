"""The character that a client drives."""

from enum import StrEnum
from math import inf

from acmotion.core.content import commands
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.motion import codes
from acmotion.core.player.controller import Controller
from acmotion.core.world.clock import ACTIVE_RANGE_M
from acmotion.errors import InputError, TargetLostError
from acmotion.live.client import chat, moves, recalls, route_running, travelling, using
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.task import Steps
from acmotion.live.ticker import Ticker
from acmotion.navigation.api import BESIDE_M
from acmotion.routes.nodes import RouteKind
from acmotion.routes.route import Route, read_route
from acmotion.support.files import StrPath
from acmotion.support.text import did_you_mean
from acmotion.values.checks import check, within
from acmotion.values.objects import WorldObject
from acmotion.values.position import Position
from acmotion.values.selecting import filter_for


class Key(StrEnum):
    FORWARD = "forward"
    BACKWARD = "backward"
    SIDESTEP_LEFT = "sidestep_left"
    SIDESTEP_RIGHT = "sidestep_right"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    WALK = "walk"  # This is Shift: the player runs unless it is held.


MOST_LAPS = 1_000_000_000
COMMANDS = {
    Key.FORWARD: commands.WALK_FORWARD,
    Key.BACKWARD: commands.WALK_BACKWARDS,
    Key.SIDESTEP_LEFT: commands.SIDESTEP_LEFT,
    Key.SIDESTEP_RIGHT: commands.SIDESTEP_RIGHT,
    Key.TURN_LEFT: commands.TURN_LEFT,
    Key.TURN_RIGHT: commands.TURN_RIGHT,
}


def work_key(controller: Controller, key: Key, *, down: bool) -> int:
    """Press or release a key. Return 0, or the code that the engine refused it with."""
    if key is Key.WALK:
        controller.set_run_key(down)
    elif down:
        return controller.press(COMMANDS[key])
    else:
        controller.release(COMMANDS[key])
    return codes.SUCCESS


class Player(WorldObject):
    """It makes one move at a time: a new one, or a key, cancels the last.

    A move that fails raises a MoveError, or a SessionError if the connection has gone.
    """

    def __init__(self, machine: ClientMachine, ticker: Ticker) -> None:
        self._machine = machine
        self._ticker = ticker

    @property
    def _known(self) -> ServerObject:
        assert self._machine.controller is not None  # a client is handed out once it has one
        return self._machine.controller.player

    @property
    def run_rate(self) -> float:
        """From the Run skill, buffs, burden and stamina. 1 is 4 m/s."""
        return self._body.need_interpreter().run_rate()

    def nearby(self, distance: float = ACTIVE_RANGE_M) -> list[WorldObject]:
        """The other objects within so many metres, nearest first."""
        world, me = self._machine.world, self._body
        assert world is not None
        here = me.position()
        gaps = {known: here.distance_to(known.body.position()) for known in world.placed()}
        near = [known for known, gap in gaps.items() if gap <= distance and known.body is not me]
        return [WorldObject(known) for known in sorted(near, key=gaps.__getitem__)]

    def hold(self, *keys: Key | str) -> None:
        """Press keys, which stay down until `release` or a move other than `jump`."""
        for key in [_key(each) for each in keys]:
            check(work_key(self._machine.take_keys("a key"), key, down=True), f"the {key} key")

    def release(self, *keys: Key | str) -> None:
        """Let go of these keys, or of all."""
        for key in [_key(each) for each in keys or Key]:
            work_key(self._machine.take_keys("a key", to_release=True), key, down=False)

    async def move_to(
        self,
        target: WorldObject | Position | str,
        *,
        distance: float | None = None,
        run: bool = True,
        timeout: float | None = None,
    ) -> None:
        """Go straight to an object, a Position, a `/loc` line or map coordinates, and stop.

        It ends within `distance` metres, on the level: 0.15 of a place, or 2 of an object.
        """
        await self._make("move_to", moves.move_to(_target(target), distance, run), timeout)

    async def go_to(
        self,
        target: WorldObject | Position | str,
        *,
        distance: float | None = None,
        run: bool = True,
        jumps: bool = True,
        timeout: float | None = None,
    ) -> None:
        """Follow a path to whatever `move_to` takes, or raise NoPathError. Height counts.

        It opens doors and steps round creatures. It ends within `distance` metres: 2 of an object,
        or 0.15 of a place, or 0.6 if there is no room to stand on the place itself.
        """
        steps = travelling.go_to(self._machine, _target(target), distance, run, jumps)
        await self._make("go_to", steps, timeout)

    async def turn_to(
        self, target: WorldObject | Position | str | float, *, timeout: float | None = None
    ) -> None:
        """Face an object, a place, or a heading in degrees clockwise from north."""
        aim = target if isinstance(target, int | float) else _target(target)
        await self._make("turn_to", moves.turn_to(aim), timeout)

    async def walk(self, distance: float, *, timeout: float | None = None) -> None:
        """Walk so many metres straight ahead."""
        await self._make("walk", moves.advance(distance, run=False), timeout)

    async def run(self, distance: float, *, timeout: float | None = None) -> None:
        """Run so many metres straight ahead."""
        await self._make("run", moves.advance(distance, run=True), timeout)

    async def follow(
        self,
        target: WorldObject | int | str,
        *,
        distance: float = BESIDE_M,
        seconds: float | None = None,
    ) -> None:
        """Keep near an object, given itself, by id or by name, for so long or until cancelled."""
        leader = self._find(target)._body
        await self._make("follow", travelling.follow(self._machine, leader, distance, seconds))

    async def run_route(
        self, route: Route | StrPath, *, laps: int | None = None, timeout: float | None = None
    ) -> None:
        """Run a route, or a VTank `.nav` file. One that repeats goes on for `laps`, or for ever.

        A node that cannot be obeyed is an event of kind `node_skipped`.
        """
        route = route if isinstance(route, Route) else read_route(route)
        count = None if laps is None else int(within("laps", laps, (1, MOST_LAPS)))
        if route.kind == RouteKind.FOLLOW:
            ids = {other.object_id: other for other in self.nearby(inf)}
            leader = ids.get(route.leader_id)
            # Ids differ between servers, so a name counts for more.
            if leader is None or route.leader_name not in ("", leader.name):
                leader = self._find(route.leader_name)
            steps = travelling.follow(self._machine, leader._body)
        else:
            steps = route_running.run_route(self._machine, route, count)
        await self._make("run_route", steps, timeout)

    async def jump(self, extent: float = 1.0, *, timeout: float | None = None) -> None:
        """Charge to `extent`, from 0 to 1, jump, and land. Keys that are held stay down."""
        await self._make("jump", moves.jump(extent), timeout)

    async def emote(self, motion: str | int, *, timeout: float | None = None) -> None:
        """Play an emote such as `Wave`, or take up a posture such as `Sitting`."""
        await self._make("emote", moves.emote(motion), timeout)

    async def stop(self) -> None:
        """Cancel any move, let go of the keys, and come to rest."""
        await self._make("stop", moves.stop())

    async def use(self, target: WorldObject | int | str, *, timeout: float | None = None) -> None:
        """Go straight to an object and use it: open or shut a door, take a portal, greet an NPC."""
        await self._make("use", using.use(self._machine, self._find(target)._known), timeout)

    async def recall(self, how: str | int = "/ls", *, timeout: float | None = None) -> None:
        """Teleport by a command such as `/ls`, or by a spell, given its name or id."""
        await self._make("recall", recalls.recall(self._machine, how), timeout)

    async def say(self, text: str) -> None:
        """Speak to those nearby. Like `tell` and `command`, it does not interrupt a move."""
        await self._run_errand("say", chat.say(self._machine, text))

    async def tell(self, name: str, text: str) -> None:
        """Speak to one player, however far away."""
        await self._run_errand("tell", chat.tell(self._machine, name, text))

    async def command(self, text: str) -> None:
        """Give a command such as `@teleloc ...`, and wait for any teleport or first reply."""
        await self._run_errand("command", chat.command(self._machine, text))

    async def _run_errand(self, name: str, steps: Steps) -> None:
        errand = self._machine.begin_errand(name, steps)
        try:
            await self._ticker.until(lambda: errand.is_over)
        finally:
            # One that has been sent runs on, so that its answer is not taken for the next one's.
            if not errand.has_started:
                errand.end(errand.error)
        errand.check()

    async def _make(self, name: str, steps: Steps, timeout: float | None = None) -> None:
        limit = None if timeout is None else within("timeout", timeout, (0, inf))
        move = self._machine.begin(name, steps, limit)
        try:
            await self._ticker.until(lambda: move.is_over)
        finally:
            if not move.is_over:
                self._machine.agenda.cancel_move("its task")
        move.check()

    def _find(self, key: WorldObject | int | str) -> WorldObject:
        """If several objects have the name, return the nearest."""
        if isinstance(key, WorldObject):
            return key
        object_filter, others = filter_for(key), self.nearby(inf)
        for other in others:
            if object_filter.fits(other.object_id, other.name, False):
                return other
        hint = did_you_mean(object_filter.text, (other.name for other in others))
        raise TargetLostError(f"there is no object {object_filter.text} in view{hint}")


def _target(target: WorldObject | Position | str) -> moves.Target:
    return target._body if isinstance(target, WorldObject) else target


def _key(name: Key | str) -> Key:
    try:
        return Key(str(name).strip().lower().replace(" ", "_"))
    except ValueError:
        raise InputError(f"unknown key {name!r}; there are {', '.join(Key)}") from None
