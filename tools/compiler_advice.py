"""Attributes that the build adds to mypyc's C, to tell GCC or Clang where optimising pays.

They change no result. The patterns depend on how mypyc names and lays out its functions, so
`advise` also says what it expected and did not find. docs/building.md gives the gains.
"""

import re

# These are a few instructions each, and a call would pass their vectors through memory.
INLINED = {
    "cells": "block_offset offset_between world_point",
    "rotation": "rotate unrotate",
    "scalars": "clamp f32 is_finite",
    "vector": """add add_scaled cross dot horizontal is_finite_vector is_tiny is_zero length
        length_squared lerp nearly_equal negate reject scale shortened sub unit up zero""",
}

MACROS = """\
#if defined(__clang__)
#define RUNS_ONCE __attribute__((cold, optnone, noinline))
#define ALWAYS_INLINE __attribute__((always_inline))
#elif defined(__GNUC__)
#define RUNS_ONCE __attribute__((cold, optimize("O0")))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define RUNS_ONCE
#define ALWAYS_INLINE
#endif
#define RUNS_SELDOM RUNS_ONCE
"""

# Each pattern is the first line of a definition.
MODULE_BODY = r"char CPyDef_\w+__top_level__\(void\) \{"
WRAPPERS = {
    "the wrappers that Python calls": r"PyObject \*CPyPy_\w+\(.*\) \{",
    "the getters and setters that Python calls": r"\w+_[gs]et_\w+\(.*closure\)",
}
# mypyc adds the package to the name when two modules of the core share a stem.
SPACE_FUNCTION = r"\w+ CPyDef_(?:space___)?(?P<module>[a-z]+)___(?P<name>\w+)\(.*\) \{"

# A function that returns floats signals an exception with a special value, so mypyc follows each
# call with a comparison that a C compiler cannot see through. Most arithmetic has no need of it.
FUNCTION = re.compile(r"^\w[^\n(]*\b(CPyDef_\w+)\([^\n]*\) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
CALLED = re.compile(r"\b(\w+)\(")
# A function that calls only these, and others like itself, cannot raise. The last two only pass on
# an exception that something else has raised.
HARMLESS = re.compile(
    r"(un)?likely|fabs|offsetof|CPy_(INC|DEC)REF(_NO_IMM)?|CPy_DecRef|PyErr_Occurred|CPy_AddTraceback"
)
CHECK = re.compile(
    r"^(?P<call> +(?P<result>\w+) = (?P<function>CPyDef_\w+)\(.*\);\n"
    r"(?: +CPy\w+_DECREF\w*\(\w+\);\n)*"
    r"(?: +(?P<first>\w+) = (?P=result)\.f0;\n)?"
    r" +\w+ = )(?(first)(?P=first)|(?P=result)) == -113\.0;$",
    re.MULTILINE,
)


def advise(code: str, modules: int) -> tuple[str, list[str]]:
    """Return the C of so many modules with the attributes added, and what was not found in it."""
    missing = []
    code, bodies = _line(MODULE_BODY).subn(r"RUNS_ONCE \g<0>", code)
    if bodies != modules:
        missing.append(f"the bodies of {modules} modules (found {bodies})")
    for what, pattern in WRAPPERS.items():
        code, count = _line(pattern).subn(r"RUNS_SELDOM \g<0>", code)
        if count == 0:
            missing.append(what)
    code, found = without_idle_checks(code)
    if not found:
        missing.append("the tests for an exception after arithmetic")
    code, not_inlined = _inline_arithmetic(code)
    return MACROS + code, missing + not_inlined


def without_idle_checks(code: str) -> tuple[str, bool]:
    """Return the C, and whether there was any such test to remove."""
    safe = _cannot_raise(code)
    changed = CHECK.sub(lambda m: f"{m['call']}0;" if m["function"] in safe else m[0], code)
    return changed, changed != code


def _cannot_raise(code: str) -> set[str]:
    needs = {
        name: {called for called in CALLED.findall(body) if not HARMLESS.fullmatch(called)}
        for name, body in FUNCTION.findall(code)
    }
    safe: set[str] = set()
    while more := {name for name, called in needs.items() if called <= safe} - safe:
        safe |= more
    return safe


def _inline_arithmetic(code: str) -> tuple[str, list[str]]:
    wanted = {f"{module}.{name}" for module, names in INLINED.items() for name in names.split()}
    found = set()

    def mark(line: re.Match[str]) -> str:
        function = f"{line['module']}.{line['name']}"
        found.add(function)
        return f"ALWAYS_INLINE {line[0]}" if function in wanted else line[0]

    code = _line(SPACE_FUNCTION).sub(mark, code)
    return code, sorted(wanted - found)


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(f"^{pattern}$", re.MULTILINE)
