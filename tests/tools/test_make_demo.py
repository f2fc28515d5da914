"""The bundled demo, and the script that makes it."""

from collections import Counter
from io import BytesIO

import pytest

from acmotion.capture.reader import CaptureReader
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from tools.make_demo import DEMO, make_demo

SCOUT, RANGER, BRAWLER = 0x50000001, 0x50000002, 0x80000003


def visit_in(capture):
    return [record.message for record in CaptureReader(capture)]


def stops_of(visit):
    """Where each object is last told to be."""
    return {it.object_id: it.position for it in visit if isinstance(it, UpdatePosition)}


def test_the_script_reproduces_the_bundled_demo():
    made = make_demo()
    assert made == make_demo()
    fresh, bundled = visit_in(BytesIO(made)), visit_in(DEMO)
    counts = Counter(message.type for message in bundled)
    assert Counter(message.type for message in fresh) == pytest.approx(counts, rel=0.05)
    for id, position in stops_of(bundled).items():
        assert position.distance_to(stops_of(fresh)[id]) < 0.3


def test_the_demo_has_what_it_promises():
    visit = visit_in(DEMO)
    positions = [it for it in visit if isinstance(it, UpdatePosition)]
    motions = [it for it in visit if isinstance(it, UpdateMotion)]
    hunt = [it.movement for it in motions if it.object_id == BRAWLER]
    assert [message.type for message in visit].count("jump") == 1
    assert {it.force_position_seq for it in positions} == {0, 1}
    assert {it.object_id for it in positions if it.position.cell == 0x01F00103} == {SCOUT, RANGER}
    assert any(it.kind == "move_to_object" and it.target_id == SCOUT for it in hunt)
    assert any(it.kind == "interpreted" and it.sticky_id == SCOUT for it in hunt)
    assert b"simulated" not in DEMO.read_bytes()  # the password
