"""From a row that differs to the rule that is likeliest at fault.

Our own engine is run up to that row, to see what the body was doing. It is a hint: a small error
can pass its tolerance some ticks after the rule that made it.
"""

from dataclasses import dataclass

from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND
from acmotion.core.motion import events
from acmotion.core.space.cells import is_indoors
from acmotion.core.space.vector import Vec, is_zero
from acmotion.gamedata.find import proving_ground
from acmotion.scenario.format import ops
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import build_script
from acmotion.scenario.traces.comparison import Difference
from acmotion.scenario.traces.format import KEY_FIELDS, Row

ROWS = "rows"  # This stands for a field where one trace lacks a whole row.
PLACE_FIELDS = ("contact", "on_walkable", "velocity", "heading", "origin", "cell")
MOTION_FIELDS = ("style", "substate", "queued_animations", "animation", "frame", "pending_motions")
# Of the fields that differ in one row, an earlier one is more often the cause of a later one.
CAUSES_FIRST = (*PLACE_FIELDS[:2], *MOTION_FIELDS, *PLACE_FIELDS[2:], "events")
PLACING_CUES = (ops.Jump, ops.UpdatePosition, ops.VectorUpdate)
LEVEL_NORMAL_Z = 0.9999
LEAST_STEP_M = 0.02


@dataclass(frozen=True)
class Rule:
    doing: str
    section: str  # a page of docs/spec/, and the number or the title of a section


ROW_ORDER = Rule("writing rows", "conformance.md, Order of a run")
ENTERING = Rule("entering the world", "sweep.md §9")
PLACED = Rule("being put at a position", "body.md §8.4")
BLIPPING = Rule("blipping", "body.md §6.3")
PUSHED = Rule("taking a vector update", "body.md §8.5")
JUMPING = Rule("jumping", "interpreter.md §6")
LAUNCHING = Rule("leaving the ground in a jump", "interpreter.md §7")
CHANGING_GROUND = Rule("landing or leaving the ground", "interpreter.md §6")
LANDING = Rule("landing", "sweep.md §8")
AT_AN_EDGE = Rule("going over an edge", "sweep.md §7.2")
FLYING = Rule("in the air", "body.md §4.2")
BOUNCING = Rule("hitting something in the air", "sweep.md §8")
SKIDDING = Rule("skidding", "body.md §4.2")
TOO_STEEP = Rule("on ground too steep to stand on", "sweep.md §7")
STICKING = Rule("stuck to a target", "body.md §7.1")
INTERPOLATING = Rule("catching up with a position", "body.md §6.2")
LEASHED = Rule("far along its leash", "body.md §7.2")
SLIDING = Rule("pressing against an obstacle", "sweep.md §7.1")
STEPPING_UP = Rule("stepping up", "sweep.md §6.4")
STEPPING_DOWN = Rule("stepping down", "sweep.md §6.3")
WADING = Rule("in water or on an object", "sweep.md §2.2")
DOWNHILL = Rule("going down a slope", "sweep.md §6.3")
ON_A_SLOPE = Rule("going up or across a slope", "sweep.md §4.2")
CHANGING_ROOM = Rule("passing between rooms", "geometry.md §8")
CHANGING_CELL = Rule("crossing a cell's edge", "sweep.md §1.1")
STARTING_A_MOVE = Rule("starting a MoveTo or TurnTo", "moveto.md §5")
STEERING = Rule("in a MoveTo or TurnTo", "moveto.md §6")
TAKING_INPUT = Rule("taking local input", "interpreter.md §4")
TAKING_A_STATE = Rule("taking a motion update", "interpreter.md §5")
SIDESTEPPING = Rule("sidestepping", "interpreter.md §3")
ADJUSTED = Rule("moving at a speed that the interpreter adjusts", "interpreter.md §3")
TURNING = Rule("turning", "animation.md §1.3")
WALKING = Rule("moving by its animation", "animation.md §1.3")
PLAYING = Rule("playing an animation", "animation.md §1.4")
HOOKING = Rule("passing an animation's hook", "animation.md §1.5")
COMPLETING = Rule("finishing a motion", "animation.md §3.3")


@dataclass(frozen=True)
class Moment:
    """What matters here of a body between two ticks."""

    cell: int
    height: float
    velocity: Vec
    contact: bool
    on_walkable: bool
    normal_z: float
    is_sliding: bool
    is_sticking: bool
    is_interpolating: bool
    is_steering: bool


def first_field(difference: Difference) -> str:
    if not difference.fields or set(KEY_FIELDS).intersection(difference.fields):
        return ROWS
    return next(name for name in CAUSES_FIRST if name in difference.fields)


def rule_for(scenario: Scenario, difference: Difference) -> Rule:
    field, tick, entity = first_field(difference), difference.tick, difference.entity
    script = build_script(scenario, proving_ground())
    body = script.world.bodies.get(entity)
    if field == ROWS or body is None or tick >= scenario.ticks:
        return ROW_ORDER
    for _ in range(tick):
        script.step()
    before = _moment(body)
    happened = {event.kind for event in script.step() if event.object_id == entity}
    cues = [each for each in scenario.events if (each.tick, each.entity) == (tick, entity)]
    if field in PLACE_FIELDS:
        if tick == 0 and not any(isinstance(cue, PLACING_CUES) for cue in cues):
            return ENTERING
        return _placement(cues, happened) or _travel(field, before, body)
    if field == "events" and _hooks(difference.a) != _hooks(difference.b):
        return HOOKING
    if field == "frame" and _is_adjusted(body, body.need_interpreter().state.forward.speed):
        return ADJUSTED
    return _motion(field, cues, before, _moment(body))


def _moment(body: Body) -> Moment:
    return Moment(
        cell=body.cell,
        height=body.origin[2],
        velocity=body.velocity,
        contact=body.contact.is_set,
        on_walkable=body.on_walkable,
        normal_z=body.contact.normal[2],
        is_sliding=body.is_sliding,
        is_sticking=body.sticky is not None,
        is_interpolating=body.interpolation is not None and bool(body.interpolation.waypoints),
        is_steering=body.is_moving_to(),
    )


def _is_adjusted(body: Body, speed: float) -> bool:
    """Only the local player works out its own speeds. The others are told theirs."""
    return body.is_local() and abs(speed) != 1.0


def _hooks(row: Row | None) -> list[Row]:
    return [event for event in (row["events"] if row else ()) if event.get("type") == "hook"]


def _motion(field: str, cues: list[ops.Event], before: Moment, after: Moment) -> Rule:
    for cue in cues:
        match cue:
            case ops.Jump() | ops.ChargeJump():
                return JUMPING
            case ops.LocalInput():
                return TAKING_INPUT
            case ops.Steering():
                return STARTING_A_MOVE
            case ops.Interpreted():
                return TAKING_A_STATE
    if before.on_walkable != after.on_walkable:
        return CHANGING_GROUND
    if field in ("frame", "animation"):
        return PLAYING
    if before.is_steering or after.is_steering:
        return STEERING
    return PLAYING if field == "queued_animations" else COMPLETING


def _placement(cues: list[ops.Event], happened: set[int]) -> Rule | None:
    if happened & {events.TELEPORTED, events.FORCED, events.SNAPPED}:
        return PLACED
    if events.BLIPPED in happened:
        return BLIPPING
    if any(isinstance(cue, ops.VectorUpdate) for cue in cues):
        return PUSHED
    if events.LEFT_GROUND in happened and any(isinstance(cue, ops.Jump) for cue in cues):
        return LAUNCHING
    is_reported = any(isinstance(cue, ops.UpdatePosition) and cue.contact for cue in cues)
    return INTERPOLATING if is_reported else None


def _travel(field: str, before: Moment, body: Body) -> Rule:
    after, state = _moment(body), body.need_interpreter().state
    is_turn = field == "heading"
    is_level = min(before.normal_z, after.normal_z) > LEVEL_NORMAL_Z
    rise = after.height - before.height
    is_airborne = not (before.contact or after.contact)
    is_turning = is_turn and state.turn.command != NO_COMMAND
    signs = (
        (is_turning and _is_adjusted(body, state.turn.speed), ADJUSTED),
        (is_airborne and before.velocity[:2] != after.velocity[:2], BOUNCING),
        (is_airborne and not is_turning, FLYING),
        (not (before.contact or is_turning), LANDING),
        (field == "velocity" and before.on_walkable and after.on_walkable, SKIDDING),
        (before.is_sticking or after.is_sticking, STICKING),
        (before.is_interpolating or after.is_interpolating, INTERPOLATING),
        (is_turn and (before.is_steering or after.is_steering), STEERING),
        (is_turn, TURNING),
        (field == "cell" and (is_indoors(before.cell) or is_indoors(after.cell)), CHANGING_ROOM),
        (field == "cell", CHANGING_CELL),
        (after.contact and not (before.on_walkable and after.on_walkable), TOO_STEEP),
        (field == "velocity" or (after.contact and not is_zero(body.velocity)), SKIDDING),
        (not after.contact, AT_AN_EDGE),
        (before.is_sliding or after.is_sliding, SLIDING),
        (is_level and rise > LEAST_STEP_M, STEPPING_UP),
        (is_level and rise < -LEAST_STEP_M, STEPPING_DOWN),
        (body.leash.armed and body.leash.travelled > body.leash.slack / 2, LEASHED),
        (body.contact.water, WADING),
        (not is_level and rise < 0, DOWNHILL),
        (not is_level, ON_A_SLOPE),
        (state.sidestep.command != NO_COMMAND, SIDESTEPPING),
    )
    return next((rule for is_seen, rule in signs if is_seen), WALKING)
