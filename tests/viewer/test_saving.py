"""What goes into a saved page, and the commands that make one. No browser is needed."""

import json
import os
import re
import shutil
import sys
import webbrowser
from pathlib import Path

import pytest

import acmotion
from acmotion.analysis.pages import save_page
from acmotion.capture.writer import build_capture
from acmotion.cli.demo import CAPTURE as DEMO
from acmotion.core.content.animation import Keyframe
from acmotion.core.messages.login import Character, CharacterList
from acmotion.core.messages.objects import DeleteObject
from acmotion.errors import InputError
from acmotion.gamedata.find import proving_ground
from acmotion.scene import dolls
from acmotion.scene.floors import Floors
from acmotion.viewer import assembly, recording
from acmotion.viewer.browser import open_in_browser
from tests.kit import captures
from tests.kit.cli import run_cli
from tests.kit.paths import ROOT, SCENARIO
from tests.kit.positions import at
from tests.kit.scenarios import walk
from tests.viewer.pages import NO_BROWSER, header_of, payload_of

pytestmark = pytest.mark.filterwarnings("ignore:.*without Node")
CHAT_OPCODE = 0xF7E0


def saved_header(folder, events, **options):
    return header_of(save_page(captures.saved(folder, events), folder / "page.html", **options))


def named(header, name):
    return next(each for each in header["objects"] if each["name"] == name)


def test_a_page_holds_no_account_address_chat_or_folder(tmp_path):
    folder = tmp_path / "private-folder"
    folder.mkdir()
    account = CharacterList([Character(captures.PLAYER, "Scout")], account="secret-account")
    chat = CHAT_OPCODE.to_bytes(4, "little") + b"\x0e\0secret-chatter\0\0\0\0"
    events = [(0.0, "s2c", account), (2.0, "s2c", chat), *captures.outing()]
    data = build_capture(sorted(events, key=lambda event: event[0]), client=("127.4.5.6", 54321))
    assert b"secret-account" in data and b"secret-chatter" in data
    (folder / "trip.pcap").write_bytes(data)

    page = save_page(folder / "trip.pcap", tmp_path / "page.html")

    everything = page.read_bytes() + payload_of(page)
    for secret in (b"secret-account", b"secret-chatter", b"127.4.5.6", b"private-folder"):
        assert secret not in everything
    assert header_of(page)["title"] == "trip.pcap"
    assert {each["name"] for each in header_of(page)["objects"]} == {"Scout", "Drudge", "Chest"}


@pytest.mark.parametrize("models", [False, True])
def test_a_users_models_and_land_go_in_only_on_request(tmp_path, models):
    dats = shutil.copytree(proving_ground().files.folder, tmp_path / "my-game")
    assets = saved_header(tmp_path, captures.login(), dats=dats, models=models)["assets"]
    assert bool(assets["lands"]) == models
    assert bool(assets["floors"]) != models
    assert [figure["tinted"] for figure in assets["figures"]] == [not models]
    assert b"my-game" not in payload_of(tmp_path / "page.html")


def test_the_proving_ground_always_goes_in(tmp_path):
    lands = saved_header(tmp_path, captures.login(), dats="proving-ground")["assets"]["lands"]
    assert len(lands) == 9
    yard = next(land for land in lands if land["block"] == 0xA9B3)
    assert (len(yard["buildings"]), len(yard["rooms"])) == (1, 4)


def test_a_clip_keeps_its_objects_its_time_and_what_their_state_rests_on(tmp_path):
    header = saved_header(tmp_path, captures.outing(), objects="drudge", start=2, end="0:04")
    (drudge,) = header["objects"]
    assert drudge["name"] == "Drudge"
    assert [report["time"] for report in drudge["reports"]] == pytest.approx([0, 1.8, 2.8, 3.8])
    rested_on = ["create_object", "update_motion", "update_position"]
    assert [each["type"] for each in drudge["messages"]] == rested_on + ["update_position"] * 2
    assert header["times"][1] == 61


def test_a_forced_position_is_a_miss_but_an_echo_or_a_teleport_is_not(tmp_path):
    events = [
        *captures.login(),
        (1.0, *captures.position(captures.PLAYER, 1, at(y=99))),
        (2.0, *captures.position(captures.PLAYER, 2, at(y=95), force_position_seq=1)),
        (
            3.0,
            *captures.position(captures.PLAYER, 3, at(y=9), force_position_seq=1, teleport_seq=1),
        ),
    ]
    header = saved_header(tmp_path, events)
    creation, echo, forced, teleport = named(header, "Scout")["reports"]
    assert teleport["teleport"] and "teleport" not in forced and "simulated" not in creation
    assert "simulated" not in echo and "simulated" not in teleport
    assert forced["simulated"][1] - forced["reported"][1] == pytest.approx(5)
    assert [finding["kind"] for finding in header["findings"]] == ["forced_position"]


def test_a_clip_keeps_the_messages_that_its_findings_cite(tmp_path):
    finding = acmotion.diagnose(DEMO)[0]
    path = save_page(DEMO, tmp_path / "page.html", start=finding.time - 0.01, end=finding.time + 1)
    kept = {message["packet"] for message in named(header_of(path), "Scout")["messages"]}
    assert finding.evidence[0].time < finding.time - 0.5
    assert {each.packet for each in finding.evidence} <= kept and len(kept) < 25


def test_an_id_that_is_reused_gives_two_objects(tmp_path):
    _, second = captures.create(captures.DRUDGE, "Second", at(90), instance_seq=1)
    second.class_id += 1
    events = [
        *captures.runner(seconds=1),
        (2, "s2c", DeleteObject(captures.DRUDGE)),
        (3, "s2c", second),
    ]
    header = saved_header(tmp_path, events)
    assert [each["id"] for each in header["objects"]] == ["0x80000001", "0x80000001~2"]


def test_only_changes_are_stored(tmp_path):
    header = saved_header(tmp_path, captures.outing())
    assert named(header, "Chest")["cells"]["values"][1] < 5
    assert named(header, "Drudge")["cells"]["values"][1] > 100


def test_a_dolls_legs_swing_only_with_the_motion():
    frames = [Keyframe([], [])] * 20

    def reach_of_a_knee(gait):
        ahead = [pose[2].origin[1] for pose in dolls.doll_poses(gait, frames)]
        return max(ahead) - min(ahead)

    gait = dolls.Gait
    assert reach_of_a_knee(gait.RUNNING) > reach_of_a_knee(gait.WALKING) > 0.3
    assert reach_of_a_knee(gait.STEPPING) == 0


def test_floors_keep_storeys_apart_and_lie_under_the_lowest_footfall():
    floors = Floors()
    for height in (0.3, 0.0, 6.0):
        floors.tread(0x22220100, (10.5, -9.5, height))
    laid = floors.take()[0x2222]
    assert [z for x, y, z in laid if (x, y) == (10, -10)] == [0.0, 6.0]
    assert (12, -10, 6.0) in laid
    assert floors.take() == {}


@pytest.mark.parametrize("limit", ["MOST_NUMBERS", "MOST_TICKS"])
def test_too_much_for_one_page_asks_for_a_clip(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(recording, limit, 50)
    with pytest.raises(InputError, match="cut a clip"):
        saved_header(tmp_path, captures.outing())
    assert not (tmp_path / "page.html").exists()


def test_without_a_bundle_the_page_uses_the_pinned_version_and_warns(tmp_path, monkeypatch):
    monkeypatch.setattr(assembly, "BUNDLE", tmp_path / "absent.js")
    with pytest.warns(UserWarning, match="needs a network"):
        page = save_page(captures.saved(tmp_path, captures.login()), tmp_path / "page.html")
    package = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))
    text = re.search(r'type="importmap">([^<]*)', page.read_text(encoding="utf-8"))[1]
    imports = json.loads(text)["imports"]
    assert f"/three@{package['dependencies']['three']}/" in imports["three"]
    assert "#page/main.js" in imports


def test_view_tells_a_scenario_from_a_capture_by_content(tmp_path):
    (tmp_path / "scenario.pcap").write_text(json.dumps(walk()), encoding="utf-16")
    (tmp_path / "capture.json").write_bytes(captures.capture_of(captures.outing()))
    for source, wanted, name in (
        ("scenario.pcap", 2, "Entity 2"),
        ("capture.json", "player", "Scout"),
    ):
        done = run_cli("view", source, "--out", "page.html", "--object", wanted, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert [each["name"] for each in header_of(tmp_path / "page.html")["objects"]] == [name]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.pcap"], "absent.pcap"),
        (["capture.pcap", "--out", "capture.pcap"], "is the file being viewed"),
        (["capture.pcap", "--from", "99"], "nothing to show"),
        (["capture.pcap", "--object", "Drudg"], "did you mean 'Drudge'"),
        (["scenario.json", "--client", "2"], "is a scenario"),
    ],
)
def test_view_explains_bad_input_and_leaves_nothing(tmp_path, arguments, cause):
    captures.saved(tmp_path, captures.outing())
    (tmp_path / "scenario.json").write_text(json.dumps(walk()), encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run_cli("view", *arguments, cwd=tmp_path, env={"TMPDIR": str(tmp_path), **NO_BROWSER})
    assert done.returncode == 2
    assert cause in done.stderr and "Traceback" not in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_demo_reports_and_ends_with_its_page(tmp_path):
    here, scratch = tmp_path / "here", tmp_path / "scratch"
    here.mkdir()
    scratch.mkdir()
    done = run_cli("demo", cwd=here, env={"TMPDIR": str(scratch), **NO_BROWSER})
    assert done.returncode == 0, done.stderr
    assert "Scout" in done.stdout and "Rubber band" in done.stdout
    page = Path(done.stdout.splitlines()[-1].split(": ", 1)[1])
    assert page.is_relative_to(scratch)
    assert header_of(page)["title"] == DEMO.name
    assert list(here.iterdir()) == []


def test_the_longest_scenario_is_too_long_for_a_page(tmp_path):
    path = tmp_path / "endless"
    longest = json.loads(SCENARIO.read_bytes()) | {"ticks": 10_000_000}
    path.write_text(json.dumps(longest), encoding="utf-8")
    with pytest.raises(InputError, match="cut a clip"):
        save_page(path, tmp_path / "page.html")


def test_a_replay_is_not_what_a_page_is_made_from(tmp_path):
    with pytest.raises(InputError, match="not a Replay"):
        save_page(acmotion.replay(DEMO), tmp_path / "page.html")


@pytest.mark.parametrize(
    ("display", "name", "opens"), [(":0", "firefox", True), (":0", "w3m", False), ("", "x", False)]
)
def test_only_a_graphical_browser_is_opened(monkeypatch, display, name, opens):
    opened = []
    browser = webbrowser.GenericBrowser(name)
    browser.open = lambda url: opened.append(url) or True
    monkeypatch.setattr(webbrowser, "get", lambda: browser)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {"DISPLAY": display})
    assert open_in_browser("file:///page.html") == opens
    assert len(opened) == opens


def test_a_name_keeps_its_accents(tmp_path):
    shown = named(saved_header(tmp_path, captures.runner(name="Élan", seconds=1)), "Élan")
    assert shown["messages"][0]["name"] == "Élan"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_files_name_need_not_be_unicode(tmp_path):
    capture = shutil.copy(DEMO, tmp_path / os.fsdecode(b"caf\xe9.pcap"))
    assert header_of(save_page(capture, tmp_path / "page.html"))["title"] == capture.name
