"""The public API over real loopback sockets. These run in real time, so they are short."""

import asyncio
import socket

import pytest

import acmotion
from acmotion import InputError, errors
from acmotion.capture.reader import CaptureReader
from acmotion.core.messages.actions import Jump
from acmotion.errors import MoveCancelledError, MoveTimeoutError, TargetLostError
from acmotion.live import conventions
from acmotion.live.ticker import shared_ticker
from tests.kit.sandboxes import playing
from tests.viewer.pages import payload_of

SECRET = "correct-horse"


def join(sandbox, account, **options):
    options = {"password": SECRET, "port": sandbox.port, **options}
    return acmotion.connect("127.0.0.1", account=account, **options)


def in_a_sandbox(test):
    async def run(*fixtures):
        async with asyncio.timeout(120), acmotion.Sandbox(port=0) as sandbox:
            await test(sandbox, *fixtures)

    return lambda *fixtures: asyncio.run(run(*fixtures))


async def first(client, kind):
    async for event in client.events():
        if event.kind == kind:
            return event
    raise AssertionError(f"no {kind} event came")


@pytest.mark.parametrize(("account", "character"), [("ann", "Ranger"), ("me", "Me")])
def test_the_accounts_given_replace_the_demonstration_account(account, character):
    async def visit():
        async with (
            acmotion.Sandbox(port=0, accounts={"Ann": "Ranger"}) as sandbox,
            acmotion.connect("127.0.0.1", port=sandbox.port, account=account, password=SECRET),
        ):
            return sandbox.characters

    assert asyncio.run(visit()) == [character]


@pytest.mark.parametrize("accounts", [["ann"], {"ann": ""}, {"ann": 1}, {"a" * 99: "Ranger"}])
def test_wrong_accounts_are_refused(accounts):
    with pytest.raises(acmotion.InputError, match="accounts must map"):
        acmotion.Sandbox(accounts=accounts)


def test_the_first_example_works_as_written_and_is_recorded(monkeypatch, tmp_path):
    @in_a_sandbox
    async def visit(sandbox):
        monkeypatch.setattr(conventions, "DEFAULT_PORT", sandbox.port)
        async with acmotion.connect(
            "127.0.0.1", account="me", password=SECRET, character="Scout", record=path
        ) as client:
            await client.player.move_to("0xA9B40025 [110 120 100]")
            await client.player.turn_to(90)
            await client.player.jump(0.5)
            assert (await first(client, "landed")).object_id == client.player.object_id
            assert client.player.position.distance_to("0xA9B40025 [110 120 100]") <= 0.16
            assert client.player.position.heading == pytest.approx(90, abs=1.5)
        assert sandbox.characters == []
        assert not client.is_connected

    path = tmp_path / "visit.pcap"
    visit()
    assert SECRET.encode() not in path.read_bytes()
    capture = CaptureReader(path)
    assert [each.message.extent for each in capture if isinstance(each.message, Jump)] == [0.5]
    assert capture.warnings == []
    assert acmotion.diagnose(path, dats="proving-ground") == []


def test_an_observer_ends_within_a_tenth_of_a_metre():
    @in_a_sandbox
    async def visit(sandbox):
        async with join(sandbox, "mover") as mover, join(sandbox, "observer") as observer:
            player = mover.player
            await player.walk(2)
            player.hold("forward")
            for toggle in range(30):
                (player.release if toggle % 2 else player.hold)("walk")
                await asyncio.sleep(0.07)
            player.release("forward")
            player.hold("sidestep_left")
            await asyncio.sleep(0.4)
            await player.jump(0.1)
            await player.stop()
            await sandbox.teleport("mover", "stairs")
            await sandbox.teleport("observer", "dungeon")
            await player.move_to("0x01F00104 [20 -32 3]")
            await asyncio.sleep(3)
            (view,) = (each for each in observer.player.nearby() if each.is_player)
            assert player.position.origin[2] == pytest.approx(3, abs=0.01)
            assert view.position.distance_to(player.position) < 0.1
            assert (view.name, view.motion) == ("Mover", player.motion)
            assert playing(view._known.body) == playing(player._known.body)

    visit()


def test_moves_that_are_cut_short():
    @in_a_sandbox
    async def visit(sandbox):
        async with join(sandbox, "mover") as client:
            player = client.player
            with pytest.raises(MoveTimeoutError, match=r"0\.2 s"):
                await player.run(50, timeout=0.2)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(player.run(50), 0.2)
            assert client._machine.controller.held_keys() == []
            run = asyncio.create_task(player.run(50))
            await asyncio.sleep(0.1)
            await player.stop()
            with pytest.raises(MoveCancelledError, match="run was cancelled by stop"):
                await run
            await sandbox.force_position(player.object_id, player.position.moved(east=3))
            assert (await first(client, "corrected")).distance_m == pytest.approx(3, abs=0.01)
            with pytest.raises(TargetLostError):
                await player.follow(0x50001234)
            with pytest.raises(errors.InputError, match="unknown key"):
                player.hold("up")

    visit()


def test_a_sandbox_that_stops_ends_moves_and_events_and_keeps_the_recording(tmp_path):
    async def visit():
        sandbox = await acmotion.Sandbox(port=0).__aenter__()
        async with join(sandbox, "mover", record=tmp_path / "cut.pcap") as client:
            run = asyncio.create_task(client.player.run(500))
            await sandbox.__aexit__()
            with pytest.raises(errors.ServerUnavailableError, match="shutting down"):
                await run
            await first(client, "nothing")

    with pytest.raises(errors.ServerUnavailableError):
        asyncio.run(visit())
    assert list(CaptureReader(tmp_path / "cut.pcap"))


def test_failed_logins_end_in_clear_errors(tmp_path):
    async def fails(login, error, text):
        with pytest.raises(error, match=text):
            await login.__aenter__()

    @in_a_sandbox
    async def visit(sandbox):
        async with join(sandbox, "owner"):
            wrong = join(sandbox, "owner", password="guess", record=earlier)
            await fails(wrong, errors.WrongPasswordError, "password is wrong")
        unknown = join(sandbox, "owner", character="Scout")
        await fails(unknown, errors.UnknownCharacterError, "'Scout'; it has 'Owner'")
        sandbox.loss = 1
        silent = join(sandbox, "owner", timeout=0.3)
        await fails(silent, errors.NoAnswerError, f"127.0.0.1:{sandbox.port}: .* not answer")
        await fails(join(sandbox, "owner", port=70_000), errors.InputError, "port must be")
        await fails(join(sandbox, "owner", dats=tmp_path), errors.InputError, "client_portal")

    earlier = tmp_path / "earlier.pcap"
    earlier.write_bytes(b"kept")
    visit()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"kept"]


def test_rubbish_on_the_sockets_is_dropped():
    @in_a_sandbox
    async def visit(sandbox):
        async with join(sandbox, "mover") as client:
            (client_address,) = sandbox._server.connections
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
                for size in (0, 3, 20, 500, 8000):
                    stranger.sendto(b"\xff" * size, ("127.0.0.1", sandbox.port))
                    stranger.sendto(b"\xff" * size, client_address)
            await sandbox.teleport("mover", "house")
            assert client.player.position.distance_to(sandbox.places["house"]) < 0.01
            assert client._machine.session.dropped == 5

    visit()


def test_a_bots_wrong_arguments_are_named():
    async def visit():
        async with acmotion.Sandbox(port=0) as sandbox:
            login = {"port": sandbox.port, "account": "bot"}
            with pytest.raises(InputError, match="password must be a string"):
                async with acmotion.connect("127.0.0.1", password=None, **login):
                    pass
            with pytest.raises(InputError, match="character must be a string"):
                async with acmotion.connect("127.0.0.1", password="x", character=5, **login):
                    pass
            async with acmotion.connect("127.0.0.1", password="secret", **login) as client:
                with pytest.raises(InputError, match="map coordinates"):
                    await client.player.move_to("home")
                with pytest.raises(acmotion.MoveError, match="did you mean 'Brawler'"):
                    await client.player.follow("Bralwer")
                await client.player.follow("brawler", seconds=0.1)
                (leader,) = (each for each in client.player.nearby(500) if each.name == "Brawler")
                unnamed = acmotion.Route(kind="follow", leader_id=leader.object_id)
                with pytest.raises(acmotion.errors.MoveTimeoutError):
                    await client.player.run_route(unnamed, timeout=0.1)

    asyncio.run(asyncio.wait_for(visit(), 120))


def test_a_sandbox_refuses_a_busy_port_and_bad_conditions():
    @in_a_sandbox
    async def visit(sandbox):
        with pytest.raises(errors.AcmotionError, match="cannot listen"):
            await acmotion.Sandbox(port=sandbox.port).__aenter__()
        for name, value in (("loss", 10), ("latency", 200), ("jitter", float("nan"))):
            with pytest.raises(errors.InputError, match=name):
                setattr(sandbox, name, value)

    visit()


def test_a_bots_day_whose_page_and_cut_hold_no_chat(tmp_path):
    @in_a_sandbox
    async def visit(sandbox):
        async with join(sandbox, "ann", character="Annie", create=True, record=path) as client:
            player = client.player
            await player.say("<b>pssst</b>")
            event = await first(client, "chat")
            assert (event.name, event.object_id) == ("Annie", player.object_id)
            await player.command(f"@teleloc {sandbox.places['door'].loc}")
            await player.use("door")
            assert [each.is_open for each in player.nearby() if each.is_door] == [True]
            await sandbox.teleport("Annie", "portal")
            await player.use(next(each for each in player.nearby() if each.is_portal))
            assert player.position.cell == 0x01F00100
            await player.recall("/ls")
            assert player.position.distance_to(sandbox.places["start"]) < 0.1
            client.send(bytes.fromhex("b1f70000 00000000 df010000 0500") + b"bows.\0")
            async for message in client.messages():
                if message.type == "hear_emote":
                    break
            assert message.text == "bows."
            for wrong in ("text", b"ab"):
                with pytest.raises(InputError):
                    client.send(wrong)

    path = tmp_path / "day.pcap"
    visit()
    assert acmotion.diagnose(path, dats="proving-ground") == []
    assert b"pssst" in path.read_bytes()
    acmotion.save_page(path, tmp_path / "day.html", dats="proving-ground")
    shown = payload_of(tmp_path / "day.html")
    assert (b"Annie" in shown, b"pssst" in shown) == (True, False)
    acmotion.cut(path, tmp_path / "cut.pcap", start=0, end=60, dats="proving-ground")
    kept = (tmp_path / "cut.pcap").read_bytes()
    assert (b"Annie" in kept, b"pssst" in kept) == (True, False)


def test_logging_off_waits_unless_it_is_cancelled_and_the_next_login_is_one_client(tmp_path):
    async def stay(sandbox, **options):
        async with join(sandbox, "bot", **options) as client:
            clients.append(client)

    async def visit():
        async with acmotion.Sandbox(port=0, log_off_time=2.5) as sandbox:
            leaving = asyncio.create_task(stay(sandbox))
            await shared_ticker().until(lambda: clients)
            leaving.cancel()
            await asyncio.wait([leaving])
            assert (sandbox.characters, clients[0].is_connected) == (["Bot"], False)
            await stay(sandbox, record=tmp_path / "second.pcap")
            assert sandbox.characters == []

    clients = []
    asyncio.run(asyncio.wait_for(visit(), 120))
    messages = acmotion.read_messages(tmp_path / "second.pcap")
    types = [each.message.type for each in messages]
    assert (types[0], types.count("log_off"), messages.clients) == ("character_error", 2, 1)
