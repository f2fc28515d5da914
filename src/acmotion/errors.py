"""Every kind of error that acmotion raises on purpose."""

from typing import Any


class AcmotionError(Exception):
    """Something a user can put right. The message says what, and stands without a traceback."""


class InputError(AcmotionError, ValueError):
    """A file or value that cannot be used. The message names it, the place and the cause."""


class GameFilesWarning(UserWarning):
    """The job goes on without a record, or without the game files, for the reason given."""


class SessionError(AcmotionError):
    """A session with a server could not begin, or has ended against the client's wishes."""


class NoAnswerError(SessionError):
    """The server never answered, or never finished letting the character in."""


class ConnectionLostError(SessionError):
    """The server went silent, closed the connection or logged the character off."""


class LoginRefusedError(SessionError):
    """The server said no. The subclasses are the reasons that it can give."""


class WrongPasswordError(LoginRefusedError):
    """The account has another password."""


class UnknownAccountError(LoginRefusedError):
    """There is no such account, or its name or password is of a kind that the server rejects."""


class AccountInUseError(LoginRefusedError):
    """The account is already connected."""


class KickedError(AccountInUseError):
    """Another login to the account has ended this session."""


class BannedError(LoginRefusedError):
    """The account is banned."""


class BootedError(LoginRefusedError):
    """The server threw the account out, for the reason in the message."""


class VersionError(LoginRefusedError):
    """The server wants another client version, or other DAT files."""


class ServerUnavailableError(LoginRefusedError):
    """The server is full, closed or shutting down."""


class CharacterUnavailableError(LoginRefusedError):
    """The character exists, but cannot enter the world now."""


class UnknownCharacterError(SessionError):
    """The account has no character of that name, or none was named and it has not exactly one."""


class CharacterCreationError(SessionError):
    """The server would not make the character. The subclasses are reasons that it can give."""


class NameTakenError(CharacterCreationError):
    """Another character has the name."""


class NameForbiddenError(CharacterCreationError):
    """The name is a creature's, or holds a forbidden word."""


class StatsRefusedError(CharacterCreationError):
    """The server's rules do not allow the attributes or skills that acmotion asks for."""


class AccountFullError(CharacterCreationError):
    """The account has as many characters as it may."""


class ChatError(AcmotionError):
    """Speech or a tell was not delivered."""


class MoveError(AcmotionError):
    """A move did not end as asked. The mover has let go, and is free to try something else."""


class BlockedError(MoveError):
    """Something is in the way."""


class NoPathError(BlockedError):
    """There is no way on foot. `nearest` is the nearest `Position` that can be reached.

    It is `distance_m` from the goal. Both are None if there is nowhere to stand at the start.
    """

    def __init__(self, message: str, nearest: Any = None, distance_m: float | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest
        self.distance_m = distance_m


class MoveCancelledError(MoveError):
    """Another move, a key, `stop` or a teleport cut it short."""


class MoveTimeoutError(MoveError, TimeoutError):
    """It was not over within its `timeout`."""


class MoveRefusedError(MoveError):
    """The game does not allow it now, or there are no DAT files to tell where the walls are."""


class LoopStalledError(MoveError):
    """Other work kept the event loop from the move for longer than can be made up."""


class TargetLostError(MoveError):
    """The object to go to has left."""
