"""What the page knows of a body apart from its place and frame: its look, and what it is doing."""

from acmotion.core.body.body import Body
from acmotion.core.collision import obstacle
from acmotion.core.columns.decimals import all_rounded
from acmotion.core.content import flags
from acmotion.core.content.commands import NO_COMMAND, command_name
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.move_to import MoveTo
from acmotion.core.motion.state import Axis
from acmotion.core.space.cells import world_point
from acmotion.core.space.position import Position
from acmotion.scene.assets import Assets
from acmotion.support.values import hex_id
from acmotion.viewer.scene_json import CORNER_DECIMALS, Json, look_json


def describe(body: Body, assets: Assets) -> Json:
    state = look_json(assets.look(body))
    state["scale"] = body.scale
    state["grounded"] = body.on_walkable
    state["hidden"] = bool(body.state & (flags.HIDDEN | flags.NO_DRAW))
    state["queue"] = [
        [_animation_name(body, node.animation_id), node.low, node.high, round(node.rate, 1)]
        for node in body.sequence.nodes
    ]
    waypoints = [] if body.interpolation is None else body.interpolation.waypoints
    state["waypoints"] = [point_of(waypoint) for waypoint in waypoints]
    if body.interpreter is not None:
        state["motion"] = _motion(body, body.interpreter)
    return state


def kind_of(body: Body) -> str:
    if body.is_local():
        return "self"
    if body.traits & obstacle.PLAYER:
        return "player"
    if body.traits & obstacle.CREATURE:
        return "creature"
    return "missile" if body.state & flags.MISSILE else "item"


def point_of(position: Position) -> list[float]:
    return all_rounded(world_point(position.cell, position.origin), CORNER_DECIMALS)


def _animation_name(body: Body, id: int) -> str:
    return body.context.content.animation_name(id) or hex_id(id)


def _motion(body: Body, interpreter: Interpreter) -> Json:
    state = interpreter.state
    return {
        "stance": command_name(state.style),
        "forward": _axis(state.forward),
        "sidestep": _axis(state.sidestep),
        "turn": _axis(state.turn),
        "pending": [command_name(motion.command) for motion in interpreter.pending],
        "goal": _goal(body.move_to),
        "stuckTo": body.sticky and hex_id(body.sticky.target_id),
    }


def _axis(axis: Axis) -> str | None:
    if axis.command == NO_COMMAND:
        return None
    speed = "" if axis.speed == 1.0 else f" \N{MULTIPLICATION SIGN} {axis.speed:.2f}"
    return command_name(axis.command) + speed


def _goal(move_to: MoveTo | None) -> str | None:
    if move_to is None or not move_to.active:
        return None
    if move_to.target_id:
        return f"{'turn' if move_to.only_turns else 'move'} to {hex_id(move_to.target_id)}"
    x, y, z = move_to.target.origin
    return "turn to a heading" if move_to.only_turns else f"move to {x:.1f} {y:.1f} {z:.1f}"
