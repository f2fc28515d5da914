"""Describes everything that a user's program may rely on. Run it to record an addition."""

import dataclasses
import enum
import inspect
import json
import re
import tempfile
from io import BytesIO
from pathlib import Path

import typer.main

import acmotion
from acmotion.batch.tables import SCHEMAS
from acmotion.cli.main import build_app
from acmotion.cli.terminal import ExitCode
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO, OTHER_TRACE, SCENARIO, SCENARIOS, TRACE

SNAPSHOT = Path(__file__).with_name("surface.txt")


def describe():
    return sorted({*python_names(), *returned_names(), *commands(), *output_fields()})


def recorded():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def still_holds(line, present):
    """A signature also holds if it has only gained optional parameters at its end."""
    longer = re.compile(re.escape(line.removesuffix(")")) + r"((, |(?<=\())(\*|\w+=[^,]+))+\)")
    return line in present or (line.endswith(")") and any(map(longer.fullmatch, present)))


def python_names():
    for name in acmotion.messages.__all__:
        yield f"acmotion.messages.{name}"
        fields = getattr(getattr(acmotion.messages, name), "FIELDS", "").split()
        yield from (f"acmotion.messages.{name}.{field}" for field in fields)
    for module in (acmotion, acmotion.errors):
        for name in dir(module):
            value = getattr(module, name)
            if not name.startswith("_") and not inspect.ismodule(value):
                yield from python_name(f"{module.__name__}.{name}", value)


def python_name(name, value):
    if not inspect.isclass(value):
        yield f"{name}{parameters(value)}"
    elif issubclass(value, Exception):
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-3])
        yield name
    elif issubclass(value, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    else:
        if value in (acmotion.Engine, acmotion.World, acmotion.Position, acmotion.Sandbox):
            yield f"{name}{parameters(value)}"
        if dataclasses.is_dataclass(value):
            fields = dataclasses.fields(value)
            yield from (f"{name}.{field.name}" for field in fields if field.name[0] != "_")
        for member, held in inspect.getmembers(value):
            if not member.startswith("_"):
                yield f"{name}.{member}{parameters(held) if inspect.isfunction(held) else ''}"


def returned_names():
    """Attributes that only instances have, and the types that public calls return."""
    messages, replay = acmotion.read_messages(DEMO), acmotion.replay(DEMO)
    comparison = acmotion.compare(TRACE, OTHER_TRACE)
    creature = acmotion.World().spawn()
    record, *_ = messages
    (warning, *_) = _warnings_of_a_cut_capture()
    for name, value in {
        "read_messages()": messages,
        "trace row": next(iter(replay.traces)),
        "fix row": next(iter(replay.fixes)),
        "report row": next(iter(replay.reports)),
        "part pose": creature.part_poses()[0],
        "difference": comparison.difference,
        "acmotion.Client": acmotion.Client(None, None),
        "acmotion.Creature": creature,
        "acmotion.Replay": replay,
        "acmotion.Sandbox": acmotion.Sandbox(),
        "acmotion.ScenarioTrace": acmotion.simulate(SCENARIO),
        "acmotion.World": acmotion.World(),
    }.items():
        if isinstance(value, tuple):
            yield from (f"{name}[{index}] is .{field}" for index, field in enumerate(value._fields))
        else:
            members = vars(value) if name.startswith("acmotion.") else dir(value)
            yield from (f"{name}.{member}" for member in members if not member.startswith("_"))
    # These are the engine's own objects, of which the manual promises only a part.
    for name, value, promised in (
        ("record", record, "packet time direction client message to_dict"),
        ("message", record.message, "type to_dict"),
        ("capture warning", warning, "kind count first_packet to_dict"),
    ):
        yield from (f"{name}.{member}" for member in promised.split() if hasattr(value, member))
    yield from (f"read_messages().counts: {key}" for key in messages.counts)
    yield from (f"capture warning.to_dict(): {key}" for key in warning.to_dict())


def _warnings_of_a_cut_capture():
    messages = acmotion.read_messages(BytesIO(Path(DEMO).read_bytes()[:-1]))
    list(messages)
    return messages.warnings


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def commands():
    yield from (f"exit status {code.value}: {code.name}" for code in ExitCode)
    root = typer.main.get_command(build_app())
    inner = {
        f"conformance {name}": each for name, each in root.commands["conformance"].commands.items()
    }
    for name, command in {"": root, **root.commands, **inner}.items():
        for parameter in command.params:
            required = " (required)" if parameter.required else ""
            yield f"$ acmotion {name} {' '.join(parameter.opts)}{required}"


def output_fields():
    for name, arguments in {
        "replay": ["replay", DEMO],
        "diagnose": ["diagnose", DEMO],
        "compare": ["compare", TRACE, OTHER_TRACE],
        "compare folders": ["compare", SCENARIOS / "jump", SCENARIOS / "terrain"],
        "bench": ["bench", SCENARIO, "--runs", 1],
        "inspect table": ["inspect", "09000001"],
        "inspect animation": ["inspect", "03000002"],
        "inspect setup": ["inspect", "02000001"],
    }.items():
        yield from keys(f"{name} --json: ", json.loads(run_cli(*arguments, "--json").stdout))
    for table, schema in SCHEMAS.items():
        yield from (f"batch {table}: column {n} {c.name}" for n, c in enumerate(schema.columns))
    with tempfile.TemporaryDirectory() as folder:
        trace, fixes, reports, rows = (Path(folder, f"{index}.csv") for index in range(4))
        acmotion.replay(DEMO, out=trace, fixes=fixes, reports=reports)
        acmotion.simulate(SCENARIO).write(rows)
        for name, path in (
            ("replay --out", trace),
            ("--fixes", fixes),
            ("--reports", reports),
            ("simulate --out", rows),
        ):
            header = path.read_text(encoding="utf-8").partition("\n")[0].split(",")
            yield from (f"{name}: column {index} {column}" for index, column in enumerate(header))


def keys(prefix, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(prefix, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{prefix}{key}"
            yield from keys(f"{prefix}{key}.", item)


if __name__ == "__main__":
    SNAPSHOT.write_text(
        "\n".join(sorted({*recorded(), *describe()})) + "\n", encoding="utf-8", newline="\n"
    )
