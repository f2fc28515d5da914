"""`acmotion path`: a way on foot from one place to another."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from acmotion.cli import options
from acmotion.cli.terminal import ExitCode, print_json, tell
from acmotion.errors import InputError, NoPathError

if TYPE_CHECKING:
    from acmotion.routes.route import Route
    from acmotion.values.position import Position

PLACE_HELP = "A /loc line, map coordinates, or a named place of the proving ground."


def run(
    start: Annotated[str, Argument(metavar="FROM", help=PLACE_HELP)],
    goal: Annotated[str, Argument(metavar="TO", help=PLACE_HELP)],
    dats: options.Dats = None,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save it as a VTank route (.nav) or a 3D page (.html)."),
    ] = None,
    run_rate: options.RunRate = 1.0,
    jump_skill: options.JumpSkill = 100,
    jumps: Annotated[bool, Option(help="Let the path jump.")] = True,
    models: options.Models = False,
    as_json: options.Json = False,
) -> None:
    """Find a way on foot, and print it, save it or show it.

    It plans on the proving ground unless --dats is given. If there is no path it says how near one
    can get, and exits with 1.
    """
    from acmotion.core.motion.rates import Abilities
    from acmotion.gamedata.find import dats_or_proving_ground
    from acmotion.navigation.api import find_path

    suffix = None if out is None else out.suffix.lower()
    if suffix not in (None, ".nav", ".html", ".htm"):
        raise InputError(f"{out}: give a name that ends in .nav or .html")
    data = dats_or_proving_ground(dats)
    ends = [_place(each, data.is_proving_ground) for each in (start, goal)]
    try:
        route = find_path(
            ends[0], ends[1], dats, run_rate=run_rate, jump_skill=jump_skill, jumps=jumps
        )
    except NoPathError as error:
        tell(str(error))
        raise Exit(ExitCode.DIFFERENT) from None
    if out is not None and suffix == ".nav":
        route.write(out)
        tell(f"Wrote the route to {out}")
    elif out is not None:
        from acmotion.cli.view import present
        from acmotion.viewer.from_route import record_route

        abilities = Abilities(run_rate, float(jump_skill))
        present(record_route(route, "A path", data, models, abilities), out)
    _print(route, as_json, in_full=out is None)


def _place(text: str, is_proving_ground: bool) -> "Position | str":
    from acmotion.live.sandbox.places import find_place
    from acmotion.values.position import public_position

    is_name = is_proving_ground and not any(map(str.isdigit, text))
    return public_position(find_place(text, 0.0)) if is_name else text


def _print(route: "Route", as_json: bool, in_full: bool) -> None:
    from acmotion.support.text import counted

    rows: list[dict[str, object]] = []
    lines = []
    for node in route.nodes:
        assert node.position is not None  # A path's nodes know their cells.
        rows.append({"kind": node.kind, "loc": node.position.loc})
        if node.is_place:
            lines.append(node.position.loc.partition("]")[0] + "]")
        else:
            rows[-1] |= {
                "heading": node.heading,
                "walk": node.walk,
                "milliseconds": node.milliseconds,
            }
            pace = "a walk" if node.walk else "a run"
            lines.append(
                f"jump at {pace}, facing {node.heading:.0f}, after {node.milliseconds:.0f} ms"
            )
    if as_json:
        print_json({"format": 1, "length_m": route.length_m, "nodes": rows})
        return
    points = sum(node.is_place for node in route.nodes)
    jumps = counted(len(route.nodes) - points, "jump")
    summary = f"{route.length_m:,.1f} m, with {counted(points, 'point')} and {jumps}"
    print("\n".join([*lines, summary] if in_full else [summary]))
