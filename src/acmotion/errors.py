"""The roots of every error that acmotion raises on purpose."""


class AcmotionError(Exception):
    """Something a user can put right. The message says what, and stands without a traceback."""


class InputError(AcmotionError, ValueError):
    """A file or value that cannot be used. The message names it, the place and the cause."""


class SessionError(AcmotionError):
    """A session with a server could not begin, or has ended against the client's wishes."""


class NoAnswerError(SessionError):
    """The server never answered, or never finished letting the character in."""


class ConnectionLostError(SessionError):
    """The server went silent, closed the connection or logged the character off."""


class RefusedError(SessionError):
    """The server said no. The subclasses are the reasons that it can give."""


class WrongPasswordError(RefusedError):
    """The account has another password."""


class UnknownAccountError(RefusedError):
    """There is no such account, or its name or password is of a kind that the server rejects."""


class AccountInUseError(RefusedError):
    """The account is already connected."""


class BannedError(RefusedError):
    """The account is banned."""


class BootedError(RefusedError):
    """The server threw the account out, for the reason in the message."""


class VersionError(RefusedError):
    """The server wants another client version, or other DAT files."""


class ServerUnavailableError(RefusedError):
    """The server is full, closed or shutting down."""


class CharacterUnavailableError(RefusedError):
    """The character exists, but cannot enter the world now."""


class UnknownCharacterError(SessionError):
    """The account has no character of that name, or none was named and it has not exactly one."""
