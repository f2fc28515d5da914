"""Running a route: its points along paths, and each other node by the move that it stands for."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from math import dist

from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.space.cells import NOWHERE, world_point
from acmotion.core.space.vector import Vec
from acmotion.errors import (
    ChatError,
    InputError,
    MoveCancelledError,
    MoveError,
    NoPathError,
    TargetLostError,
)
from acmotion.live.client import chat, recalls, using
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.moves import steered
from acmotion.live.client.steering import Steering
from acmotion.live.client.task import Frames, Steps
from acmotion.live.client.travelling import PlayerJourney
from acmotion.navigation import itinerary
from acmotion.navigation.api import BESIDE_M
from acmotion.navigation.itinerary import Entry
from acmotion.navigation.journey import Stop
from acmotion.navigation.planner import POINT_SLACK_M, Slices
from acmotion.routes.nodes import LONGEST_LEG_M, RouteNode, RouteNodeKind, teleports, to_metres
from acmotion.routes.route import Route
from acmotion.support.values import hex_id
from acmotion.values.events import ClientEvent, ClientEventKind
from acmotion.values.objects import WorldObject

APPEARING_S = 3.0  # After a teleport, the objects around arrive within this long.
CHECKPOINT_S = 1.0  # A server that disagrees with a position has said so by then.
PORTAL_AT_HAND_M = 5.0
SAY = re.compile(r"[/@](?:s|say)\s+(.+)", re.IGNORECASE)
TELL = re.compile(r"[/@](?:t|tell)\s+([^,]+),\s*(.+)", re.IGNORECASE)
# The game takes / and @ alike. Here only @ goes to the server, unless it names a known plug-in.
PLUG_IN = re.compile(r"/|@(?:vt|vi|ub|mt|mf|og|vtank)\b", re.IGNORECASE)


def run_route(machine: ClientMachine, route: Route, laps: int | None = None) -> Steps:
    return steered(lambda steering: _Run(machine, steering).steps(route, laps))


class _Run:
    def __init__(self, machine: ClientMachine, steering: Steering) -> None:
        self._machine, self._steering = machine, steering
        self._controller = steering.controller
        self._last_seen = self._here()  # before any teleport

    def steps(self, route: Route, laps: int | None) -> Frames:
        for stretch in itinerary.stretches(itinerary.entries_from(route, self._here(), laps)):
            first = next(stretch)
            if first.node.is_place:
                yield from self._travel(first, stretch)
            else:
                yield from self._obey(first)
            yield

    def _here(self) -> Vec:
        return world_point(self._steering.body.cell, self._steering.body.origin)

    def _journey(self) -> PlayerJourney:
        return PlayerJourney(self._machine, self._steering)

    def _travel(self, first: Entry, rest: Iterator[Entry]) -> Frames:
        """Routes often take a portal by running into it, with no node to say so."""
        if not itinerary.is_walkable_from(self._here(), first.node):
            yield from self._take_portal_at_hand()
        last = first

        def stops() -> Iterator[Stop]:
            nonlocal last
            for last in chain([first], rest):
                yield last.stop()

        journey, upcoming = self._journey(), stops()
        unreached: dict[Stop, NoPathError] = {}
        while True:
            began = self._steering.now
            try:
                if (yield from self._until_teleported(journey.through(upcoming))):
                    break
            except NoPathError as error:
                if (cause := unreached.get(journey.waiting[0])) is not None:
                    why = f"{cause}. The portal at hand was taken, and did not lead there"
                    raise NoPathError(why, cause.nearest, cause.distance_m) from None
                if not (yield from self._take_portal_at_hand()):
                    raise
                unreached = {journey.waiting[0]: error}
                continue
            yield from self._steering.stand()
            self._drop_stops_behind(journey, self._machine.last_portal_trip >= began)
        if last.node.kind == RouteNodeKind.CHECKPOINT:
            yield from self._confirm(last)

    def _drop_stops_behind(self, journey: PlayerJourney, by_portal: bool) -> None:
        """A point just beyond a teleporter only leads into it. Any other has been missed."""
        while journey.waiting and not self._is_on_this_side(journey.waiting[0], journey):
            stop = journey.waiting.popleft()
            if dist(stop.place(NOWHERE).point, self._last_seen) <= PORTAL_AT_HAND_M:
                continue
            if not by_portal:
                raise MoveCancelledError(f"{stop.label}run_route was cancelled by a teleport")
            self._skip(RouteNodeKind.POINT, f"{stop.label}a portal on the way left it behind")

    def _until_teleported(self, frames: Frames) -> Slices[bool]:
        """Return whether the frames came to their end."""
        stamps = self._controller.player.stamps
        before = stamps.teleport
        with self._machine.agenda.riding_teleports(), closing(frames):
            for _ in frames:
                self._last_seen = self._here()
                yield
                if stamps.teleport != before:
                    return False
        return True

    def _is_on_this_side(self, stop: Stop, journey: PlayerJourney) -> bool:
        body = self._steering.body
        point = stop.place(body.cell).point
        return dist(point, self._here()) <= LONGEST_LEG_M and (
            not body.in_real_geometry()
            or journey.planner.stance_on_route(point, body.cell) is not None
        )

    def _take_portal_at_hand(self) -> Slices[bool]:
        here = self._here()
        portals = [each for each in self._objects() if WorldObject(each).is_portal]
        nearest = min(portals, key=lambda each: dist(_point(each), here), default=None)
        if nearest is None or dist(_point(nearest), here) > PORTAL_AT_HAND_M:
            return False
        yield from using.use(self._machine, nearest)(self._controller)
        return True

    def _confirm(self, entry: Entry) -> Frames:
        """Report the position, and go there again for as long as the server takes it back."""
        while True:
            here = self._here()
            self._controller.reporter.send_position(self._controller.player)
            yield from self._wait(CHECKPOINT_S)
            if dist(here, self._here()) <= POINT_SLACK_M:
                return
            yield from self._journey().through([entry.stop()])

    def _obey(self, entry: Entry) -> Frames:
        """If a teleport fails, the rest of the route cannot be run. Anything else is an event."""
        try:
            yield from self._act(entry.node)
        except (MoveError, ChatError, InputError) as error:
            is_recall = recalls.recall_command(entry.node.text) and entry.node.text[0] in "/@"
            if teleports(entry.node) or is_recall:
                raise type(error)(f"{entry.label}{error}") from None
            self._skip(entry.node.kind, f"{entry.label}{error}")

    def _skip(self, kind: RouteNodeKind, why: str) -> None:
        event = ClientEvent(
            ClientEventKind.NODE_SKIPPED,
            self._machine.player_id,
            self._steering.now,
            kind.value,
            success=False,
            text=why,
        )
        self._machine.events.waiting.append(event)

    def _act(self, node: RouteNode) -> Frames:
        match node.kind:
            case RouteNodeKind.PAUSE:
                return self._wait(node.milliseconds / 1000)
            case RouteNodeKind.CHAT:
                return self._chat(node.text.strip())(self._controller)
            case RouteNodeKind.RECALL:
                return recalls.recall(self._machine, node.spell_id)(self._controller)
            case RouteNodeKind.JUMP:
                return itinerary.jump(self._journey().legs, node)
            case RouteNodeKind.VENDOR:
                raise InputError(f"acmotion does not trade, so it did not open {node.name!r}")
        return self._use(node)

    def _chat(self, text: str) -> Steps:
        machine = self._machine
        if not text.startswith(("/", "@")):
            return chat.say(machine, text)
        if recalls.recall_command(text) is not None:
            return recalls.recall(machine, text)
        if said := SAY.fullmatch(text):
            return chat.say(machine, said[1])
        if told := TELL.fullmatch(text):
            return chat.tell(machine, told[1], told[2])
        if PLUG_IN.match(text):
            raise InputError(f"{text!r} is a command for a plug-in or the game's own client")
        return lambda controller: self._command(chat.command(machine, text))

    def _command(self, steps: Steps) -> Frames:
        with self._machine.agenda.riding_teleports():
            yield from steps(self._controller)
        yield from self._steering.settle()

    def _use(self, node: RouteNode) -> Frames:
        end = self._steering.now + APPEARING_S
        while not (found := [each for each in self._objects() if _fits(each, node)]):
            if self._steering.now > end:
                wanted = repr(node.name) if node.name else hex_id(node.object_id)
                raise TargetLostError(f"there is no object {wanted} in view")
            yield
        place = to_metres(node.object_at) if node.object_is_placed else self._here()
        target = min(found, key=lambda each: dist(_point(each), place))
        yield from self._journey().through([Stop(target.body, BESIDE_M, "", True)])
        yield from using.use(self._machine, target)(self._controller)

    def _objects(self) -> list[ServerObject]:
        world = self._machine.world
        return [] if world is None else list(world.placed())

    def _wait(self, seconds: float) -> Frames:
        end = self._steering.now + seconds
        with self._machine.agenda.riding_teleports():  # A pause is often there to await one.
            while self._steering.now < end:
                yield


def _fits(known: ServerObject, node: RouteNode) -> bool:
    if node.kind == RouteNodeKind.PORTAL:
        return known.body.id == node.object_id
    return known.description.name.casefold() == node.name.strip().casefold()


def _point(known: ServerObject) -> Vec:
    return world_point(known.body.cell, known.body.origin)
