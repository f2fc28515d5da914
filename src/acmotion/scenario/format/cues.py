"""A scenario's events as the engine's cues."""

from acmotion.core.content import motion_flags as bits
from acmotion.core.motion.params import MoveToParams
from acmotion.core.motion.payload import NO_TARGET, MovePayload, Payload, StatePayload, TurnPayload
from acmotion.core.motion.state import Action, MotionState
from acmotion.core.space.scalars import f32
from acmotion.core.world import script
from acmotion.scenario.format import ops

FLAG_BITS = {
    "can_walk": bits.CAN_WALK,
    "can_run": bits.CAN_RUN,
    "can_charge": bits.CAN_CHARGE,
    "move_towards": bits.MOVE_TOWARDS,
    "move_away": bits.MOVE_AWAY,
    "use_spheres": bits.USE_SPHERES,
    "use_final_heading": bits.USE_FINAL_HEADING,
    "sticky": bits.STICKY,
    "stop_completely": bits.STOP_COMPLETELY,
}


def cue_for(event: ops.Event) -> script.Cue:
    match event:
        case ops.DoMotion():
            return script.DoMotion(event.motion, event.speed)
        case ops.StopMotion():
            return script.StopMotion(event.motion)
        case ops.StopCompletely():
            return script.StopCompletely()
        case ops.HoldRun():
            return script.HoldRun(event.on)
        case ops.ChargeJump():
            return script.ChargeJump()
        case ops.Jump():
            return script.Jump(event.extent)
        case ops.UpdatePosition():
            return script.UpdatePosition(event.position, event.contact, event.teleport, event.force)
        case ops.VectorUpdate():
            return script.VectorUpdate(event.velocity, event.omega)
        case ops.Remove():
            return script.Remove()
        case ops.Interpreted():
            return script.UpdateMotion(_state_payload(event))
        case ops.Steering():
            return script.UpdateMotion(_steering_payload(event))
    raise TypeError(f"no cue for {event}")


def _state_payload(event: ops.Interpreted) -> Payload:
    state = MotionState()
    state.style = event.style
    state.forward.set(event.forward, event.forward_speed)
    state.sidestep.set(event.sidestep, event.sidestep_speed)
    state.turn.set(event.turn, event.turn_speed)
    state.actions.extend(Action(a.motion, f32(a.speed), a.stamp, False) for a in event.actions)
    return StatePayload(event.style, state, event.stick_to, event.standing_long_jump)


def _steering_payload(event: ops.Steering) -> Payload:
    params = _move_params(event.params)
    if isinstance(event, ops.MoveToPosition):
        target = event.target if isinstance(event, ops.MoveToObject) else NO_TARGET
        return MovePayload(event.style, target, event.position, params, event.run_rate)
    if isinstance(event, ops.TurnToObject):
        return TurnPayload(event.style, event.target, event.heading, params)
    return TurnPayload(event.style, NO_TARGET, event.params.desired_heading, params)


def _move_params(params: ops.Params) -> MoveToParams:
    chosen = sum(bit for name, bit in FLAG_BITS.items() if getattr(params, name))
    return MoveToParams(
        flags=bits.DEFAULT_FLAGS & ~sum(FLAG_BITS.values()) | chosen,
        distance_to_object=params.distance_to_object,
        min_distance=params.min_distance,
        fail_distance=params.fail_distance,
        speed=params.speed,
        walk_run_threshold=params.walk_run_threshold,
        desired_heading=params.desired_heading,
    )
