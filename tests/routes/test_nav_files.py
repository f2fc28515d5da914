from collections import Counter
from math import nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acmotion import InputError, Position, Route, RouteNode, RouteNodeKind, read_route
from acmotion.routes import nav_file
from tests.kit.paths import DATA, DEMO

EVERY_NODE = DATA / "released" / "route-1" / "every-node.nav"
TEXT = EVERY_NODE.read_bytes().decode()


def read(tmp_path, text, encoding="utf-8"):
    file = tmp_path / "route.nav"
    file.write_bytes(text.encode(encoding))
    return read_route(file)


def with_line(number, line):
    lines = TEXT.split("\r\n")
    lines[number - 1] = line
    return "\r\n".join(lines)


def test_every_type_of_node_is_read():
    route = read_route(EVERY_NODE)
    assert route.kind == "circular"
    assert [node.kind for node in route.nodes] == list(RouteNodeKind)
    point, portal, recall, pause, chat, vendor, use, talk, _, jump = route.nodes
    assert (point.east, point.north, point.height) == (33.65, 42.5, 2.08333134651184e-05)
    assert (portal.object_id, recall.spell_id, pause.milliseconds) == (0x80000001, 1635, 1500)
    assert (chat.text, vendor.object_id, vendor.name) == ("/say Déjà vu ", 0x7A9B4001, "Shopkeeper")
    assert (use.name, use.object_class, use.object_at) == ("Gate", 14, (33.7, 42.6, 0.4))
    assert (talk.name, talk.object_class) == ("Town Crier", 37)
    assert (jump.heading, jump.walk, jump.milliseconds) == (270.5, True, 400)


def test_a_file_is_written_as_it_was_read(tmp_path):
    read_route(EVERY_NODE).write(tmp_path / "copy.nav")
    assert (tmp_path / "copy.nav").read_bytes() == EVERY_NODE.read_bytes()


def test_a_route_that_follows_has_a_leader(tmp_path):
    route = read(tmp_path, "uTank2 NAV 1.2\n3\nScout\n-2\n")
    assert route == Route(kind="follow", leader_name="Scout", leader_id=0xFFFFFFFE)
    route.write(tmp_path / "copy.nav")
    assert (tmp_path / "copy.nav").read_bytes() == b"uTank2 NAV 1.2\r\n3\r\nScout\r\n-2\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\r\n", "\n"), "utf-8"),
        (TEXT.removesuffix("\r\n"), "utf-8-sig"),
        (TEXT + "\r\n \r\n", "utf-16"),
        (TEXT.replace(".", ",").replace("1,2", "1.2", 1), "utf-8"),
    ],
)
def test_it_may_be_saved_in_other_ways(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == read_route(EVERY_NODE)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "line 1: a VTank route begins"),
        (with_line(2, "5"), "line 2: the route's kind must be a whole number from 1 to 4, not '5'"),
        (with_line(3, "11"), "in node 11 of 11, the file ends where the type should be"),
        (with_line(3, "1"), "line 9: there is more here"),
        (with_line(4, "10"), "line 4: in node 1 of 10, the type"),
        (with_line(5, "NaN"), "line 5: in node 1 of 10, its east must be a number"),
        (with_line(6, "1e999"), "line 6"),
        (with_line(8, "1"), "line 8"),
    ],
)
def test_a_wrong_file_is_an_error_that_names_the_line(tmp_path, text, problem):
    with pytest.raises(InputError, match=r"route\.nav") as error:
        read(tmp_path, text)
    assert problem in str(error.value)


def test_other_files_are_named_for_what_they_are(tmp_path):
    with pytest.raises(InputError, match="is a capture"):
        read_route(DEMO)
    with pytest.raises(InputError, match="line 32: this is not UTF-8"):
        read(tmp_path, TEXT, "cp1252")
    with pytest.raises(InputError, match="over 16 MB"):
        read(tmp_path, TEXT + " " * nav_file.LARGEST_FILE)


@pytest.mark.parametrize(
    "node", [RouteNode(RouteNodeKind.CHAT, text="a\nb"), RouteNode(RouteNodeKind.POINT, nan)]
)
def test_what_could_not_be_read_back_is_not_written(tmp_path, node):
    with pytest.raises(InputError):
        Route([node]).write(tmp_path / "route.nav")
    assert list(tmp_path.iterdir()) == []


def test_a_list_of_places_is_no_file():
    with pytest.raises(InputError, match=r"or Route\(places\), not list"):
        read_route([Position(0xA9B40025, (100, 100, 100))])


def test_a_kind_may_be_text_and_a_wrong_one_gets_a_hint():
    assert RouteNode("pause").kind is RouteNodeKind.PAUSE
    with pytest.raises(InputError, match="did you mean 'pause'"):
        RouteNode("pauze")
    with pytest.raises(InputError, match="did you mean 'circular'"):
        Route(kind="Circular")


def test_a_dungeon_point_is_measured_from_its_own_landblock():
    node = RouteNode.point(Position(0x00070100, (69.7, -86.5, 0.005)))
    assert (node.east, node.north) == pytest.approx((-101.6596, -96.7104), abs=1e-4)


def test_the_length_leaves_out_teleports_and_stale_coordinates():
    a, b, c = (Position(0xA9B40001, (x, y, 0)) for x, y in ((0, 0), (3, 0), (3, 4)))
    pause, recall = RouteNode(RouteNodeKind.PAUSE, -90.0), RouteNode(RouteNodeKind.RECALL)
    assert Route([a, pause, b, c]).length_m == pytest.approx(7)
    assert Route([pause, a, b, c], "circular").length_m == pytest.approx(12)
    assert Route([a, recall, b, c]).length_m == pytest.approx(4)


@settings(max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, 8), st.binary(max_size=8))
def test_a_damaged_file_is_refused_or_survives_a_round_trip(at, cut, junk):
    data = EVERY_NODE.read_bytes()
    try:
        contents = nav_file.parse(data[:at] + junk + data[at + cut :], "fuzz")
    except InputError:
        return
    assert nav_file.parse(nav_file.compose(contents), "copy") == contents


def test_real_routes_are_equal_after_writing_and_reading(real_routes, tmp_path):
    files = sorted(real_routes.rglob("*.nav"))
    kinds = Counter()
    for file in files:
        route = read_route(file)
        route.write(tmp_path / "copy.nav")
        assert read_route(tmp_path / "copy.nav") == route
        kinds.update(node.kind for node in route.nodes)
    assert len(files) == 108
    assert kinds == {"point": 5688, "portal": 17, "recall": 7, "pause": 62, "chat": 1, "use": 9}
