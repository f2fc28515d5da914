"""The roots of every error that acmotion raises on purpose."""


class AcmotionError(Exception):
    """Something a user can put right. The message says what, and stands without a traceback."""


class InputError(AcmotionError, ValueError):
    """A file or value that cannot be used. The message names it, the place and the cause."""
