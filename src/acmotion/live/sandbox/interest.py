"""Which client is told of which object: as on ACE, of what it has had in view of late."""

from acmotion.core.content.source import Content
from acmotion.core.inbound.view import FORGET_AFTER_S, View
from acmotion.core.transport.server import ServerSession
from acmotion.live.sandbox.replication import ReplicatedObject

# ACE unloads a landblock that nobody has been near for a while, and its objects start afresh.
UNLOAD_AFTER_S = 30.0


class Interest:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._cells: dict[ReplicatedObject, int] = {}  # where each was when views were last judged
        self._viewers: dict[ReplicatedObject, ServerSession] = {}
        self._out_of_view_since: dict[tuple[ReplicatedObject, ServerSession], float] = {}
        self._unknown_since: dict[ReplicatedObject, float] = {}

    def add(
        self, added: ReplicatedObject, now: float, session: ServerSession | None = None
    ) -> None:
        """A character comes with its session, and is the first thing that it is told of."""
        self._cells[added] = added.position.cell
        if session is not None:
            self._viewers[added] = session
            self._judge(added, added, now)
        self._judge_all(added, now)

    def remove(self, removed: ReplicatedObject, now: float) -> None:
        """Only those who still know of it are told."""
        session = self._viewers.pop(removed)
        for each in self._cells:
            self._forget(each, session, now)
        removed.tell(removed.deletion())
        for other in list(removed.audience):
            self._forget(removed, other, now)
        del self._cells[removed]
        self._unknown_since.pop(removed, None)

    def known_to(self, session: ServerSession) -> list[ReplicatedObject]:
        return [each for each in self._cells if session in each.audience]

    def update(self, now: float) -> None:
        for (lost, session), since in list(self._out_of_view_since.items()):
            if now - since > FORGET_AFTER_S:
                self._forget(lost, session, now)
        for each, cell in self._cells.items():
            if each.position.cell != cell:
                self._cells[each] = each.position.cell
                self._judge_all(each, now)

    def _judge_all(self, moved: ReplicatedObject, now: float) -> None:
        if moved in self._viewers:
            for each in self._cells:
                self._judge(moved, each, now)
        for viewer in self._viewers:
            self._judge(viewer, moved, now)

    def _judge(self, viewer: ReplicatedObject, seen: ReplicatedObject, now: float) -> None:
        session = self._viewers[viewer]
        if not View(self._content, viewer.position).holds(seen.position):
            if session in seen.audience:
                self._out_of_view_since.setdefault((seen, session), now)
        elif session in seen.audience:
            self._out_of_view_since.pop((seen, session), None)
        else:
            if now - self._unknown_since.pop(seen, now) > UNLOAD_AFTER_S:
                seen.restart_stamps()
            seen.audience.add(session)
            session.send(seen.creation())

    def _forget(self, forgotten: ReplicatedObject, session: ServerSession, now: float) -> None:
        self._out_of_view_since.pop((forgotten, session), None)
        forgotten.audience.discard(session)
        if not forgotten.audience:
            self._unknown_since.setdefault(forgotten, now)
