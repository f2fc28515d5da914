"""A session's datagrams in a pcap file, which is whole after every frame."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from acmotion.capture.writer import PcapWriter
from acmotion.errors import AcmotionError
from acmotion.support.files import StrPath, real_path, require_place_for


class Recording:
    """Until `keep` it holds the packets back, so that a failed login spoils no earlier file."""

    def __init__(self, path: StrPath) -> None:
        self.failure: AcmotionError | None = None
        self._path = Path(path)
        require_place_for(self._path)
        self._is_new = not self._path.exists()
        self._file = self._path.open("ab", buffering=0)
        self._is_kept = False
        self._whole_bytes = 0
        self._unsaved = BytesIO()
        self.writer = PcapWriter(self._unsaved)

    def keep(self) -> None:
        self._is_kept = True
        if self._path.is_file():  # A pipe or a device cannot be emptied.
            self._file.truncate(0)

    def save(self) -> None:
        """Hand the new packets to the system, which keeps them even if the process is killed."""
        if not self._is_kept:
            return
        data = self._unsaved.getvalue()
        self._unsaved.seek(0)
        self._unsaved.truncate()
        written = 0
        try:
            while written < len(data) and self.failure is None:
                written += self._file.write(data[written:])
        except OSError as error:
            self.failure = AcmotionError(
                f"{self._path}: cannot record any more: {error.strerror}; what came before is kept"
            )
            with suppress(OSError):  # A packet that is cut off costs only a warning.
                self._file.truncate(self._whole_bytes)
        self._whole_bytes += written

    def close(self) -> None:
        self.save()
        self._file.close()
        if self._is_new and not self._is_kept:
            real_path(self._path).unlink(missing_ok=True)
