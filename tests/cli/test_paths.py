import json

import pytest

from acmotion import Position, Route, RouteNode, RouteNodeKind, find_path, read_route, replay
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO
from tests.kit.trips import BACK_ROOM, DUNGEON, FIRST_LEDGE, START
from tests.kit.trips import among_obstacles as at
from tests.viewer.pages import header_of


def check(tmp_path, nodes, kind="once", *options):
    Route(nodes, kind).write(tmp_path / "route.nav")
    return run_cli("route", "check", tmp_path / "route.nav", *options)


def test_path_prints_its_points_and_its_length():
    *lines, summary = run_cli("path", "start", BACK_ROOM).stdout.splitlines()
    route = find_path(START, BACK_ROOM)
    assert [Position.from_loc(line).cell for line in lines] == [
        n.position.cell for n in route.nodes
    ]
    assert summary == f"{route.length_m:.1f} m, with {len(lines)} points and 0 jumps"


def test_a_saved_path_checks_clear(tmp_path):
    file = tmp_path / "path.nav"
    done = run_cli("path", DUNGEON, FIRST_LEDGE, "--out", file, "--json")
    assert [node["kind"] for node in json.loads(done.stdout)["nodes"]].count("jump") == 1
    assert read_route(file) == find_path(DUNGEON, FIRST_LEDGE)
    assert "Every leg is clear" in run_cli("route", "check", file).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["dungeon", "0x01F0010A [9 -60 0]"], 1, "2.5 m away"),
        (["start", "hosue"], 2, "did you mean 'house'"),
        (["start", "house", "--out", "path.txt"], 2, ".nav or .html"),
    ],
)
def test_path_says_what_is_wrong(arguments, status, words):
    done = run_cli("path", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr


def test_check_times_a_lap(tmp_path):
    square = [START.moved(*each) for each in ((0, 0), (0, 20), (20, 20), (20, 0))]
    pause = RouteNode(RouteNodeKind.PAUSE, milliseconds=3000)
    done = check(tmp_path, [*square, pause], "circular", "--json", "--run-rate", 2)
    report = json.loads(done.stdout)
    assert [(leg["start"], leg["end"]) for leg in report["legs"]] == [
        (1, 2),
        (2, 3),
        (3, 4),
        (4, 1),
    ]
    assert 80 / 8 + 3 < report["lap_s"] < 80 / 8 + 3 + 2


def test_check_says_which_legs_are_blocked(tmp_path):
    recall = RouteNode(RouteNodeKind.RECALL, spell_id=1635)
    low_room = Position(0x01F0010A, (8, -60, 0))
    done = check(
        tmp_path,
        [at(36, 20), at(36, 30), at(36, 42), recall, DUNGEON, low_room, DUNGEON.moved(0, 9)],
    )
    assert done.returncode == 1
    _, detour, hopeless, _, left_out = done.stdout.splitlines()
    assert detour.startswith("node 2 to node 3 is blocked, but there is a way round: 16.")
    assert hopeless.startswith("node 5 to node 6 is blocked, with no way round")
    assert left_out == "That leaves out node 4 (recall), node 3 to node 5, node 5 to node 6."


def test_check_refuses_what_it_cannot_walk(tmp_path):
    for nodes, words in (([], "has no points"), ([Position(0x70700001, (1, 1, 0))], "--dats")):
        done = check(tmp_path, nodes)
        assert done.returncode == 2
        assert "route.nav" in done.stderr
        assert words in done.stderr


def test_a_route_from_a_capture_goes_where_the_player_went(tmp_path):
    file = tmp_path / "demo.nav"
    assert "a teleport comes after node" in run_cli("route", "from", DEMO, "--out", file).stderr
    played, route = replay(DEMO), read_route(file)
    sent = {
        (round(row.world_x, 2), round(row.world_y, 2))
        for row in played.reports
        if row.object_id == played.player.object_id
    }
    assert {tuple(round(n, 2) for n in node.world_coordinates[:2]) for node in route.nodes} <= sent
    assert 5 < len(route.nodes) < len(sent) / 2
    assert run_cli("route", "check", file).returncode == 0


def test_a_path_and_a_route_are_shown_with_their_line(tmp_path):
    page, file = tmp_path / "page.html", tmp_path / "route.nav"
    points = [list(node.world_coordinates) for node in find_path(START, BACK_ROOM).nodes]
    run_cli("path", START, BACK_ROOM, "--out", file)
    for command in (["path", START, BACK_ROOM], ["view", file]):
        page.unlink(missing_ok=True)
        assert run_cli(*command, "--out", page).returncode == 0
        header = header_of(page)
        assert (header["way"], header["badges"]) == ([points], ["Proving ground"])
        assert [each["name"] for each in header["objects"]] == ["Walker"]


def test_a_route_of_the_real_world_is_shown_without_game_files(tmp_path):
    holtburg = Position(0xA9B40019, (84, 7, 94))
    Route([holtburg, holtburg.moved(10, 0, 1), DUNGEON]).write(tmp_path / "route.nav")
    assert run_cli("view", tmp_path / "route.nav", "--out", tmp_path / "page.html").returncode == 0
    header = header_of(tmp_path / "page.html")
    assert ([len(each) for each in header["way"]], header["badges"][0]) == (
        [2, 1],
        "Nominal motion",
    )
