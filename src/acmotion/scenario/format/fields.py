"""Kinds of JSON value. Each reads a value as people write it, and describes itself as a schema.

A record is a dataclass whose fields are `Annotated[type, kind, "what it means"]`, so the format is
stated once, and the reader, its errors and the published JSON Schema all follow from it.

This is written by hand, and not with pydantic or msgspec, because most of it would have to be
written around them: keys are taken in any letter case, and an error suggests the name that was
meant. Importing pydantic would also slow the start of every command that reads a scenario.
"""

import dataclasses
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from acmotion.errors import InputError
from acmotion.support.text import did_you_mean

JsonSchema = dict[str, Any]
LONGEST_QUOTE = 60  # characters of a wrong value that an error repeats
LISTED_CHOICES = 20


class FieldError(InputError):
    """A wrong value, and the way to it, such as `events[3].motion`."""

    def __init__(self, problem: str, *path: str | int) -> None:
        super().__init__(problem, *path)
        self.problem = problem
        self.path = path

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        place = "".join(steps).removeprefix(".")
        return f"{place}: {self.problem}" if place else self.problem


class Kind(ABC):
    @abstractmethod
    def read(self, value: object) -> Any:
        """Return the value in the form that we use, or raise InputError."""

    @abstractmethod
    def schema(self, definitions: JsonSchema) -> JsonSchema:
        """Describe the usual spelling, adding any shared parts to `definitions`."""

    def read_at(self, step: str | int, value: object) -> Any:
        try:
            return self.read(value)
        except InputError as error:
            raise _located(error, step) from None


def _located(error: InputError, step: str | int) -> FieldError:
    if isinstance(error, FieldError):
        return FieldError(error.problem, step, *error.path)
    return FieldError(str(error), step)


def expected(what: str, value: object) -> FieldError:
    if isinstance(value, Mapping | list | tuple):
        shown = "an object" if isinstance(value, Mapping) else f"a list of {len(value)}"
    else:
        shown = json.dumps(value, ensure_ascii=False, default=repr)[:LONGEST_QUOTE]
    return FieldError(f"expected {what}, not {shown}")


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    known = list(choices)
    listed = f"; expected one of {', '.join(known)}" if len(known) <= LISTED_CHOICES else ""
    return f"unknown {what} {word[:LONGEST_QUOTE]!r}{did_you_mean(word, known) or listed}"


def folded_keys(value: object) -> dict[str, object]:
    """Return an object's members by lower-case name."""
    if type(value) is dict and _are_folded(*value):
        return value.copy()
    if not isinstance(value, Mapping):
        raise expected("an object in { }", value)
    members = {str(key).strip().lower(): member for key, member in value.items()}
    if len(members) != len(value):
        raise FieldError("a field is given twice")
    return members


@lru_cache(256)
def _are_folded(*keys: object) -> bool:
    return all(key == str(key).strip().lower() for key in keys)


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float
    whole: bool = False

    def read(self, value: Any) -> Any:
        is_plain = type(value) is (int if self.whole else float)
        if is_plain and self.low <= value <= self.high:
            return value
        if (
            isinstance(value, (int, float))
            and not isinstance(value, bool)
            and self.low <= value <= self.high
            and not (self.whole and value % 1)
        ):
            return int(value) if self.whole else float(value)
        if self.low == self.high:
            raise expected(f"{self.low:g}", value)
        what = "a whole number" if self.whole else "a number"
        raise expected(f"{what} from {self.low:.10g} to {self.high:.10g}", value)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        type = "integer" if self.whole else "number"
        return {"type": type, "minimum": self.low, "maximum": self.high}


class Flag(Kind):
    def read(self, value: object) -> bool:
        if value not in (True, False):
            raise expected("true or false", value)
        return bool(value)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "boolean"}


class Text(Kind):
    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise expected("text in quotes", value)
        return value

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "string"}


@dataclass(frozen=True)
class Choice(Kind):
    words: tuple[str, ...]

    def read(self, value: object) -> str:
        word = Text().read(value).strip()
        if word.lower() not in self.words:
            raise FieldError(unknown("value", word, self.words))
        return word.lower()

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"enum": list(self.words)}


@dataclass(frozen=True)
class Parsed(Kind):
    """A value with a parser of its own, and a schema that is shared under `name`."""

    name: str
    parse: Callable[[object], Any]
    describe: Callable[[JsonSchema], JsonSchema]

    def read(self, value: object) -> Any:
        return self.parse(value)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        definitions[self.name] = self.describe(definitions)
        return {"$ref": f"#/$defs/{self.name}"}


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind
    fewest: int
    most: int

    def read(self, value: object) -> tuple[Any, ...]:
        if not isinstance(value, (list, tuple)) or not self.fewest <= len(value) <= self.most:
            size = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
            raise expected(f"a list of {size}", value)
        items: list[Any] = []
        try:
            items.extend(map(self.item.read, value))
        except InputError as error:
            raise _located(error, len(items)) from None
        return tuple(items)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        items = self.item.schema(definitions)
        return {"type": "array", "items": items, "minItems": self.fewest, "maxItems": self.most}


class Record(Kind):
    """An object read into a dataclass. A field that is null counts as absent."""

    def __init__(self, build: type[Any]) -> None:
        self._build = build
        fields = dataclasses.fields(build)
        self._notes: dict[str, Any] = {f.name: vars(f.type)["__metadata__"] for f in fields}
        self._required = [f.name for f in fields if f.default is dataclasses.MISSING]
        self._readers = {name: kind.read for name, (kind, *_) in self._notes.items()}

    def read(self, value: Any) -> Any:
        readers, members = self._readers, {}
        is_plain = type(value) is dict and value.keys() <= readers.keys()
        for name, member in (value if is_plain else folded_keys(value)).items():
            read = readers.get(name)
            if read is None:
                raise FieldError(unknown("field", name, self._notes), name[:LONGEST_QUOTE])
            if member is not None:
                try:
                    members[name] = read(member)
                except InputError as error:
                    raise _located(error, name) from None
        for name in self._required:
            if name not in members:
                raise FieldError("this field is required", name)
        return self._build(**members)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        properties = {
            name: kind.schema(definitions) | ({"description": meaning[-1]} if meaning else {})
            for name, (kind, *meaning) in self._notes.items()
        }
        return {
            "description": self._build.__doc__,
            "type": "object",
            "properties": properties,
            "required": list(self._required),
            "additionalProperties": False,
        }


@dataclass(frozen=True)
class Tagged(Kind):
    """One of several kinds of object, told apart by the word in the field named `tag`."""

    tag: str
    choices: Mapping[str, Kind]

    def read(self, value: object) -> Any:
        members = folded_keys(value)
        if self.tag not in members:
            raise FieldError(f"this field is required: one of {', '.join(self.choices)}", self.tag)
        word = members.pop(self.tag)
        if not isinstance(word, str) or word not in self.choices:
            word = str(Choice(tuple(self.choices)).read_at(self.tag, word))
        return self.choices[word].read(members)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        cases = []
        for word, kind in self.choices.items():
            form = kind.schema(definitions)
            for each in [form, *(case["then"] for case in form.get("allOf", ()))]:
                each["properties"] = {self.tag: {"const": word}, **each["properties"]}
            condition = {"properties": {self.tag: {"const": word}}, "required": [self.tag]}
            cases.append({"if": condition, "then": form})
        tag = {self.tag: {"enum": list(self.choices)}}
        return {"type": "object", "properties": tag, "required": [self.tag], "allOf": cases}
