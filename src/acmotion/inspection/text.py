"""A record's description as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from acmotion.inspection.travel import Report
from acmotion.support.text import aligned, printable

WIDTH = 100
SIZES = ("height", "radius", "step_up", "step_down")
PACE = ("speed_mps", "turn_deg_per_s")
FIGURES = {  # each figure's column heading, and its number of decimals
    "duration_s": ("seconds", 3),
    "distance_m": ("metres", 3),
    "turn_deg": ("turn", 1),
    "speed_mps": ("m/s", 3),
    "turn_deg_per_s": ("deg/s", 1),
}


def report_text(report: Report) -> str:
    body = {"motion_table": _motion_table, "animation": _animation, "setup": _setup}[report["kind"]]
    title = f"{report['kind'].replace('_', ' ').capitalize()} {report['id']} in {report['source']}"
    return "\n".join([printable(title), *body(report)])


def _motion_table(report: Report) -> Iterator[str]:
    yield "Figures are as the engine plays them at speed 1. Turns are in degrees clockwise."
    for stance in report["stances"]:
        role = "the default stance" if stance["stance"] == report["default_stance"] else "a stance"
        yield ""
        yield f"{stance['stance']}: {role}, at rest in {stance['rest'] or 'no cycle'}"
        yield from _motions("cycle", stance["cycles"], ["duration_s", "distance_m", *PACE])
        if borrowed := ", ".join(stance["borrowed_cycles"]):
            yield from _paragraph(f"Cycles borrowed from {report['default_stance']}: {borrowed}")
        yield from _motions("link", stance["links"], ["duration_s", "distance_m", "turn_deg"])
        yield from _unlinked_actions(stance)
    if report["modifiers"]:
        yield ""
        yield "Modifiers, which add to the cycle that is playing"
        yield from _motions("modifier", report["modifiers"], PACE)


def _motions(heading: str, motions: list[Report], figures: Sequence[str]) -> list[str]:
    rows = [[heading, *(FIGURES[name][0] for name in figures), "", ""]]
    for motion in motions:
        numbers = [f"{motion[n]:z.{FIGURES[n][1]}f}" if motion[n] else "-" for n in figures]
        animations = " ".join(dict.fromkeys(motion.get("animations", ())))
        rows.append([_motion_name(motion), *numbers, animations, motion.get("note") or ""])
    return ["", *_indented(aligned(rows, right=range(1, len(figures) + 1)))] if motions else []


def _motion_name(motion: Report) -> str:
    if "to" in motion:
        return f"{motion['from'] or '(any)'} -> {motion['to']}"
    if "stance" in motion:
        return f"{motion['motion']} in {motion['stance'] or 'any stance'}"
    return str(motion["motion"])


def _unlinked_actions(stance: Report) -> Iterator[str]:
    by_route: dict[str | None, list[str]] = {}
    for action in stance["unlinked_actions"]:
        time = f" ({action['duration_s']:.3f} s in all)" if action["via"] else ""
        by_route.setdefault(action["via"], []).append(action["motion"] + time)
    for via, actions in by_route.items():
        route = f"change to {via} first" if via else "no route through another stance either"
        yield from _paragraph(f"No link from rest in {stance['stance']}; {route}:", actions)


def _animation(report: Report) -> Iterator[str]:
    yield f"{report['frames']} frames of {report['parts']} parts."
    if report["frames"]:
        yield (f"A motion table sets its pace. At {report['frame_rate']:g} frames a second, a lap:")
        lap = [
            ["takes", f"{report['duration_s']:.3f} s"],
            ["moves", f"{report['distance_m']:.3f} m {_point(report['offset_m'])}"],
            ["turns", f"{report['turn_deg']:z.1f} degrees clockwise"],
        ]
        yield from _indented(aligned(lap))
    if hooks := [[str(value) for value in hook.values()] for hook in report["hooks"]]:
        yield ""
        yield from _indented(aligned([["frame", "hook", "fires"], *hooks], right=[0]))


def _setup(report: Report) -> Iterator[str]:
    rows = [
        *([n.replace("_", " "), f"{report[f'{n}_m']:g} m"] for n in SIZES),
        ["collides by", report["collides_by"] or "nothing"],
        *(
            ["sphere", f"radius {sphere['radius_m']:g} at {_point(sphere['centre_m'])}"]
            for sphere in report["spheres"]
        ),
        *(
            [
                "cylinder",
                f"radius {c['radius_m']:g}, {c['height_m']:g} high on {_point(c['base_m'])}",
            ]
            for c in report["cylinders"]
        ),
        ["motion table", report["default_motion_table"] or "none by default"],
        ["animation", report["default_animation"] or "none by default"],
        ["placements", ", ".join(f"0x{key:X}" for key in report["placements"]) or "none"],
        *([f"part {index}", model] for index, model in enumerate(report["parts"])),
    ]
    yield from _indented(aligned(rows))


def _point(point: list[float]) -> str:
    return "(right {:g}, forward {:g}, up {:g})".format(*point)


def _paragraph(text: str, items: Iterable[str] = ()) -> list[str]:
    return ["", *_indented(wrap(text, WIDTH - 2)), *_indented(_indented(items))]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]
