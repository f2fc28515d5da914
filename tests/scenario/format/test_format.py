import json
import re

import jsonschema
import pytest

import acmotion
from acmotion.errors import InputError
from acmotion.scenario.format import reading
from acmotion.scenario.format.model import json_schema, read_scenario
from acmotion.scenario.format.reading import read_document
from tests.kit.paths import ROOT
from tests.kit.scenarios import CONFORMANCE, walk

SCHEMA_PATH = ROOT / "docs" / "scenario.schema.json"
BENCHMARKS = sorted((ROOT / "benchmarks").glob("crowd-*.json"))
ABSENT = object()


def changed(place, value):
    document = holder = walk()
    *steps, last = (int(step) if step.isdigit() else step for step in re.findall(r"\w+", place))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    if value is ABSENT:
        del holder[last]
    return document


WRONG_FIELDS = [
    ("events[0].motion", "WalkFoward", "did you mean 'WalkForward'"),
    ("events[0].motion", ABSENT, "required"),
    ("events[0].op", "do_moton", "did you mean 'do_motion'"),
    ("events[0].op", "fly", "expected one of do_motion, stop_motion"),
    ("events[0].op", ABSENT, "required"),
    ("events[0].sped", 2, "did you mean 'speed'"),
    ("events[0].speed", float("nan"), "not NaN"),
    ("events[0].speed", 10**400, "from -100 to 100"),
    ("events[0].speed", True, "not true"),
    ("events[0].entity", 9, "no entity 9"),
    ("events[0].tick", 2.5, "whole number"),
    ("events[1].type", "move_to_positon", "did you mean 'move_to_position'"),
    ("events[1].style", "HandCombta", "did you mean 'HandCombat'"),
    ("events[1].style", "Wave", "not a stance"),
    ("events[1].params.can_runn", True, "did you mean 'can_run'"),
    ("events[1].params.sticky", "yes", "true or false"),
    ("events[1]", 7, "an object"),
    ("entities[0].role", "locl", "did you mean 'local'"),
    ("entities[1].role", "local", "only one"),
    ("entities[1].id", 1, "distinct"),
    ("entities[1].run_rate", 2, "only for the local"),
    ("entities[0].setup", "human", "not an id"),
    ("entities[0].position", "here", "not a /loc line"),
    ("entities[0].position.cell", "0xA9B40099", "no cell 0xA9B40099"),
    ("entities[0].position.origin", [1, 2], "a list of 3, not a list of 2"),
    ("entities[0].position.origin[2]", float("inf"), "not Infinity"),
    ("entities", [], "1 to 10000"),
    ("dt", 1, "to 0.2"),
    ("ticks", 10**12, "10000000"),
    ("format", 2, "upgrade acmotion"),
]


@pytest.mark.parametrize(("place", "value", "cause"), WRONG_FIELDS)
def test_a_wrong_field_is_named(place, value, cause):
    with pytest.raises(InputError, match=f"^{re.escape(place)}: .*{cause}"):
        read_scenario(changed(place, value))


@pytest.mark.parametrize(
    ("event", "field"),
    [
        ({"entity": 2, "op": "charge_jump"}, "op"),
        ({"entity": 1, "op": "remove"}, "op"),
        ({"entity": 2, "op": "update_position", "position": "A9B40025 1 2 3", "force": 1}, "force"),
    ],
)
def test_an_event_must_suit_its_entitys_role(event, field):
    with pytest.raises(InputError, match=rf"^events\[1\]\.{field}: .*local"):
        read_scenario(changed("events[1]", {"tick": 0, **event}))


def test_the_length_of_a_run_is_limited():
    crowd = [walk()["entities"][1] | {"id": id} for id in range(1, 100)]
    with pytest.raises(InputError, match="ticks times entities"):
        read_scenario({"dt": 0.1, "ticks": 10_000_000, "entities": crowd})


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("ticks", 20.0),
        ("format", ABSENT),
        ("events[0].speed", None),
        ("events[0].motion", "walkforward"),
        ("events[0].op", "DO_MOTION"),
        ("events[0].entity", "0x00000001"),
        ("entities[0].role", "Local"),
        ("entities[0].setup", "02000001"),
        ("entities[0].position.cell", "0Xa9b40025"),
        ("entities[0].position", "0xA9B40025 [100.0 100.0 100.005] 1 0 0 0"),
        ("entities[0].position", "a9b40025 100 100 100.005"),
        ("entities[0].position", acmotion.Position(0xA9B40025, (100, 100, 100.005))),
    ],
)
def test_other_spellings_mean_the_same(place, value):
    def meaning(document):
        return repr(read_scenario(document)).replace("-0.0", "0.0")

    assert meaning(changed(place, value)) == meaning(walk())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_crlf(tmp_path, encoding):
    text = json.dumps(walk() | {"name": "é"}, indent=1, ensure_ascii=False)
    (tmp_path / "s.json").write_text(text, encoding=encoding, newline="\r\n")
    assert read_document(tmp_path / "s.json") | {"name": ""} == walk() | {"name": ""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('{\n"dt": }', "line 2, column 7"),
        ('{"dt": 1, "dt": 2}', "'dt' is given twice"),
        ("[" * 500_000, "nested too deeply"),
        (" " * 2**21, "over the limit of 1 MB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_not_json(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(reading, "LARGEST_DOCUMENT", 2**20)
    (tmp_path / "s.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=rf"s\.json: .*{cause}"):
        read_document(tmp_path / "s.json")


def test_the_published_schema_is_current(tmp_path):
    current = json.dumps(json_schema(), indent=2) + "\n"
    (tmp_path / SCHEMA_PATH.name).write_text(current, encoding="utf-8")
    is_current = SCHEMA_PATH.read_text(encoding="utf-8") == current
    assert is_current, f"copy {tmp_path / SCHEMA_PATH.name} to docs/"


def test_the_schema_and_the_reader_accept_every_reference_scenario():
    jsonschema.Draft202012Validator.check_schema(json_schema())
    validator = jsonschema.Draft202012Validator(json_schema())
    assert (len(CONFORMANCE), len(BENCHMARKS)) == (133, 3)
    for path in CONFORMANCE + BENCHMARKS:
        document = read_document(path)
        validator.validate(document)
        assert len(read_scenario(document).events) == len(document["events"])


@pytest.mark.parametrize(
    ("text", "cause"), [('{"dt": 1,\n}', "trailing comma"), ("{ // a note\n}", "no comments")]
)
def test_json_as_people_write_it(tmp_path, text, cause):
    (tmp_path / "scenario.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        acmotion.simulate(tmp_path / "scenario.json")


def test_an_endless_number_is_refused(tmp_path):
    path = tmp_path / "endless"
    path.write_text("9" * 20_000, encoding="utf-8")
    with pytest.raises(InputError, match="over 400 digits"):
        acmotion.simulate(path)


@pytest.mark.parametrize(
    ("place", "value", "valid"),
    [
        ("entities[0].position", "0xA9B40025 [100 100 100] 1 0 0 0", True),
        ("events[0].motion", "WalkFoward", False),
        ("events[0].sped", 2, False),
        ("events[1].position", ABSENT, False),
        ("dt", 1, False),
    ],
)
def test_the_schema_tells_right_from_wrong(place, value, valid):
    assert jsonschema.Draft202012Validator(json_schema()).is_valid(changed(place, value)) is valid
