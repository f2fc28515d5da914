"""What a server takes a player to have in view (docs/spec/body.md §8.6)."""

from typing import Final, final

from acmotion.core.content.source import Content
from acmotion.core.space.cells import are_neighbours, is_room, landblock_of
from acmotion.core.space.position import Position

FORGET_AFTER_S: Final = 25.0  # Both ends forget an object that has been out of view for this long.


@final
class View:
    def __init__(self, content: Content, viewer: Position) -> None:
        self.viewer: Final = viewer
        self.room: Final = content.room(viewer.cell) if is_room(viewer.cell) else None

    def holds(self, place: Position) -> bool:
        """Where the content lacks the viewer's room, whatever might be in view is taken to be."""
        viewer = self.viewer
        room = self.room
        if not are_neighbours(viewer.cell, place.cell):
            return False
        if not is_room(viewer.cell) or viewer.cell == place.cell:
            return True
        if room is None:
            return not _are_different_dungeons(viewer, place)
        return room.seen_from_outside or place.cell in room.visible


def _are_different_dungeons(viewer: Position, place: Position) -> bool:
    """Dungeons are laid out to the south of their landblocks, and buildings within theirs."""
    is_elsewhere = is_room(place.cell) and landblock_of(viewer.cell) != landblock_of(place.cell)
    return is_elsewhere and min(viewer.origin[1], place.origin[1]) < 0.0
