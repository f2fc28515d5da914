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


class BrokenArchiveError(CaptureError):
    """The compressed data stops making sense. What it gave until then is good."""

    def __init__(self, name: str, reason: str, cut_off: bool = False) -> None:
        super().__init__(name, reason, cut_off)
        self.name, self.reason, self.cut_off = name, reason, cut_off

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"
