"""How a capture is to be read and played, checked once for everything that is made from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from acmotion.capture.arguments import Ports, Source, port_list
from acmotion.capture.reader import CaptureReader
from acmotion.core.replay.selection import Selection
from acmotion.errors import InputError
from acmotion.gamedata.find import find_game_data
from acmotion.gamedata.game_data import GameData
from acmotion.support.files import StrPath
from acmotion.values.selecting import EVERYTHING, ObjectKey, Time, select

Progress = Callable[[float], None]


@dataclass(frozen=True)
class CaptureOptions:
    """A selection narrows what is measured, and never what is simulated."""

    game_data: GameData
    selection: Selection = EVERYTHING
    client: int | None = None
    server_ports: tuple[int, ...] = ()
    name: str | None = None  # Messages call the capture this, in place of its path.
    progress: Progress | None = None

    def reader(self, source: Source) -> CaptureReader:
        return CaptureReader(
            source,
            name=self.name,
            client=self.client,
            server_ports=self.server_ports,
            progress=self.progress,
        )


def capture_options(
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    client: int | None = None,
    server_ports: Ports = None,
    name: str | None = None,
    progress: Progress | None = None,
) -> CaptureOptions:
    """Read the arguments as users give them."""
    if isinstance(client, str):
        raise InputError(f"a replay follows one client; give its number, not {client!r}")
    selection = select(objects, start, end)
    ports = tuple(port_list(server_ports))
    return CaptureOptions(find_game_data(dats), selection, client, ports, name, progress)
