"""The analysis behind `watch`, on a simulated clock."""

from io import BytesIO

import pytest

import acmotion
from acmotion.analysis.watcher import Listener, Watcher
from acmotion.capture.writer import MADE_UP_START, PcapWriter
from acmotion.findings.diagnosis import Diagnosis
from acmotion.gamedata.find import proving_ground
from acmotion.gamedata.game_data import GameData
from acmotion.live.proxy import Passage
from tests.kit.sandboxes import START, id_of, quiet_network


class Watched:
    def __init__(self, game_data=None):
        self.network = quiet_network()
        self.found, self.faults = [], []
        self.recording = BytesIO()
        self.writer = PcapWriter(self.recording)
        listener = Listener(
            lambda client, address: None,
            lambda client, finding: self.found.append((client, finding, self.network.now)),
            lambda client, fault: self.faults.append(client),
        )
        self.watcher = Watcher(game_data or GameData(None), listener)

    def enter(self, account):
        return self.network.enter(account, tap=self._tap)

    def run(self, seconds):
        for _ in range(round(seconds * 10)):
            self.network.run(0.1)
            self.watcher.advance_to(MADE_UP_START + self.network.now)

    def force(self, client):
        self.network.server.force_position(
            id_of(client), acmotion.Position(START.cell, (104, 100, 100))
        )
        return self.network.now

    def _tap(self, time, source, destination, payload):
        from_server = destination in self.network.clients
        client, server = (destination, source) if from_server else (source, destination)
        self.watcher.add(Passage(MADE_UP_START + time, client, server, from_server, payload))
        self.writer.write(MADE_UP_START + time, source, destination, payload)


def test_a_finding_comes_once_within_two_seconds_and_as_the_recording_has_it():
    watched = Watched()
    client = watched.enter("mover")
    watched.run(3)
    forced_at = watched.force(client)
    watched.run(10)
    watched.watcher.finish()
    [(number, finding, told_at)] = watched.found
    assert number == 1
    assert told_at - forced_at <= 2.0
    assert acmotion.diagnose(BytesIO(watched.recording.getvalue())) == [finding]


@pytest.mark.parametrize("was_found", [False, True])
def test_files_that_were_only_found_are_not_applied_to_the_sandbox(was_found):
    watched = Watched(GameData(proving_ground().files, was_found=was_found))
    watched.enter("mover")
    assert (watched.watcher._sessions[1].run.game_data.files is None) == was_found


def test_one_clients_fault_leaves_the_others_watched(monkeypatch):
    watched = Watched()
    first, second = watched.enter("first"), watched.enter("second")
    hear = Diagnosis.on_message

    def failing(self, step):
        hear(self, step if step.record.client == 2 else None)

    monkeypatch.setattr(Diagnosis, "on_message", failing)
    watched.force(first)
    watched.run(3)
    watched.force(second)
    watched.run(3)
    watched.watcher.finish()
    assert watched.faults == [1]
    assert (2, "forced_position") in [(client, each.kind) for client, each, _ in watched.found]
    assert watched.watcher.visits[0].verdict == ["Its analysis failed."]


@pytest.mark.parametrize(("says_goodbye", "seconds"), [(True, 1), (False, 160)])
def test_a_client_that_has_gone_is_summed_up_and_forgotten(says_goodbye, seconds):
    watched = Watched()
    client = watched.enter("mover")
    watched.run(2)
    [address] = watched.network.clients
    for offset, data in client.close() if says_goodbye else []:
        watched._tap(watched.network.now, address, ("127.0.0.1", 9000 + offset), data)
    assert watched.watcher.visits == []
    watched.watcher.advance_to(MADE_UP_START + watched.network.now + seconds)
    assert [visit.player for visit in watched.watcher.visits] == ["Mover"]
