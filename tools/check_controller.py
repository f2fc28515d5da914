#!/usr/bin/env python3
"""Hold the local player's controller, and its run rate, against a capture of the retail client.

A capture has no key presses, so they are inferred: whatever differs between two of the client's
reports is a key that went down or up. Those edges, and the server's own motions and teleports, go
to our controller, and what it reports is compared with what the client did. The stance, hold keys,
speeds and the decision to report at all are the controller's own.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from acmotion.capture.reader import CaptureReader
from acmotion.core.content.commands import NO_COMMAND, RUN_FORWARD
from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, PLAYER_FLAG
from acmotion.core.messages.actions import Jump, MoveToState
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import CreateObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import RawState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.motion.rates import Abilities
from acmotion.core.player.controller import Controller
from acmotion.core.player.stats import Stats
from acmotion.core.traffic.traffic import Record
from acmotion.gamedata.game_data import GameData

RUN_RATE_TOLERANCE = 1e-5
TICK_S = 1 / 30
ANSWER_S = 1.0  # a server's motion this soon after a report answers the same click
PORTAL_SPACE_S = 15.0
BEFORE_AN_ATTACK = "the full stop before an attack or spell, which is no movement key"
IN_PORTAL_SPACE = "a further report on entering the world or leaving portal space"
NO_EDGE = "the same state again, with no edge to infer (losing focus would do that)"
STILL_ANIMATING = "a key released while our nominal animation still left the server in control"
NOT_SENT = "the edges gave no report"
OTHER_STATE = "the edges gave another state"

Edge = Callable[[], object]


@dataclass
class Agreement:
    """`causes` counts the reports that did not match, and `times` says when each was sent."""

    reports: int = 0
    causes: Counter[str] = field(default_factory=Counter)
    times: list[tuple[float, str]] = field(default_factory=list)
    run_key_reports: int = 0  # ours, where the client waited for its next edge to say so
    other_extra_reports: int = 0

    @property
    def matched(self) -> int:
        return self.reports - self.causes.total()


def run_rate_errors(records: list[Record]) -> list[float]:
    """For each RunForward sent for the player: its speed less the rate that the stats give."""
    stats, abilities = Stats(), Abilities()
    player_id = 0
    errors = []
    for message in (record.message for record in records):
        if stats.receive(message):
            stats.update_abilities(abilities)
        if isinstance(message, PlayerDescription):
            player_id = message.object_id
        elif isinstance(message, UpdateMotion) and message.object_id == player_id:
            move = message.movement
            if isinstance(move, InterpretedMovement) and move.state.forward_command == RUN_FORWARD:
                errors.append((move.state.forward_speed or 1.0) - abilities.run_rate)
    return errors


class Keyboard:
    """Works out edges from successive raw states. It never looks at the controller's state."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.stacks: list[list[int]] = [[], [], []]  # forward, sidestep, turn; newest last
        self.auto_run = False
        self.walks = False
        self.interrupted = False  # the server has moved the player since the last report

    def edges_to(self, state: RawState, *, presses_jump: bool) -> Iterator[Edge]:
        auto_run = state.forward_hold_key == RUN_KEY
        forward = None if auto_run else state.forward_command
        shown = [forward, state.sidestep_command, state.turn_command]
        edges = list(self._changes([key or NO_COMMAND for key in shown], auto_run))
        if presses_jump:
            edges.append(self.controller.press_jump)
        if self.walks != (state.hold_key != RUN_KEY):
            self.walks = not self.walks
            yield partial(self.controller.set_run_key, self.walks)
        yield from edges or self._unseen_edges()
        self.interrupted = False

    def _changes(self, shown: list[int], auto_run: bool) -> Iterator[Edge]:
        if auto_run != self.auto_run:
            self.auto_run = auto_run
            if not shown[0]:  # a forward key ends auto-run by itself
                yield self.controller.toggle_auto_run
        for stack, key in zip(self.stacks, shown, strict=True):
            if key and key not in stack:
                stack.append(key)
                yield partial(self.controller.press, key)
            while stack and stack[-1] != key:
                yield partial(self.controller.release, stack.pop(0 if not key else -1))

    def _unseen_edges(self) -> Iterator[Edge]:
        """Edges that change no state: a key let go under its opposite, or one pressed afresh."""
        for stack in self.stacks:
            if len(stack) > 1:
                yield partial(self.controller.release, stack.pop(0))
                return
        for stack in self.stacks:
            if stack and self.interrupted:
                yield partial(self.controller.release, stack[-1])
                yield partial(self.controller.press, stack[-1])
                return


class Rerun:
    """One player, on a level floor with nominal motion, driven by the inferred edges."""

    def __init__(self, player_id: int, first: MoveToState, now: float) -> None:
        self.inbound = GameData(None).open_world(now).inbound
        self.inbound.set_player(player_id)
        physics = Physics(
            DEFAULT_STATE,
            position=first.position,
            setup=0x02000001,
            motion_table=0x09000001,
            instance_seq=first.instance_seq,
            server_control_seq=first.server_control_seq,
            teleport_seq=first.teleport_seq,
        )
        self.inbound.receive(
            CreateObject(player_id, physics, "", 1, CREATURE_ITEM_TYPE, PLAYER_FLAG)
        )
        self.player = self.inbound.objects[player_id]
        self.inbound.listener = self.controller = Controller(self.player)
        self.keyboard = Keyboard(self.controller)
        self.motions: list[UpdateMotion] = []

    def wait_until(self, time: float) -> None:
        world = self.inbound.world
        while world.now + TICK_S <= time:
            world.advance(world.now + TICK_S)
            world.take_events()
            self.controller.update()

    def hear_motions(self, up_to: int) -> None:
        """The log can show a motion just before a report that the client sent ahead of it."""
        while self.motions and not is_newer(self.motions[0].server_control_seq, up_to):
            motion = self.motions.pop(0)
            self.player.stamps.movement = (motion.movement_seq - 1) & 0xFFFF
            self.inbound.receive(motion)
            self.keyboard.interrupted = True

    def teleport(self, update: UpdatePosition) -> None:
        self.player.stamps.position = (update.position_seq - 1) & 0xFFFF
        self.player.stamps.force_position = update.force_position_seq
        self.inbound.receive(update)

    def reports(self) -> list[MoveToState]:
        return [each for each in self.controller.take_messages() if isinstance(each, MoveToState)]


def compare_reports(records: list[Record]) -> Agreement:
    play = _own_records(records)
    sent = [(r.time, r.message) for r in play if isinstance(r.message, MoveToState)]
    rerun = Rerun(_player_id(records), sent[0][1], sent[0][0])
    agreement = Agreement()
    jump_presses = _jump_presses(play)
    arrived_at = sent[0][0]
    for index, record in enumerate(play):
        message = record.message
        rerun.wait_until(record.time)
        if isinstance(message, UpdateMotion):
            rerun.motions.append(message)
            rerun.hear_motions(sent[min(agreement.reports, len(sent) - 1)][1].server_control_seq)
        elif isinstance(message, UpdatePosition):
            if is_newer(message.teleport_seq, rerun.player.stamps.teleport):
                arrived_at = record.time
                rerun.teleport(message)
        elif isinstance(message, Jump):
            rerun.controller.release_jump()
        elif isinstance(message, MoveToState):
            rerun.hear_motions(message.server_control_seq)
            cause = _follow(rerun, message, index in jump_presses, agreement)
            if cause == NO_EDGE:
                cause = _why_repeated(play, index, arrived_at)
            agreement.reports += 1
            if cause:
                agreement.causes[cause] += 1
                agreement.times.append((record.time, cause))
    return agreement


def _follow(rerun: Rerun, theirs: MoveToState, presses_jump: bool, agreement: Agreement) -> str:
    """Feed the edges that lead to a report. Return why ours differs, or "" if it does not."""
    ours = rerun.reports()
    walked = rerun.keyboard.walks
    is_entry = agreement.reports == 0 and theirs.raw_state == RawState()
    edges = list(
        () if is_entry else rerun.keyboard.edges_to(theirs.raw_state, presses_jump=presses_jump)
    )
    for number, edge in enumerate(edges):
        edge()
        if number == 0 and walked != rerun.keyboard.walks and len(edges) > 1:
            agreement.run_key_reports += len(rerun.reports())
    ours += rerun.reports()
    if not ours:
        if not edges:
            return NO_EDGE
        return STILL_ANIMATING if rerun.controller.server_controlled else NOT_SENT
    agreement.other_extra_reports += len(ours) - 1
    same = (ours[-1].raw_state, ours[-1].standing_long_jump) == (
        theirs.raw_state,
        theirs.standing_long_jump,
    )
    return "" if same else OTHER_STATE


def _player_id(records: list[Record]) -> int:
    """The object whose autonomous motions most often come straight after the client's reports."""
    echoes: Counter[int] = Counter()
    awaited = False
    for message in (record.message for record in records):
        if isinstance(message, MoveToState):
            awaited = True
        elif awaited and isinstance(message, UpdateMotion) and message.autonomous:
            echoes[message.object_id] += 1
            awaited = False
    return echoes.most_common(1)[0][0]


def _own_records(records: list[Record]) -> list[Record]:
    player_id = _player_id(records)

    def is_own(message: object) -> bool:
        if isinstance(message, UpdateMotion):
            return message.object_id == player_id and not message.autonomous
        if isinstance(message, UpdatePosition):
            return message.object_id == player_id
        return isinstance(message, MoveToState | Jump)

    # The actions of one datagram can be stored out of order.
    own = [record for record in records if is_own(record.message)]
    return sorted(own, key=lambda record: (record.packet, getattr(record.message, "action_seq", 0)))


def _jump_presses(play: list[Record]) -> set[int]:
    """A long jump's press is flagged. Any other is the report about `extent` seconds earlier."""
    presses = set()
    since_jump: list[tuple[int, MoveToState]] = []
    for index, record in enumerate(play):
        if isinstance(record.message, MoveToState):
            since_jump.append((index, record.message))
        elif isinstance(record.message, Jump) and since_jump:
            began = record.time - record.message.extent
            flagged = [at for at, report in since_jump if report.standing_long_jump]
            nearest = min((abs(play[at].time - began), -at) for at, _ in since_jump)
            presses.add(flagged[0] if flagged else -nearest[1])
            since_jump = []
    return presses


def _why_repeated(play: list[Record], index: int, arrived_at: float) -> str:
    now = play[index].time
    for record in play[index + 1 : index + 5]:
        if isinstance(record.message, UpdateMotion) and record.time - now < ANSWER_S:
            return BEFORE_AN_ATTACK
    return IN_PORTAL_SPACE if now - arrived_at < PORTAL_SPACE_S else NO_EDGE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path)
    parser.add_argument("--list", action="store_true", help="list each report that differs")
    options = parser.parse_args()
    records = list(CaptureReader(options.capture))
    if not any(isinstance(record.message, MoveToState) for record in records):
        parser.error(f"the player never moves in {options.capture}")

    errors = [abs(error) for error in run_rate_errors(records)]
    equal = sum(error <= RUN_RATE_TOLERANCE for error in errors)
    if errors:
        print(f"run rate: {equal} of {len(errors)} echoes equal (worst {max(errors):.1e})")
    else:
        print("run rate: the capture has no stats, or no running")

    found = compare_reports(records)
    share = found.matched / found.reports
    print(f"raw states: {found.matched} of {found.reports} match ({share:.1%})")
    for cause, count in found.causes.most_common():
        print(f"{count:6}  {cause}")
    print("reports of ours that the client did not send:")
    print(f"{found.run_key_reports:6}  for the run key, which it reported only with its next edge")
    print(f"{found.other_extra_reports:6}  where one report stands for several edges")
    if options.list:
        for time, cause in found.times:
            print(f"{time:10.3f}  {cause}")


if __name__ == "__main__":
    main()
