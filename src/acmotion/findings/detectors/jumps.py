"""Another's jump that the client shows flat, not at all, or going the wrong way."""

from acmotion.core.messages.updates import PositionPack
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.motion.rates import GRAVITY_MPS2
from acmotion.core.space.rotation import bearing, shorter_turn, vector_heading
from acmotion.core.space.vector import horizontal, length
from acmotion.findings.damage import is_unsteady
from acmotion.findings.detector import Basis, EventDetector, StrideDetector, repeats
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride

LEAST_LAUNCH_MPS = 2.0  # The weakest jump rises at 2.6 m/s.
TAKE_OFF_S = 0.25  # It leaves the ground within a quantum or two.
LONGEST_FLIGHT_S = 6.0  # The highest jump, and its skid, are over by then.
LEAST_RISE_M = 1.0  # A step up is 0.6 m at most.
LEAST_FLIGHT_SPEED_MPS = 1.0
STEP_DOWN_M = 0.3  # A body that has come down further may simply have run off something.
WRONG_WAY_DEGREES = 20.0
ON_COURSE_DEGREES = 10.0
LEAST_MISS_M = 2.0


class FlattenedJump(EventDetector):
    """Leaving the ground replaces the velocity of a body that is walking with a level one.

    Its size is the height that the jump should have had.
    """

    kind = FindingKind.FLATTENED_JUMP
    basis = Basis.MOTIONS
    event_kind = events.LEFT_GROUND
    pause_s = TAKE_OFF_S

    def on_event(self, history: History, event: Event, packet: int) -> None:
        launch = history.launch
        if launch is None or history.is_local or event.time - launch.step.time > TAKE_OFF_S:
            return
        if not history.orders.pace():
            return  # The server did send a stop, which is all that it can do.
        upwards, step = launch.velocity[2], launch.step
        if upwards >= LEAST_LAUNCH_MPS and history.body.velocity[2] <= 0.0:
            height = upwards**2 / (2.0 * GRAVITY_MPS2)
            episode = self.note_moment(history, step.time, step.record.packet, height)
            episode.end_time = event.time
            episode.is_doubtful = is_unsteady(step)
            episode.cite(history.orders_step, history.told())
            episode.cite(step, f"it launched it upwards at {upwards:.1f} m/s, with no stop first")

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"A jump of {episode.distance:.1f} m was flattened: its motion state was still moving, "
            f"so the client replaced the launch with a level velocity.{repeats(episode)}"
        )


class MissedJump(StrideDetector):
    """A player's position shows a flight that no launch began. Its size is the height, roughly."""

    kind = FindingKind.MISSED_JUMP
    basis = Basis.REPLAY

    def on_stride(self, history: History, stride: Stride) -> None:
        message, launch = stride.step.record.message, history.launch
        if not (history.is_other_player and history.is_in_range() and history.knows_orders):
            return
        if not isinstance(message, PositionPack) or not stride.start.contact:
            return
        if launch is not None and stride.start.time - launch.step.time < LONGEST_FLIGHT_S:
            return
        height = _height_of_flight(stride, message)
        if height:
            start = max(stride.start.time, stride.end.time - LONGEST_FLIGHT_S)
            episode = self.note(
                history, start, stride.end.time, stride.packet, stride.start.position
            )
            episode.distance = max(episode.distance, height)
            episode.span(stride.start.position, stride.end.position)
            episode.cite(stride.start_step, "the server had it on the ground")
            where = "landing, still with a flight's speed" if message.contact else "in the air"
            episode.cite(stride.step, f"it had it {where}, but had sent no launch")

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"Its positions show a jump of up to about {episode.distance:.1f} m, but the server "
            "sent no velocity for it, so the client kept it on the ground."
        )


class MisdirectedJump(StrideDetector):
    """Its size is how far the flight that was shown ended from the reported one."""

    kind = FindingKind.MISDIRECTED_JUMP
    basis = Basis.REPLAY

    def on_stride(self, history: History, stride: Stride) -> None:
        launch = history.launch
        if launch is None or not history.is_in_range() or stride.fix.error < LEAST_MISS_M:
            return
        step = launch.step
        if (
            stride.start.time > step.time + TAKE_OFF_S
            or stride.end.time - step.time > LONGEST_FLIGHT_S
        ):
            return
        flown = horizontal(launch.shown_at.offset_to(stride.end.position))
        if (
            length(flown) < LEAST_MISS_M
            or length(horizontal(launch.velocity)) < LEAST_FLIGHT_SPEED_MPS
        ):
            return
        # A wall turns a flight too, but not into the very way that the jumper faces.
        facing = stride.end.position.heading()
        turn = abs(shorter_turn(vector_heading(launch.velocity) - bearing(flown)))
        if (
            turn < WRONG_WAY_DEGREES
            or abs(shorter_turn(facing - bearing(flown))) > ON_COURSE_DEGREES
        ):
            return
        episode = self.note(
            history, step.time, stride.end.time, step.record.packet, launch.shown_at
        )
        episode.distance = max(episode.distance, stride.fix.error)
        episode.span(stride.fix.predicted, stride.end.position)
        # A server turns the launch by the last heading that it had, which is old in a curve.
        episode.is_doubtful = launch.was_turning
        episode.outlasts_delay = True
        episode.detail = f"{turn:.0f}"
        sent = vector_heading(launch.velocity)
        episode.cite(step, f"the server launched it towards heading {sent:.0f}")
        episode.cite(
            stride.step, f"it had it {length(flown):.1f} m on, towards {bearing(flown):.0f}"
        )

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"Its jump was sent {episode.detail} degrees off the way that it really went, so the "
            f"client showed it {episode.distance:.1f} m out of place.{repeats(episode)}"
        )


def _height_of_flight(stride: Stride, message: PositionPack) -> float:
    """It is 0 if there is no sign of a jump."""
    rise = stride.start.position.offset_to(stride.end.position)[2]
    velocity = message.velocity or (0.0, 0.0, 0.0)
    if not message.contact and (rise >= LEAST_RISE_M or velocity[2] >= LEAST_LAUNCH_MPS):
        return max(rise, 0.0) + max(velocity[2], 0.0) ** 2 / (2.0 * GRAVITY_MPS2)
    # A client says nothing in the air, and the server's body keeps some of a landing's speed.
    if length(velocity) >= LEAST_FLIGHT_SPEED_MPS and rise > -STEP_DOWN_M:
        return GRAVITY_MPS2 * min(stride.fix.gap, LONGEST_FLIGHT_S / 2) ** 2 / 8.0
    return 0.0
