"""Opening a session, and deciding when to open another (docs/spec/transport.md §6.4)."""

from dataclasses import dataclass, field
from math import inf

from acmotion import errors
from acmotion.core.transport.client import ClientSession

# A login within 2 s of an account's last session is refused, and starts the 2 s again.
RETRY_S = 3.0
LONGEST_RETRY_S = 30.0
LINGERING_S = 30.0  # An earlier session is given this long to end and leave the world.

# These may pass. A kick is not among them, or two bots would throw each other out for ever.
PASSING_TROUBLE = (errors.ConnectionLostError, errors.NoAnswerError, errors.ServerUnavailableError)


@dataclass
class Logins:
    account: str
    password: str = field(repr=False)
    character: str | None
    create: bool
    reconnect: bool
    timeout: float
    began: float
    timestamp: int  # This is the Unix time at `began`.
    _has_entered: bool = False
    _pause: float = RETRY_S

    def open(self, now: float) -> ClientSession:
        return ClientSession(
            self.account,
            self.password,
            self.character,
            now=now,
            timestamp=self.timestamp + int(now - self.began),
            timeout=self.timeout,
            create=self.create,
        )

    def note_entry(self) -> None:
        self._has_entered = True
        self._pause = RETRY_S
        if not self.reconnect:
            self.password = ""

    def time_to_retry(self, ended: ClientSession, error: errors.AcmotionError, now: float) -> float:
        """When to log in again, which is never if the error is final."""
        if not self._has_entered:
            return now + RETRY_S if ended.was_too_soon and now < self.began + LINGERING_S else inf
        if self.reconnect and ended.was_too_soon:
            return now + RETRY_S
        if self.reconnect and isinstance(error, PASSING_TROUBLE):
            pause, self._pause = self._pause, min(2 * self._pause, LONGEST_RETRY_S)
            return now + pause
        return inf
