"""The text of a `.nav` file: one value on each line. See docs/spec/routes.md."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from math import isfinite
from typing import Any, NamedTuple, NoReturn, TypeVar

from acmotion.errors import InputError
from acmotion.routes.nodes import RouteKind, RouteNode, RouteNodeKind
from acmotion.support.file_kinds import ROUTE, what_it_is

T = TypeVar("T")

HEADER = "uTank2 NAV 1.2"
LARGEST_FILE = 16 * 2**20  # bytes
LARGEST_COORDINATE = 1000.0  # map units; the map ends at about 102
LONGEST_WAIT_MS = 2**31
QUOTED_LENGTH = 40
LINE_END = re.compile(r"\r*\n|\r")
INTEGER = re.compile(r"[-+]?[0-9]{1,10}")
NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)


class Contents(NamedTuple):
    kind: RouteKind
    nodes: Sequence[RouteNode] = ()
    leader_name: str = ""
    leader_id: int = 0


class Lines:
    """Takes values in order. Each method is told what it reads, for the error."""

    def __init__(self, text: str, name: str) -> None:
        self._lines = LINE_END.split(text.removesuffix("\n").removesuffix("\r"))
        self._name = name
        self._taken = 0
        self.within = ""

    def fail(self, problem: str) -> NoReturn:
        raise InputError(f"{self._name}, line {self._taken}: {self.within}{problem}")

    def text(self, what: str) -> str:
        self._taken += 1
        if self._taken > len(self._lines):
            self.fail(f"the file ends where {what} should be")
        return self._lines[self._taken - 1]

    def integer(self, what: str, low: int = 0, high: int = 2**32 - 1) -> int:
        word = self.text(what).strip()
        if not (INTEGER.fullmatch(word) and low <= int(word) <= high):
            self._refuse(what, f"a whole number from {low} to {high}", word)
        return int(word)

    def id(self, what: str) -> int:
        return self.integer(what, -(2**31)) & 0xFFFFFFFF

    def number(self, what: str, low: float, high: float) -> float:
        word = self.text(what).strip().replace("\N{MINUS SIGN}", "-")
        value = float(word.replace(",", ".")) if NUMBER.fullmatch(word) else None
        if value is None or not (isfinite(value) and low <= value <= high):
            self._refuse(what, f"a number from {low:.0f} to {high:.0f}", word)
        return value

    def duration(self, what: str) -> float:
        return self.number(what, 0, LONGEST_WAIT_MS)

    def angle(self, what: str) -> float:
        return self.number(what, -3600, 3600)

    def place(self, what: str) -> tuple[float, float, float]:
        east, north, height = (
            self.number(f"{what} {axis}", -LARGEST_COORDINATE, LARGEST_COORDINATE)
            for axis in ("east", "north", "height")
        )
        return east, north, height

    def flag(self, what: str) -> bool:
        word = self.text(what).strip()
        if word.lower() not in ("true", "false"):
            self._refuse(what, "True or False", word)
        return word.lower() == "true"

    def choice(self, what: str, choices: list[T], first: int) -> T:
        return choices[self.integer(what, first, first + len(choices) - 1) - first]

    def finish(self, problem: str) -> None:
        self.within = ""
        while self._taken < len(self._lines):
            if self.text("").strip():
                self.fail(problem)

    def _refuse(self, what: str, wanted: str, word: str) -> NoReturn:
        self.fail(f"{what} must be {wanted}, not {word[:QUOTED_LENGTH]!r}")


class Field(NamedTuple):
    attribute: str
    read: Callable[[Lines, str], object]
    what: str


_OBJECT_ID = Field("object_id", Lines.id, "the object's id")
_NAME = Field("name", Lines.text, "the object's name")
_NAMED_OBJECT = (
    _NAME,
    Field("object_class", Lines.integer, "the object's class"),
    Field("object_is_placed", Lines.flag, "the line after the object's class"),
    Field("object_at", Lines.place, "the object's"),
)
OWN_FIELDS: dict[RouteNodeKind, tuple[Field, ...]] = {
    RouteNodeKind.POINT: (),
    RouteNodeKind.PORTAL: (_OBJECT_ID,),
    RouteNodeKind.RECALL: (Field("spell_id", Lines.integer, "the spell's id"),),
    RouteNodeKind.PAUSE: (Field("milliseconds", Lines.duration, "the pause in milliseconds"),),
    RouteNodeKind.CHAT: (Field("text", Lines.text, "the text"),),
    RouteNodeKind.VENDOR: (_OBJECT_ID, _NAME),
    RouteNodeKind.USE: _NAMED_OBJECT,
    RouteNodeKind.TALK: _NAMED_OBJECT,
    RouteNodeKind.CHECKPOINT: (),
    RouteNodeKind.JUMP: (
        Field("heading", Lines.angle, "the heading"),
        Field("walk", Lines.flag, "whether Shift is held"),
        Field("milliseconds", Lines.duration, "the charge in milliseconds"),
    ),
}


def is_route(start: bytes) -> bool:
    """Whether a file that begins like this is meant for a route, of whatever version."""
    return start.decode(json.detect_encoding(start), errors="replace").startswith("uTank2 NAV")


def parse(data: bytes, name: str) -> Contents:
    lines = Lines(_decode(data, name), name)
    if lines.text("the header").strip() != HEADER:
        lines.fail(f"a VTank route begins with the line {HEADER!r}")
    kind = lines.choice("the route's kind", list(RouteKind), 1)
    if kind == RouteKind.FOLLOW:
        contents = Contents(kind, (), lines.text("the leader's name"), lines.id("the leader's id"))
        lines.finish("a route that follows someone ends after the leader's id")
        return contents
    count = lines.integer("the number of nodes")
    nodes = []
    for number in range(1, count + 1):
        lines.within = f"in node {number} of {count}, "
        nodes.append(_read_node(lines))
    lines.finish(f"there is more here, but line 3 gives the number of nodes as {count}")
    return Contents(kind, nodes)


def compose(contents: Contents) -> bytes:
    return "".join(f"{line}\r\n" for line in _lines_of(contents)).encode(errors="replace")


def _decode(data: bytes, name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name}: is over {LARGEST_FILE >> 20} MB, the limit for a route")
    if not is_route(data[:100]) and (other := what_it_is(data)) not in (None, ROUTE):
        raise InputError(f"{name}: {other}")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: this is not UTF-8 text; save it as that") from None


def _read_node(lines: Lines) -> RouteNode:
    kind = lines.choice("the type", list(RouteNodeKind), 0)
    place = lines.place("its")
    lines.number("the line after its height", 0, 0)
    own: dict[str, Any] = {each.attribute: each.read(lines, each.what) for each in OWN_FIELDS[kind]}
    return RouteNode(kind, *place, **own)


def _lines_of(contents: Contents) -> Iterator[str]:
    yield HEADER
    yield str(list(RouteKind).index(contents.kind) + 1)
    if contents.kind == RouteKind.FOLLOW:
        yield from _written(contents.leader_name)
        yield str(_signed(contents.leader_id))
        return
    yield str(len(contents.nodes))
    for node in contents.nodes:
        yield from _written((list(RouteNodeKind).index(node.kind), node.east, node.north))
        yield from _written((node.height, 0))
        for each in OWN_FIELDS[node.kind]:
            value = getattr(node, each.attribute)
            yield from _written(_signed(value) if each is _OBJECT_ID else value)


def _written(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for each in value:
            yield from _written(each)
    elif isinstance(value, float):
        yield repr(float(value)).upper().removesuffix(".0")
    elif LINE_END.search(str(value)):
        raise InputError(f"a route file cannot hold a line break, as in {value!r}")
    else:
        yield str(value)


def _signed(id: int) -> int:
    return id - 2**32 if id >= 2**31 else id
