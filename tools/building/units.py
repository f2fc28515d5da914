"""Regrouping mypyc's C into a few files that compile side by side, each at its own level."""

import re
from typing import NamedTuple

from tools.building.freeing import without_unsafe_deferral
from tools.building.prefetch import add_prefetching
from tools.compiler_advice import MACROS, advise

# A compiler inlines only within a unit, so the packages that a tick runs through stay together.
PHYSICS, REPLAY, PROTOCOL = "physics", "replay", "protocol"
UNIT_OF_PACKAGE = {
    **dict.fromkeys(["player", "inbound", "replay", "measure", "navigation"], REPLAY),
    **dict.fromkeys(["messages", "transport", "traffic"], PROTOCOL),
}
LEVELS = {PHYSICS: 3, REPLAY: 2, PROTOCOL: 2}
INLINED = re.compile(r"^ALWAYS_INLINE (.*?^\}\n)", re.MULTILINE | re.DOTALL)
INLINE_COPY = "extern inline __attribute__((gnu_inline, always_inline)) "
BOUNDARY = "\n/* the next module */\n"


class Unit(NamedTuple):
    name: str
    level: int
    code: str


def regroup(shared: str, modules: dict[str, str]) -> tuple[list[Unit], list[str]]:
    """Return the units, slowest first, and what the advice did not find.

    `modules` holds the C of each module by its dotted name, and `shared` is mypyc's runtime.
    """
    code, missing = advise(BOUNDARY.join(modules.values()), len(modules))
    code, not_prefetched = add_prefetching(without_unsafe_deferral(code.removeprefix(MACROS)))
    # The other units get the smallest arithmetic as copies, which are only ever inlined.
    includes = "".join(dict.fromkeys(re.findall(r"^#include .*\n", code, re.MULTILINE)))
    copies = "".join(INLINE_COPY + function for function in INLINED.findall(code))
    start = f"{includes}#ifdef __GNUC__\n{copies}#endif\n"
    parts = {PHYSICS: [shared], PROTOCOL: [start], REPLAY: [start]}
    for module, text in zip(modules, code.split(BOUNDARY), strict=True):
        parts[UNIT_OF_PACKAGE.get(module.split(".")[2], PHYSICS)].append(text)
    units = [Unit(name, LEVELS[name], MACROS + "".join(parts[name])) for name in parts]
    return units, missing + not_prefetched


def joined_shims(name: str, shims: list[str]) -> Unit:
    """One library can stand for every module of a package, which saves a compile for each."""
    spare_entry = re.compile(r"^PyMODINIT_FUNC PyInit___init__.*$", re.MULTILINE)
    return Unit(name, 0, "".join(spare_entry.sub("", shim) for shim in shims))
