"""`acmotion route`: checking a VTank route, and making one from a capture."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from acmotion.cli import options
from acmotion.cli.terminal import ExitCode, print_json, progress_bar, reader_may_leave, tell, warn
from acmotion.errors import InputError
from acmotion.support.text import counted, printable

if TYPE_CHECKING:
    from acmotion.simulation.rehearsal import Rehearsal

commands = Typer(help="Check a VTank route, or make one from a capture.", no_args_is_help=True)


@commands.command()
@reader_may_leave()
def check(
    file: Annotated[Path, Argument(help="A VTank route (.nav).")],
    dats: options.Dats = None,
    run_rate: options.RunRate = 1.0,
    jump_skill: options.JumpSkill = 100,
    as_json: options.Json = False,
) -> None:
    """Time a lap in simulation, and say which legs are blocked.

    It runs on the proving ground unless --dats is given. It exits with 1 if a blocked leg has no
    way round.
    """
    from acmotion.core.motion.rates import Abilities
    from acmotion.gamedata.find import dats_or_proving_ground
    from acmotion.routes.route import read_route
    from acmotion.simulation.rehearsal import IMPASSABLE, Rehearsal
    from acmotion.values import checks

    route, data = read_route(file), dats_or_proving_ground(dats)
    abilities = Abilities(checks.within("--run-rate", run_rate, (0.1, 100)), float(jump_skill))
    try:
        rehearsal = Rehearsal(route, data, abilities)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    seconds = rehearsal.play()
    if as_json:
        print_json(
            {
                "format": 1,
                "kind": route.kind,
                "length_m": route.length_m,
                "lap_s": seconds,
                "legs": [asdict(result) for result in rehearsal.results],
                "left_out": sorted({entry.number for entry in rehearsal.left_out}),
            }
        )
    else:
        about = f"{route.kind}, {counted(len(route.nodes), 'node')}, {route.length_m:,.1f} m"
        print(printable(f"{file.name}: {about}, in {data.name}"))
        print("\n".join(_report(rehearsal, seconds, run_rate)))
    if any(result.status == IMPASSABLE for result in rehearsal.results):
        raise Exit(ExitCode.DIFFERENT)


def _report(rehearsal: "Rehearsal", seconds: float, run_rate: float) -> list[str]:
    from acmotion.simulation.rehearsal import DETOUR, IMPASSABLE, TELEPORT

    lines = []
    for leg in rehearsal.results:
        name = f"node {leg.start} to node {leg.end}"
        if leg.status == DETOUR:
            way = f"{leg.walked_m:,.1f} m in place of {leg.straight_m:,.1f} m"
            lines.append(f"{name} is blocked, but there is a way round: {way}")
        elif leg.status == IMPASSABLE:
            lines.append(f"{name} is blocked, with no way round: {leg.problem}")
    walked = [leg for leg in rehearsal.results if leg.status != TELEPORT]
    if not lines:
        lines.append(f"Every leg is clear ({len(walked):,} walked).")
    lines.append(f"A lap takes {seconds:,.1f} s at run rate {run_rate:g}.")
    left_out = [
        f"node {number} ({node.kind})" for number, node in dict.fromkeys(rehearsal.left_out)
    ]
    left_out += [
        f"node {leg.start} to node {leg.end}"
        for leg in rehearsal.results
        if leg.status in (TELEPORT, IMPASSABLE)
    ]
    return lines + ([f"That leaves out {', '.join(left_out)}."] if left_out else [])


@commands.command("from")
def from_capture(
    capture: options.Captures,
    out: Annotated[Path, Option(metavar="FILE", help="Write the route here (.nav).")],
    who: Annotated[
        str | None,
        Option("--object", metavar="ID|NAME", help="Follow this object, in place of the player."),
    ] = None,
    start: options.Start = None,
    end: options.End = None,
    kind: Annotated[str, Option(help="once, circular or linear.")] = "once",
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Turn where a player went into a route."""
    from acmotion.analysis.api import replay
    from acmotion.analysis.recorded_route import stretches_walked
    from acmotion.routes.route import Route
    from acmotion.support.files import require_distinct, require_place_for

    require_place_for(out)
    require_distinct("is the capture; give the route a name of its own", capture, out)
    if out.suffix.lower() != ".nav":
        raise InputError(f"{out}: give a name that ends in .nav")
    (kind,) = options.names_among(
        "--kind", [kind.replace(",", " ")], ("once", "circular", "linear")
    )
    with progress_bar(capture[0].name) as progress:
        played = replay(
            capture,
            start=start,
            end=end,
            client=client,
            server_ports=server_ports,
            progress=progress,
        )
        stretches = stretches_walked(played, who)
    for warning in played.warnings:
        warn(warning)
    route = Route([place for stretch in stretches for place in stretch], kind)
    route.write(out)
    number = 0
    for stretch in stretches[:-1]:
        number += len(stretch)
        warn(f"a teleport comes after node {number}, and the capture does not say what caused it")
    length = sum(Route(stretch).length_m for stretch in stretches)
    tell(f"Wrote {out}: {counted(len(route.nodes), 'point')}, {length:,.1f} m on foot.")
