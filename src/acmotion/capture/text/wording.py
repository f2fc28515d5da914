"""A message as one line for people, with motions, stances and flags by name."""

from collections.abc import Callable, Mapping
from typing import Any

from acmotion.capture.text.values import BOOLEAN_FIELDS
from acmotion.core.content.commands import INVALID, command_name
from acmotion.core.space.rotation import heading_of
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.core.traffic.traffic import Record
from acmotion.support.flag_names import MOVE_FLAGS, PHYSICS_FLAGS, flag_names
from acmotion.support.text import printable
from acmotion.support.values import clock_text

HOLD_KEYS = {0: "current", 1: "walk", 2: "run"}
# These only hold other fields, whose own names are clear enough.
WRAPPERS = ("movement", "state", "raw_state", "params", "physics")


def line_of(record: Record, subject: str) -> str:
    """`subject` is the id and name of the object that it is about."""
    fields = record.message.to_dict()
    kind = fields.pop("type")
    fields.pop("object_id", None)
    if subject.endswith(fields.get("name", "")):
        fields.pop("name", None)
    sender = "server" if record.from_server else "client"
    head = f"{clock_text(record.time, decimals=3):>9} {record.packet:>6}  {sender}  {kind}"
    return printable("  ".join(filter(None, [head, subject, ", ".join(_phrases(fields))])))


def _phrases(fields: Mapping[str, Any]) -> list[str]:
    """The counters go last, and a stance that is given twice is said once."""
    flat = _flattened(fields)
    phrases = [_phrase(name, value) for name, value in flat if not name.endswith("_seq")]
    counters = [f"{name[:-4]} {value}" for name, value in flat if name.endswith("_seq")]
    if counters:
        phrases.append(f"seq({' '.join(counters)})")
    return list(dict.fromkeys(filter(None, phrases)))


def _flattened(fields: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [
        pair
        for name, value in fields.items()
        for pair in (_flattened(value) if name in WRAPPERS else [(name, value)])
    ]


def _phrase(name: str, value: Any) -> str:
    if name == "contact":
        return "on the ground" if value else "in the air"
    if name in BOOLEAN_FIELDS.split():
        return name if value else ""
    if value in ([], {}):
        return ""
    label, word = _SPECIAL.get(name, (name, _plain))
    return f"{label} {word(value)}".strip()


def _plain(value: Any) -> str:
    if isinstance(value, float):
        return "none" if value >= LARGEST_F32 else f"{round(value, 3) + 0.0:g}"
    if isinstance(value, list):
        return f"[{' '.join(map(_plain, value))}]"
    if isinstance(value, dict):
        return f"({', '.join(_phrases(value))})"
    return str(value)


def _place(place: Mapping[str, Any]) -> str:
    text = f"{place['cell']} [{' '.join(f'{part:.3f}' for part in place['origin'])}]"
    if "rotation" in place:
        text += f" facing {heading_of(tuple(place['rotation'])):.0f}"
    return text


def _motion(command: str) -> str:
    return command_name(int(command, 16))


def _stance(command: str) -> str:
    """ACE leaves a movement's outer stance unset."""
    return "" if int(command, 16) == INVALID else f"stance {_motion(command)}"


def _flags(names: str) -> Callable[[str], str]:
    return lambda flags: f"{flags} ({' '.join(flag_names(int(flags, 16), names))})"


def _key(key: int) -> str:
    return HOLD_KEYS.get(key, str(key))


_SPECIAL: dict[str, tuple[str, Callable[[Any], str]]] = {
    "kind": ("", _plain),
    "position": ("at", _place),
    "target": ("target at", _place),
    "style": ("", _stance),
    "command": ("", _motion),
    "flags": ("flags", _flags(MOVE_FLAGS)),
    "physics_state": ("physics_state", _flags(PHYSICS_FLAGS)),
    "hold_key": ("hold_key", _key),
}
for _axis in ("forward", "sidestep", "turn"):
    _SPECIAL[f"{_axis}_command"] = (_axis, _motion)
    _SPECIAL[f"{_axis}_hold_key"] = (f"{_axis}_hold_key", _key)
