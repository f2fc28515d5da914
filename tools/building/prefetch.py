"""What `core/world/read_ahead.py` needs and Python cannot say: reading memory without waiting."""

import re

from tools.compiler_advice import CALLED, FUNCTION, HARMLESS

PREFIX = "CPyDef_read_ahead___"
STAGE_PREFIX = f"{PREFIX}_stage_"

# An object seldom starts a cache line of 64 bytes, so its last byte is in one more.
_OBJECT = """\
    for (int64_t at = 0; at < cpy_r_size; at += 64) __builtin_prefetch((char *){0} + at, 1);
    __builtin_prefetch((char *){0} + cpy_r_size - 1, 1);
"""
BODIES = {
    f"{PREFIX}fetch": _OBJECT.format("cpy_r_thing"),
    f"{PREFIX}fetch_slots": "    __builtin_prefetch(((PyListObject *)cpy_r_items)->ob_item, 1);\n",
    f"{PREFIX}fetch_item": "    if (cpy_r_index >= Py_SIZE(cpy_r_items)) return 1;\n"
    + _OBJECT.format("((PyListObject *)cpy_r_items)->ob_item[cpy_r_index]"),
}
# GCC drops a call to a function that only prefetches, unless it seems to do something else.
_KEEP = '    __asm__ volatile("");\n'
COUNTING = re.compile(r"^( +)CPy_((INC|DEC)REF(_NO_IMM)?|DecRef)\(\w+\);$", re.MULTILINE)
STORE = re.compile(r"^ +[^=\n]*(->\w+|\)) = ", re.MULTILINE)


def add_prefetching(code: str) -> tuple[str, list[str]]:
    """Return the C with its prefetching, and what was not found as expected."""
    missing = dict.fromkeys([*BODIES, STAGE_PREFIX])

    def edit(function: re.Match[str]) -> str:
        name, body = function.groups()
        head = function[0][: function.start(2) - function.start()]
        if name in BODIES:
            del missing[name]
            return f"{head}#ifdef __GNUC__\n{BODIES[name]}{_KEEP}#endif\n{body}}}"
        if name.startswith(STAGE_PREFIX):
            missing.pop(STAGE_PREFIX, None)
            if _only_reads(body):
                return COUNTING.sub(r"\1;", function[0])
            missing[f"{name} without a call or a store"] = None
        return function[0]

    return FUNCTION.sub(edit, code), list(missing)


def _only_reads(body: str) -> bool:
    """Nothing that such a function sees can be freed while it runs, so it need count nothing."""
    called = set(CALLED.findall(body)) - {*BODIES, "CPy_TypeErrorTraceback"}
    return all(map(HARMLESS.fullmatch, called)) and not STORE.search(body)
