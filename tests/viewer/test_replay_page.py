"""What the replay page shows of a glitch, and how it is worked."""

import json
import math
import re

import pytest

import acmotion
from acmotion.analysis.pages import save_page
from acmotion.core.space.cells import world_point
from tests.kit import captures as made
from tests.kit.captures import DRUDGE, OTHER, PLAYER
from tests.kit.positions import at
from tests.kit.scenarios import walk
from tests.viewer.pages import (
    box_of,
    drawn_parts,
    go_to,
    header_of,
    in_both_browsers,
    settle,
    show,
    tick_of,
    time_of,
    until,
)

STAND_IN, LATE = 0x80000003, 0x80000004


@pytest.fixture(scope="module")
def capture(tmp_path_factory):
    """A rubber band at 5 s and a teleport at 8 s. A latecomer runs from 70 s, and then stands."""
    events = [
        *made.outing(),
        (1.8, *made.motion(DRUDGE, 2)),
        (2.0, *made.position(STAND_IN, 1, at(80))),
        (2.1, *made.motion(STAND_IN, 1)),
        (5.0, *made.position(PLAYER, 1, at(y=102), force_position_seq=1)),
        (8.0, *made.position(PLAYER, 2, at(140), force_position_seq=1, teleport_seq=1)),
        *[(30, *made.create(0x80000100 + n, "Corpse", at(n), item_type=0x200)) for n in range(20)],
        (60, *made.create(LATE, "Latecomer", at(150))),
        (70, *made.motion(LATE, 1)),
        (72, *made.motion(LATE, 2, 0x41000003)),
        (90, *made.report(at(140), force_position_seq=1, teleport_seq=1)),
    ]
    return made.saved(tmp_path_factory.mktemp("replay"), events)


@pytest.fixture(scope="module")
def path(capture):
    return save_page(capture, capture.with_suffix(".html"))


def texts(page, selector):
    script = "each => [...document.querySelectorAll(each)].map(found => found.textContent)"
    return page.evaluate(script, selector)


def click_at(page, x, y):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.up()
    settle(page)


def is_in_plain_view(page, point):
    """Whether it is drawn on the stage, and under neither the caption nor the legend."""
    x, y = page.evaluate("point => stages[0].spotOf(point)", point)
    stage, caption, legend = (box_of(page, each) for each in ("#stage", "#caption", "#legend"))
    is_clear = max(stage["top"], caption["bottom"]) < y < legend["top"]
    return stage["left"] < x < stage["right"] and is_clear


@pytest.mark.parametrize("name", ["retail-midsession", "retail-academy"])
def test_both_ends_of_every_real_glitch_are_on_screen(page, tmp_path, captures, name):
    path = save_page(captures / f"{name}.pcap", tmp_path / "page.html")
    findings = header_of(path)["findings"]
    assert len(findings) > 5 and path.stat().st_size < 5_000_000
    page.set_viewport_size({"width": 1280, "height": 720})
    requests = show(page, path)
    for index, finding in enumerate(findings):
        page.evaluate("n => document.querySelectorAll('#findings button')[n].click()", index)
        settle(page)
        assert finding["message"] in page.inner_text("#caption")
        assert math.dist(*finding["ends"]) == pytest.approx(finding["distance_m"], rel=0.35), (
            finding
        )
        figure = drawn_parts(page, int(finding["object_id"], 16))[0][:3]
        assert all(is_in_plain_view(page, each) for each in [*finding["ends"], figure]), finding
        assert len(texts(page, ".label.end:not([hidden])")) == 2, finding
    assert requests == [path.as_uri()]


@in_both_browsers
def test_a_finding_is_framed_and_its_evidence_leads_to_its_messages(page, path):
    finding = header_of(path)["findings"][0]
    show(page, path)
    assert all(is_in_plain_view(page, end) for end in finding["ends"])
    assert drawn_parts(page, PLAYER, " client")[0][:2] == pytest.approx(finding["ends"][0][:2])

    first = finding["evidence"][0]
    page.click("#caption .evidence")
    until(lambda: 0 <= time_of(page) - first["time"] < 0.04)
    assert re.search(rf"packet\s+{first['packet']}\s", page.inner_text("#message details[open]"))

    assert box_of(page, "#message")["top"] < box_of(page, "#inspector")["bottom"] - 100

    page.click("#caption .loc")
    assert page.evaluate("getSelection().toString()") == finding["loc"]

    page.click("#caption .again")
    until(lambda: time_of(page) > 4.99)
    page.wait_for_selector("#play[aria-pressed=false]")
    assert time_of(page) == pytest.approx(5, abs=0.04)


@in_both_browsers
def test_the_ghost_the_speed_and_all_of_a_ticks_messages(page, path, capture):
    show(page, path, "#t=0:02.5&object=80000001")
    said = at(105, 102.65)
    ghost, figure = drawn_parts(page, DRUDGE, " server")[0], drawn_parts(page, DRUDGE)[0]
    assert ghost[:2] == pytest.approx(world_point(said.cell, said.origin)[:2], abs=1e-3)
    assert figure[1] - ghost[1] > 1
    assert texts(page, "#message summary b") == ["update_position", "update_motion"]

    for row in list(acmotion.replay(capture).trace(DRUDGE, end=2.4))[5::15]:
        go_to(page, f"t=0:{row.time:05.2f}")
        assert f"{row.speed:.1f} m/s" in page.inner_text("#state")


def test_reports_say_who_sent_them(path):
    (player,) = (each for each in header_of(path)["objects"] if each["kind"] == "self")
    assert [report["by"] for report in player["reports"][:6]] == [
        "server",
        *["client"] * 4,
        "server",
    ]


def test_the_list_of_objects(page, path):
    show(page, path, "#t=1")
    names = texts(page, "#objects .name")
    assert names[0] == "Scout" and set(names[1:4]) == {"Drudge", "Latecomer", f"0x{STAND_IN:08X}"}
    page.click("#objects button:has-text('Latecomer')")
    until(lambda: 70 <= time_of(page) < 71.5)

    go_to(page, "t=1:20&object=0x8000010f")
    assert time_of(page) == pytest.approx(80) and "0x8000010F" in page.inner_text("#selected-id")
    chosen, shown = box_of(page, "#objects .chosen"), box_of(page, "#objects")
    assert shown["top"] <= chosen["top"] and chosen["bottom"] <= shown["bottom"] + 1


@in_both_browsers
def test_keys_work_after_a_checkbox_and_the_map_shows_the_whole_way(page, path):
    show(page, path, "#t=9")
    assert "Teleported here" in texts(page, ".label:not([hidden])")
    page.click("#show-names")
    tick = tick_of(page)
    page.keyboard.press("ArrowRight")
    page.wait_for_selector(f"body[data-tick='{tick + 1}']")
    page.keyboard.press("Space")
    page.wait_for_selector("#play[aria-pressed=true]")
    page.keyboard.press("Space")
    assert page.evaluate("document.getElementById('show-names').checked") is False

    page.keyboard.press("m")
    settle(page)
    start, north, east = (world_point(p.cell, p.origin) for p in (at(), at(y=108), at(140)))
    assert all(is_in_plain_view(page, point) for point in (start, north, east))
    a, b, c = (page.evaluate("point => stages[0].spotOf(point)", p) for p in (start, north, east))
    assert (b[0], c[1]) == (a[0], a[1]) and (c[0] - a[0]) / (a[1] - b[1]) == pytest.approx(
        5, rel=0.1
    )


def test_the_timeline(page, path):
    show(page, path, f"#t=40&object={OTHER:08x}")
    box = box_of(page, "#timeline")
    click_at(page, box["x"] + 16 + (box["width"] - 32) * 5 / 90, box["y"] + 13)
    assert page.inner_text("#selected-name") == "Scout" and "Rubber" in page.inner_text("#caption")

    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30)
    page.mouse.wheel(0, -1200)
    settle(page)
    page.mouse.down()
    for beyond in range(6):
        page.mouse.move(box["right"] + beyond, box["y"] + 30)
        settle(page)
    page.mouse.up()
    assert time_of(page) == pytest.approx(45 + 45 * math.exp(-2.4), abs=0.5)


def test_a_scenario_has_its_tick_numbers_and_events_on_their_own_tick(page, tmp_path):
    scenario = walk() | {"ticks": 90}
    scenario["events"] += [{"tick": 60, "entity": 1, "op": "jump", "extent": 1}]
    source = tmp_path / "scenario.json"
    source.write_text(json.dumps(scenario), encoding="utf-8")
    show(page, save_page(source, tmp_path / "page.html", start=1), "#tick=59&object=1")
    assert page.inner_text("#tick") == "tick 59" and "jump" not in page.inner_text("#message")
    assert "do_motion" in page.inner_text("#message")
    page.keyboard.press("ArrowRight")
    until(lambda: page.inner_text("#tick") == "tick 60")
    assert texts(page, "#message summary") == ["jumptick 60"]
    assert "not on the ground" in page.inner_text("#state")
