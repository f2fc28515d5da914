import gzip
import math
import warnings
from io import BytesIO

import pytest

import acmotion
from acmotion.capture.writer import MadeUpCapture, build_capture
from acmotion.core.content.commands import READY
from acmotion.core.inbound.creation import CORPSE_FLAG
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.login import EnterWorld
from acmotion.core.messages.message import UnknownMessage
from acmotion.core.messages.movements import MoveParams, MoveToObject
from acmotion.core.messages.stats import UpdateInt
from acmotion.core.messages.updates import UpdateMotion
from acmotion.core.traffic.traffic import concerns_motion
from tests.kit.captures import (
    DRUDGE,
    OTHER,
    PLAYER,
    capture_of,
    create,
    login,
    motion,
    outing,
    position,
    report,
    runner,
    saved,
)
from tests.kit.cli import run_cli
from tests.kit.paths import DATA, DEMO
from tests.kit.positions import at

FRIEND = 0x50ABCDEF


@pytest.fixture
def cut(tmp_path):
    def make(capture, **options):
        source = BytesIO(capture) if isinstance(capture, bytes) else capture
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.filterwarnings("error", "the cut ")
            return acmotion.cut(source, tmp_path / "cut.pcap", **options)

    return make


def quietly_diagnosed(capture):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return acmotion.diagnose(capture)


def assert_every_finding_is_cut(capture, cut):
    serious = [each for each in quietly_diagnosed(capture) if each.severity != "info"]
    for number, finding in enumerate(serious, start=1):
        clip = cut(capture, finding=number)
        assert clip.stat().st_size < 100_000, finding
        sizes = [
            each.distance_m
            for each in quietly_diagnosed(clip)
            if (each.kind, each.object_id) == (finding.kind, finding.object_id)
        ]
        assert pytest.approx(finding.distance_m, rel=0.1) in sizes, finding
    return len(serious)


@pytest.mark.parametrize("name", ["retail-academy", "retail-midsession"])
def test_each_retail_finding_is_repeated_by_a_small_cut(captures, name, cut):
    assert assert_every_finding_is_cut(captures / f"{name}.pcap", cut) >= 2


def test_each_ace_finding_is_repeated_by_a_small_cut(ace_sessions, cut):
    paths = sorted(ace_sessions.rglob("*.pcap"))
    assert sum(assert_every_finding_is_cut(path, cut) for path in paths) >= 16


def test_objects_begin_where_they_were_and_doing_what_they_did(cut):
    capture = capture_of([*login(), *runner(seconds=8), (0.0, *create(OTHER, "Idler", at(90)))])
    whole, clip = acmotion.replay(BytesIO(capture)), acmotion.replay(cut(capture, start=4, end=7))
    assert sorted(each.name for each in clip.objects) == ["Drudge", "Idler", "Scout"]
    original = {round(row.time - 4, 3): row for row in whole.trace("Drudge")}
    rows = list(clip.trace("Drudge"))
    assert 2.7 < rows[-1].time < 3.0
    for row in rows:
        then = original[round(row.time, 3)]
        assert row.motion == then.motion == "RunForward"
        assert math.dist((row.x, row.y), (then.x, then.y)) < 0.3


def test_an_object_brings_the_player_and_its_target_and_no_others(cut):
    chase = UpdateMotion(DRUDGE, MoveToObject(FRIEND, at(110), MoveParams()), movement_seq=2)
    events = [*outing(), (0.0, *create(FRIEND, "Friend", at(110))), (3.0, "s2c", chase)]
    clip = acmotion.replay(cut(capture_of(events), start=2, objects="drudge"))
    assert {each.object_id for each in clip.objects} == {PLAYER, DRUDGE, FRIEND}


def revealing_capture():
    _, friend = create(FRIEND, "+Alice Smith", at(110))
    friend.extras = b"monarch!"
    _, corpse = create(OTHER + 1, "Corpse of Unseen Bob", at(112), item_type=0x200)
    corpse.object_flags = CORPSE_FLAG
    chase = UpdateMotion(DRUDGE, MoveToObject(FRIEND, at(110), MoveParams()), movement_seq=2)
    events = [
        *outing(),
        (0.5, "c2s", EnterWorld(PLAYER, "my-account")),
        (0.5, "s2c", PlayerDescription(PLAYER)),
        (0.5, "s2c", UnknownMessage(0x02BB, b"private chat")),
        (0.5, "s2c", friend),
        (0.5, "s2c", corpse),
        (0.5, *create(OTHER + 2, "Unseen Carol's Wisp", at(114))),
        (0.5, *create(OTHER + 3, "Statue of Alice Smith", at(116))),
        (0.5, *create(OTHER + 4, "Diary in a pack", None)),
        (3.0, "s2c", chase),
    ]
    events.sort(key=lambda event: event[0])
    return build_capture(events, client=("10.1.2.3", 4567), server=("10.9.8.7", 9000))


@pytest.mark.parametrize("start", [0, 2])
def test_a_cut_holds_only_motion(cut, start):
    clip = cut(revealing_capture(), start=start, end=9)
    data = clip.read_bytes()
    for secret in b"my-account", b"private chat", b"monarch!", b"Diary", b"\n\1\2\3", b"\n\t\b\7":
        assert secret in revealing_capture()
        assert secret not in data
    messages = [record.message for record in acmotion.read_messages(clip)]
    assert all(concerns_motion(each) and each.type != "player_description" for each in messages)
    assert b"Alice Smith" in data


@pytest.mark.parametrize("start", [0, 2])
def test_an_anonymous_cut_names_no_player(cut, start):
    clip = cut(revealing_capture(), start=start, end=9, anonymise=True)
    ids = [id.to_bytes(4, "little") for id in (PLAYER, FRIEND)]
    for secret in b"Scout", b"Alice", b"Bob", b"Carol", *ids:
        assert secret not in clip.read_bytes()
    replay = acmotion.replay(clip)
    assert replay.player.name == "Player 1"
    assert {"Player 2", "Drudge", "Corpse", "Wisp"} <= {each.name for each in replay.objects}


def test_an_owner_is_dropped_after_a_curly_apostrophe_too(cut):
    pet = (0.0, *create(OTHER, "Dora\u2019s Golem", at(90)))
    clip = cut(
        capture_of([*login(), pet, *runner(), (1.0, *report(at()))]), start=0, anonymise=True
    )
    assert b"Dora" not in clip.read_bytes()
    assert b"Golem" in clip.read_bytes()


def test_a_second_cut_is_not_taken_for_copies_of_the_first(tmp_path):
    clips = [acmotion.cut(DEMO, tmp_path / f"{n}.pcap", start=n, end=n + 4) for n in (0, 8)]
    assert "the capture holds several clients" in run_cli("diagnose", *clips).stderr
    assert "forced position" in run_cli("diagnose", *clips, "--client", "2").stdout


def with_a_run_that_is(fate):
    """A creature's positions move, while the motion that starts it is late or missing."""
    events = [*login(), (0.0, *create(DRUDGE, "Drudge", at(105))), (0.1, *motion(DRUDGE, 1, READY))]
    events += [(4.8 + n, *position(DRUDGE, n + 1, at(105, 100 + 2.65 * n))) for n in range(5)]
    events += [(float(second), *report(at())) for second in range(1, 14)]
    capture = MadeUpCapture()
    for time, direction, message in sorted(events, key=lambda event: event[0]):
        if time == 5.0 and fate != "never sent":
            lost = capture.skip(True)
        if time == 8.0 and fate == "resent":
            capture.add(time, True, motion(DRUDGE, 2)[1], lost)
        if time == 8.0 and fate == "lost":
            capture.add_request(time, False, lost)
        capture.add(time, direction == "s2c", message)
    return bytes(capture)


@pytest.mark.parametrize(
    ("fate", "blames"),
    [("never sent", ["server"]), ("resent", ["link"]), ("lost", ["link"]), ("not captured", [])],
)
def test_the_link_and_the_capture_keep_their_blame(cut, fate, blames):
    capture = with_a_run_that_is(fate)
    for source in BytesIO(capture), cut(capture, start=3):
        found = [(each.kind, each.blame) for each in quietly_diagnosed(source)]
        assert found == [("slide", blame) for blame in blames]


def test_the_command_says_what_it_cut(tmp_path):
    done = run_cli("cut", DEMO, "--finding", 1, "--anonymise", "--out", tmp_path / "a.pcap")
    assert "It repeats the forced position of 0x50000001 at 0:10.5." in done.stderr
    [finding] = acmotion.diagnose(tmp_path / "a.pcap")
    assert finding.distance_m == pytest.approx(acmotion.diagnose(DEMO)[0].distance_m, rel=0.1)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({}, "say what to cut"),
        ({"finding": 1}, "has no finding 1; it has 0 findings"),
        ({"start": "1:00"}, "has nothing to cut then; it ends at 0:05.8"),
        ({"objects": "Drudg"}, "did you mean 'Drudge'"),
    ],
)
def test_a_cut_of_nothing_is_refused(tmp_path, cut, options, problem):
    with pytest.raises(acmotion.InputError, match=problem):
        cut(saved(tmp_path, outing()), **options)
    assert not (tmp_path / "cut.pcap").exists()


def test_a_cut_has_only_the_stats_that_bear_on_moving(tmp_path, cut):
    age, burden = UpdateInt(1, 125, 6_768_902), UpdateInt(1, 5, 1200)
    clip = cut(saved(tmp_path, [*outing(), (2.0, "s2c", age), (2.1, "s2c", burden)]), start=0)
    messages = [record.message for record in acmotion.read_messages(clip)]
    assert [each.value for each in messages if each.type == "update_int"] == [1200]


def test_a_cut_named_gz_is_gzipped(tmp_path):
    plain, packed = (acmotion.cut(DEMO, tmp_path / n, finding=1) for n in ("a.pcap", "a.pcap.gz"))
    assert gzip.decompress(packed.read_bytes()) == plain.read_bytes()


def test_the_captures_own_warnings_are_passed_on(tmp_path):
    with pytest.warns(UserWarning, match="cut off"):
        acmotion.cut(BytesIO(capture_of(outing())[:-5]), tmp_path / "cut.pcap", start=1)


def test_a_cut_never_replaces_its_capture(tmp_path):
    capture = saved(tmp_path, outing())
    with pytest.raises(acmotion.InputError, match="is the capture itself"):
        acmotion.cut(capture, capture, start=1)


def test_a_released_cut_still_gives_its_finding():
    [finding] = acmotion.diagnose(DATA / "released" / "cut.pcap")
    assert (finding.kind, finding.name) == ("forced_position", "Player 1")
