"""How far a creature's reports have run ahead of what its orders allow.

Reports that were held up arrive in a burst, and look too fast. So the way that was not used during
a silence is kept for a moment as credit, and only travel that the credit cannot pay for is a lead.
"""

from acmotion.core.replay.fix import ReportedPosition

SLACK_M = 2.0  # Of 3,527 retail client reports one is further ahead, and it follows a stall.
LEAST_SILENCE_S = 0.5
BURST_S = 0.25  # The one retail burst was over in 0.05 s.


class Pacing:
    """Distances are in metres."""

    def __init__(self, start: ReportedPosition) -> None:
        self.lead = 0.0
        self.lead_from = start
        self.way = 0.0  # It has travelled this far since then.
        self.silence = (start, start)  # These reports are at each end of the latest.
        self.caught_up = 0.0  # That silence has paid for this much.
        self.leap = 0.0  # The strides that it paid for went this far.
        self._credit = 0.0

    def add(
        self, start: ReportedPosition, end: ReportedPosition, moved: float, allowed: float
    ) -> None:
        gain = moved - allowed
        if end.time - start.time >= LEAST_SILENCE_S:
            self.silence = (start, end)
            self.caught_up = self.leap = 0.0
            self._credit = max(0.0, -gain)
        elif gain > 0.0 and self.is_in_burst(end):
            paid = min(gain, self._credit)
            self._credit -= paid
            self.caught_up += paid
            self.leap += moved if paid else 0.0
            gain -= paid
        if self.lead == 0.0:
            self.lead_from, self.way = start, 0.0
        self.lead = max(0.0, self.lead + gain)
        self.way += moved

    def is_in_burst(self, report: ReportedPosition) -> bool:
        return report.time <= self.silence[1].time + BURST_S
