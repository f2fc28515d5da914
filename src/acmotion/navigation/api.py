"""`find_path`, and turning a path into a route."""

from dataclasses import replace

from acmotion.core.content.setup import HUMAN_SETUP
from acmotion.core.motion.rates import Abilities
from acmotion.core.navigation.trip import Waypoint
from acmotion.core.player.controller import FULL_CHARGE_S
from acmotion.core.space.rotation import bearing
from acmotion.core.space.vector import sub
from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.gamedata.lookup import need_cell, need_setup, usual_motion_table
from acmotion.navigation.planner import Place, Planner, at_once, spring_of
from acmotion.routes.nodes import RouteNode, RouteNodeKind
from acmotion.routes.route import Route
from acmotion.support.files import StrPath
from acmotion.support.values import parse_id
from acmotion.values import checks
from acmotion.values.checks import within
from acmotion.values.objects import BodyView
from acmotion.values.position import Position, public_position

NEAR_M = 0.6  # so that a place against a wall can be asked for
BESIDE_M = 2.0  # from an object's centre


def find_path(
    start: Position | str | BodyView,
    goal: Position | str | BodyView,
    dats: StrPath | None = None,
    *,
    distance: float | None = None,
    setup: int | str = HUMAN_SETUP,
    scale: float = 1.0,
    run_rate: float = 1.0,
    jump_skill: int = 100,
    burden: float = 0.0,
    jumps: bool = True,
) -> Route:
    """A way on foot through the proving ground, or the world in `dats`, or else NoPathError.

    A place is a position, a `/loc` line, map coordinates or an object. The path ends at the goal,
    or within `distance` of it if the mover cannot stand there. The other arguments describe the
    mover, as those of `World.spawn` do.
    """
    data = dats_or_proving_ground(dats)
    abilities = Abilities(
        within("run_rate", run_rate, checks.RUN_RATE),
        within("jump_skill", jump_skill, checks.JUMP_SKILL),
        within("burden", burden, checks.BURDEN),
    )
    shape, size = need_setup(data, parse_id(setup)), within("scale", scale, checks.SCALE)
    usual = BESIDE_M if isinstance(goal, BodyView) else NEAR_M
    near = within("distance", usual if distance is None else distance, checks.DISTANCE_M)
    table = data.files.motion_table(usual_motion_table(shape))
    planner = Planner(data.files, shape, size, spring_of(abilities, jumps, table))
    first, last = _place(start), _place(goal)
    need_cell(data, planner.roadmap.geometry, first.position())
    return route_of(at_once(planner.plan(planner.stance_at(first), last, near)))


def route_of(path: list[Waypoint]) -> Route:
    nodes = []
    for waypoint in path:
        point = RouteNode.point(public_position(waypoint.stance.position()))
        nodes.append(point)
        if (leap := waypoint.leap) is not None:
            jump = replace(
                point,
                kind=RouteNodeKind.JUMP,
                heading=bearing(sub(leap.aim, leap.take_off.point)),
                walk=not leap.runs,
                milliseconds=float(round(1000 * FULL_CHARGE_S * leap.extent)),
            )
            nodes.append(jump)
    return Route(nodes)


def _place(place: Position | str | BodyView) -> Place:
    if isinstance(place, BodyView):
        return Place.given(place.position)._replace(is_loose=True)
    return Place.given(place)
