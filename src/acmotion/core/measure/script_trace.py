"""A scenario's trace, gathered as columns of packed numbers."""

from typing import Final, final

from librt.strings import BytesWriter, write_f64_le, write_i64_le
from mypy_extensions import mypyc_attr

from acmotion.core.body.body import Body
from acmotion.core.columns.decimals import PLACES, rounded
from acmotion.core.content.animation import ANIMATION_DONE_HOOK
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.space.rotation import Quat, heading_of
from acmotion.core.space.vector import Vec
from acmotion.core.world.script import Script

# These are in `struct`'s notation, and in the order of `Columns.packed`.
COLUMN_FORMATS: Final = "qqqddddqqdddqqqdqqq"
ABSENT: Final = -1  # the style, substate or animation of a body that has none


@final
class History:
    """Some events in order. Rows to which the same things happened share one, and its `number`."""

    def __init__(self, number: int, happened: list[Event]) -> None:
        self.number: Final = number
        self.events: Final = happened
        self.longer: Final[dict[tuple[int, int, str], History]] = {}


@final
@mypyc_attr(acyclic=True)
class Facing:
    def __init__(self, rotation: Quat) -> None:
        self.rotation: Final = rotation
        self.heading: Final = rounded(heading_of(rotation), PLACES) % 360.0


@final
class VectorColumns:
    def __init__(self) -> None:
        self.x: Final = BytesWriter()
        self.y: Final = BytesWriter()
        self.z: Final = BytesWriter()

    def add(self, vector: Vec) -> None:
        x, y, z = vector
        write_f64_le(self.x, rounded(x, PLACES) + 0.0)  # Adding zero turns -0.0 into 0.0.
        write_f64_le(self.y, rounded(y, PLACES) + 0.0)
        write_f64_le(self.z, rounded(z, PLACES) + 0.0)


@final
class Columns:
    def __init__(self) -> None:
        self.tick: Final = BytesWriter()
        self.entity: Final = BytesWriter()
        self.cell: Final = BytesWriter()
        self.origin: Final = VectorColumns()
        self.heading: Final = BytesWriter()
        self.contact: Final = BytesWriter()
        self.on_walkable: Final = BytesWriter()
        self.velocity: Final = VectorColumns()
        self.style: Final = BytesWriter()
        self.substate: Final = BytesWriter()
        self.animation: Final = BytesWriter()
        self.frame: Final = BytesWriter()
        self.queued_animations: Final = BytesWriter()
        self.pending_motions: Final = BytesWriter()
        self.events: Final = BytesWriter()

    def packed(self) -> list[bytes]:
        origin, velocity = self.origin, self.velocity
        columns = [self.tick, self.entity, self.cell, origin.x, origin.y, origin.z, self.heading]
        columns += [self.contact, self.on_walkable, velocity.x, velocity.y, velocity.z]
        columns += [self.style, self.substate, self.animation, self.frame]
        columns += [self.queued_animations, self.pending_motions, self.events]
        return [column.getvalue() for column in columns]


@final
class ScriptRecorder:
    def __init__(self, script: Script, ticks: int) -> None:
        self.histories: Final = [History(0, [])]
        self._script: Final = script
        self._ticks: Final = ticks
        self._bodies: list[Body] = []
        self._next_body = 0
        self._facings: Final[list[Facing]] = []  # These are in the order of the bodies.
        self._happened: Final[dict[int, History]] = {}

    def take_columns(self, most_rows: int) -> list[bytes]:
        """Step the script as far as these rows need. The columns are empty once it has ended."""
        columns = Columns()
        rows = 0
        while rows < most_rows:
            if self._next_body < len(self._bodies):
                self._add_row(columns, self._bodies[self._next_body])
                self._next_body += 1
                rows += 1
            elif self._script.tick < self._ticks:
                self._step()
            else:
                break
        return columns.packed()

    def _step(self) -> None:
        self._happened.clear()
        for event in self._script.step():
            if _is_traced(event):
                self._note(event)
        self._bodies = list(self._script.world.in_order)
        self._next_body = 0

    def _note(self, event: Event) -> None:
        history = self._happened.get(event.object_id, self.histories[0])
        key = (event.kind, event.code, event.subject)
        longer = history.longer.get(key)
        if longer is None:
            longer = history.longer[key] = History(len(self.histories), [*history.events, event])
            self.histories.append(longer)
        self._happened[event.object_id] = longer

    def _add_row(self, columns: Columns, body: Body) -> None:
        sequence, player = body.sequence, body.table_player()
        node = sequence.current
        history = self._happened.get(body.id)
        write_i64_le(columns.tick, self._script.tick - 1)
        write_i64_le(columns.entity, body.id)
        write_i64_le(columns.cell, body.cell)
        columns.origin.add(body.origin)
        write_f64_le(columns.heading, self._heading_of(body))
        write_i64_le(columns.contact, 1 if body.contact.is_set else 0)
        write_i64_le(columns.on_walkable, 1 if body.on_walkable else 0)
        columns.velocity.add(body.velocity)
        write_i64_le(columns.style, ABSENT if player is None else player.style)
        write_i64_le(columns.substate, ABSENT if player is None else player.substate)
        write_i64_le(columns.animation, ABSENT if node is None else node.animation_id)
        write_f64_le(columns.frame, rounded(sequence.playhead, PLACES))
        write_i64_le(columns.queued_animations, len(sequence.nodes))
        write_i64_le(columns.pending_motions, len(body.need_interpreter().pending))
        write_i64_le(columns.events, 0 if history is None else history.number)

    def _heading_of(self, body: Body) -> float:
        """Most bodies face as they did a tick ago, which spares the trigonometry."""
        if self._next_body == len(self._facings):
            self._facings.append(Facing(body.rotation))
        facing = self._facings[self._next_body]
        if facing.rotation != body.rotation:
            facing = self._facings[self._next_body] = Facing(body.rotation)
        return facing.heading


def _is_traced(event: Event) -> bool:
    kind = event.kind
    if kind == events.HOOK:
        return event.code != ANIMATION_DONE_HOOK
    return kind in (events.MOTION_DONE, events.MOTION_FLUSHED, events.MOVE_DONE, events.REFUSED)
