"""The prefetching that the build adds to mypyc's C."""

import pytest

from tools.building.prefetch import BODIES, add_prefetching

EMPTY = "".join(f"char {name}(PyObject *cpy_r_x) {{\n    return 1;\n}}\n" for name in BODIES)
COUNTED = """\
    cpy_r_r0 = ((BodyObject *)cpy_r_body)->_home;
    CPy_INCREF(cpy_r_r0);
    cpy_r_r1 = CPyDef_read_ahead___fetch(cpy_r_r0, 64);
    CPy_DECREF(cpy_r_r0);
    CPy_DecRef(cpy_r_r0);
"""
STAGE = "char CPyDef_read_ahead____stage_one(PyObject *cpy_r_body) {\n"
OTHER = f"char CPyDef_clock___update_body(PyObject *cpy_r_body) {{\n{COUNTED}}}\n"


def test_only_the_stages_stop_counting_references():
    code, missing = add_prefetching(f"{EMPTY}{STAGE}{COUNTED}}}\n{OTHER}")
    assert missing == []
    assert all(body in code for body in BODIES.values())
    assert code.endswith(OTHER)
    assert "CPy_" not in code.removesuffix(OTHER)


@pytest.mark.parametrize(
    "line",
    [
        "cpy_r_r2 = CPyList_GetItemInt64(cpy_r_r0, 0);",
        "((BodyObject *)cpy_r_body)->_home = cpy_r_r0;",
    ],
)
def test_a_stage_that_could_free_or_keep_an_object_is_left_alone(line):
    stage = f"{STAGE}{COUNTED}    {line}\n}}\n"
    code, missing = add_prefetching(EMPTY + stage)
    assert code.endswith(stage)
    assert missing == ["CPyDef_read_ahead____stage_one without a call or a store"]


def test_what_is_gone_is_named():
    assert add_prefetching(OTHER)[1] == [*BODIES, "CPyDef_read_ahead____stage_"]
