"""The attributes that the build adds to mypyc's C."""

import pytest

from tools.compiler_advice import INLINED, MACROS, advise, without_idle_checks

GLUE = """\
char CPyDef_vector_____top_level__(void) {
PyObject *CPyPy_vector___dot(PyObject *self, PyObject *const *args, size_t nargs) {
body___Body_get_cell(BodyObject *self, void *closure)
"""
ARITHMETIC = "".join(
    f"double CPyDef_{module}___{name}(double cpy_r_x) {{\n"
    for module, names in INLINED.items()
    for name in names.split()
)
LEFT_ALONE = """\
double CPyDef_vector___dot(double cpy_r_x);
double CPyDef_rotation___slerp(double cpy_r_x) {
double CPyDef_navigation___cells___world_point(double cpy_r_x) {
    cpy_r_r0 = CPyDef_vector___dot(cpy_r_x);
"""
CALLS = """\
double CPyDef_a___pure(double cpy_r_x) {
    return fabs(cpy_r_x);
}
double CPyDef_a___divides(double cpy_r_x) {
    PyErr_SetString(PyExc_ZeroDivisionError, "float division by zero");
}
double CPyDef_a___passes_it_on(double cpy_r_x) {
    cpy_r_r0 = CPyDef_a___divides(cpy_r_x);
    cpy_r_r1 = cpy_r_r0 == -113.0;
}
char CPyDef_a___caller(double cpy_r_x) {
    cpy_r_r2 = CPyDef_a___pure(cpy_r_x);
    cpy_r_r3 = cpy_r_r2 == -113.0;
    cpy_r_r4 = CPyDef_a___passes_it_on(cpy_r_x);
    cpy_r_r5 = cpy_r_r4 == -113.0;
    cpy_r_r6 = CPyDef_a___pure(cpy_r_x);
    cpy_r_r7 = cpy_r_x == -113.0;
}
"""


def test_a_check_goes_only_after_a_call_that_cannot_raise():
    assert without_idle_checks(CALLS) == (CALLS.replace("cpy_r_r2 == -113.0", "0"), True)


def test_only_the_expected_definitions_are_marked():
    code, missing = advise(CALLS + GLUE + ARITHMETIC + LEFT_ALONE, modules=1)
    marks = [line.split()[0] for line in code.removeprefix(MACROS).splitlines()]
    del marks[: CALLS.count("\n")]
    assert marks[:3] == ["RUNS_ONCE", "RUNS_SELDOM", "RUNS_SELDOM"]
    assert set(marks[3:-4]) == {"ALWAYS_INLINE"}
    assert code.endswith("\n" + LEFT_ALONE)
    assert missing == []


def test_a_second_module_with_the_same_stem_loses_no_inlining():
    code, missing = advise(
        CALLS + GLUE + ARITHMETIC.replace("_cells_", "_space___cells_"), modules=1
    )
    assert "ALWAYS_INLINE double CPyDef_space___cells___world_point" in code
    assert missing == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("___unrotate", "___rotate_back", "rotation.unrotate"),
        ("__top_level__", "__body__", "the bodies of 1 modules (found 0)"),
        ("CPyPy_", "CPyWrap_", "the wrappers that Python calls"),
        ("-113.0", "-1.0", "the tests for an exception after arithmetic"),
        ("closure", "context", "the getters and setters that Python calls"),
    ],
)
def test_what_is_no_longer_matched_is_named(old, new, named):
    assert advise((CALLS + GLUE + ARITHMETIC).replace(old, new), modules=1)[1] == [named]
