import pytest

from acmotion import errors
from acmotion.core.messages.speaking import EmoteText, Talk, TalkDirect
from acmotion.live.client import chat, moves
from acmotion.live.sandbox import chat as sandbox_chat
from acmotion.live.sandbox.places import PLACES
from tests.kit.sandboxes import START, alone, events_of, pair, seen, spoil, teleport


def run_errand(network, client, steps):
    errand = client.begin_errand("errand", steps)
    while not errand.is_over:
        network.step()
    errand.check()


def heard(client):
    return [(it.channel, it.name, it.object_id, it.text) for it in events_of(client, "chat")]


def test_speech_carries_96_metres_and_a_tell_any_distance():
    network, mover, observer = pair()
    run_errand(network, mover, chat.say(mover, "/near\n"))
    teleport(network, observer, START.moved(north=-97))
    run_errand(network, mover, chat.say(mover, "x" * 1500))
    run_errand(network, mover, chat.tell(mover, "OBSERVER", "psst"))
    speaker = "Mover", mover.player_id
    assert heard(observer) == [("speech", *speaker, "/near"), ("tell", *speaker, "psst")]
    assert heard(mover)[1:] == [
        ("speech", *speaker, "x" * 1500),
        ("server", None, 0, "To Observer: psst"),
    ]


def test_what_only_send_can_say():
    network, mover, observer = pair()
    for message in (Talk("café"), EmoteText("waves."), TalkDirect("psst", observer.player_id)):
        mover.send(message)
    network.run(0.2)
    assert [(it[0], it[3]) for it in heard(observer)] == [
        ("speech", "caf?"),
        ("emote", "waves."),
        ("tell", "psst"),
    ]


def test_tells_at_once_each_get_their_own_answer_on_a_bad_link_and_the_move_goes_on():
    network, mover, observer = pair()
    spoil(network)
    move = mover.begin("run", moves.advance(60, run=True))
    names = ["Observer", "Nobody"] * 10
    errands = [mover.begin_errand("tell", chat.tell(mover, name, "hi")) for name in names]
    network.run(120)
    assert [type(it.error) for it in errands] == [type(None), errors.ChatError] * 10
    assert all(it.is_over for it in errands)
    assert (len(heard(observer)), move.error) == (10, None)


def test_speech_that_is_not_passed_on_is_an_error(monkeypatch):
    monkeypatch.setattr(sandbox_chat, "hear", lambda *_: None)
    network, client = alone()
    with pytest.raises(errors.ChatError, match="did not pass"):
        run_errand(network, client, chat.say(client, "hello"))


@pytest.mark.parametrize(
    "line", ["@teleloc 0x01F00100 [20 -60 0] 1 0 0 0", " /TELELOC 1F00100 20 -60 0 1\r\n"]
)
def test_a_command_returns_when_its_teleport_is_over(line):
    network, client = alone()
    run_errand(network, client, chat.command(client, line))
    assert seen(client).position.distance_to(PLACES["dungeon"]) < 0.01
    network.finish(client, moves.advance(2, run=False))


@pytest.mark.parametrize(
    ("line", "replies"),
    [("@nosuch", 1), ("@teleloc 1", 3), ("@teleloc 1 a b c", 0), ("@teleloc 7F7F0001 1 1 1", 1)],
)
def test_a_command_returns_at_its_reply_or_without_one(line, replies):
    network, client = alone()
    run_errand(network, client, chat.command(client, line))
    assert len(heard(client)) == replies
    assert network.now < (1 if replies else 4)


def test_a_recall_command_is_never_sent_as_speech():
    network, client = alone("house")
    run_errand(network, client, chat.command(client, "/ls"))
    network.run(0.3)
    assert seen(client).position.distance_to(START) < 0.01


@pytest.mark.parametrize("text", ["", " ", " @teleloc", "café", "a\nb", "x" * 40_000, None, b"hi"])
def test_text_that_cannot_be_said(text):
    with pytest.raises(errors.InputError):
        chat.say(None, text)


def test_a_command_must_look_like_one():
    with pytest.raises(errors.InputError, match="starts with @"):
        chat.command(None, "teleloc")
