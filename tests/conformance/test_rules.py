import re

import pytest

import acmotion
from acmotion.conformance import rules
from acmotion.scenario.staging import load_scenario
from tests.kit.paths import ROOT, SCENARIO
from tests.kit.scenarios import reference_rows


def test_every_section_is_in_the_specifications():
    for rule in (each for each in vars(rules).values() if isinstance(each, rules.Rule)):
        page, section = re.split(" §|, ", rule.section)
        text = (ROOT / "docs" / "spec" / page).read_text(encoding="utf-8")
        assert re.search(rf"^#+ {re.escape(section)}\.?( |$)", text, re.MULTILINE), rule


@pytest.mark.parametrize(
    ("is_wrong", "change", "rule"),
    [
        (lambda row: True, {"origin": [0, 0, 0]}, rules.ENTERING),
        (lambda row: row["velocity"][2], {"velocity": [0] * 3}, rules.LAUNCHING),
        (lambda row: row["tick"] == 15, {"origin": [0] * 3}, rules.WALKING),
        (lambda row: row["tick"] == 1, {"frame": -1}, rules.PLAYING),
        (lambda row: row["tick"] == 15, {"frame": -1}, rules.ADJUSTED),
        (lambda row: "hook" in str(row), {"events": []}, rules.HOOKING),
        (lambda row: row["tick"] == 15, {"entity": 9}, rules.ROW_ORDER),
    ],
)
def test_the_rule_follows_from_the_field_and_the_moment(is_wrong, change, rule):
    rows = reference_rows(SCENARIO)
    theirs = [row | change if is_wrong(row) else row for row in rows]
    assert (
        rules.rule_for(load_scenario(SCENARIO), acmotion.compare(rows, theirs).difference) == rule
    )
