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

# In `struct`'s notation: tick, entity, cell, origin, heading, contact, walkable, velocity, style,
# substate, animation, frame, queued animations, pending motions and events.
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
        columns = [BytesWriter() for _ in COLUMN_FORMATS]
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
        return [column.getvalue() for column in columns]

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

    def _add_row(self, columns: list[BytesWriter], body: Body) -> None:
        sequence, player = body.sequence, body.table_player()
        node = sequence.current
        history = self._happened.get(body.id)
        write_i64_le(columns[0], self._script.tick - 1)
        write_i64_le(columns[1], body.id)
        write_i64_le(columns[2], body.cell)
        _write_vector(columns, 3, body.origin)
        write_f64_le(columns[6], self._heading_of(body))
        write_i64_le(columns[7], 1 if body.contact.is_set else 0)
        write_i64_le(columns[8], 1 if body.on_walkable else 0)
        _write_vector(columns, 9, body.velocity)
        write_i64_le(columns[12], ABSENT if player is None else player.style)
        write_i64_le(columns[13], ABSENT if player is None else player.substate)
        write_i64_le(columns[14], ABSENT if node is None else node.animation_id)
        write_f64_le(columns[15], rounded(sequence.playhead, PLACES))
        write_i64_le(columns[16], len(sequence.nodes))
        write_i64_le(columns[17], len(body.need_interpreter().pending))
        write_i64_le(columns[18], 0 if history is None else history.number)

    def _heading_of(self, body: Body) -> float:
        """Most bodies face as they did a tick ago, which spares the trigonometry."""
        if self._next_body == len(self._facings):
            self._facings.append(Facing(body.rotation))
        facing = self._facings[self._next_body]
        if facing.rotation != body.rotation:
            facing = self._facings[self._next_body] = Facing(body.rotation)
        return facing.heading


def _write_vector(columns: list[BytesWriter], first: int, vector: Vec) -> None:
    x, y, z = vector
    write_f64_le(columns[first], rounded(x, PLACES) + 0.0)  # Adding zero turns -0.0 into 0.0.
    write_f64_le(columns[first + 1], rounded(y, PLACES) + 0.0)
    write_f64_le(columns[first + 2], rounded(z, PLACES) + 0.0)


def _is_traced(event: Event) -> bool:
    kind = event.kind
    if kind == events.HOOK:
        return event.code != ANIMATION_DONE_HOOK
    return kind in (events.MOTION_DONE, events.MOTION_FLUSHED, events.MOVE_DONE, events.REFUSED)
