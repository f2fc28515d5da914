"""Why a file gave no messages."""

from acmotion.errors import InputError


class CaptureError(InputError):
    """A capture that cannot be read at all."""


class EmptyCaptureError(CaptureError):
    """The file has no bytes, or no packets."""


class NotACaptureError(CaptureError):
    """The file is neither pcap nor pcapng, and holds neither."""


class NoTrafficError(CaptureError):
    """The capture has packets, but none of them is Asheron's Call's."""
