"""Another's jump, robbed of its height.

As a body leaves the ground, a walk, run or sidestep in its motion state replaces its velocity with
a level one. A server avoids that by sending a standing motion before the velocity.
"""

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.motion.rates import GRAVITY_MPS2
from acmotion.findings.detector import EventDetector, repeats
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History
from acmotion.findings.log import Episode

LEAST_LAUNCH_MPS = 2.0  # the weakest jump rises at 2.6 m/s
TAKE_OFF_S = 0.25  # it leaves the ground within a quantum or two


class FlattenedJump(EventDetector):
    """Its size is the height that the jump should have had."""

    kind = FindingKind.FLATTENED_JUMP
    event_kind = events.LEFT_GROUND
    pause_s = TAKE_OFF_S

    def on_event(self, history: History, event: Event, packet: int) -> None:
        launch = history.launch
        if launch is None or history.is_local or event.time - launch.time > TAKE_OFF_S:
            return
        if launch.upwards >= LEAST_LAUNCH_MPS and history.body.velocity[2] <= 0.0:
            height = launch.upwards**2 / (2.0 * GRAVITY_MPS2)
            self.note_moment(history, launch.time, launch.packet, height)

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"A jump of {episode.distance:.1f} m was flattened: its motion state was still moving, "
            "so the client replaced the launch with a level velocity. A server should send a "
            f"standing motion first.{repeats(episode)}"
        )
