"""Why a move did not end as asked. A lost connection raises a SessionError instead."""

from acmotion.errors import AcmotionError


class MoveError(AcmotionError):
    """The player has let go of the keys, and is free to try something else."""


class BlockedError(MoveError):
    """Something is in the way."""


class MoveCancelledError(MoveError):
    """Another move, a key, `stop` or a teleport cut it short."""


class MoveTimeoutError(MoveError, TimeoutError):
    """It was not over within its `timeout`."""


class MoveRefusedError(MoveError):
    """The game does not allow it now, or there are no DAT files to tell where the walls are."""


class TargetLostError(MoveError):
    """The object to go to has left."""
