"""Live play, in a real browser."""

import json
import math
import signal
import sys
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from acmotion.core.space.cells import world_point
from acmotion.live.api import Sandbox
from tests.viewer.pages import box_of, in_both_browsers, playing, settle, until

DRIVER = "0x50000001"


@pytest.fixture
def game(page):
    with playing() as (_, url):
        page.goto(url)
        until(lambda: all(places(page)))
        yield page
        page.goto("about:blank")


def places(page):
    """Where each view has drawn the character's torso, east and north."""
    script = "id => window.stages?.map(stage => stage.drawnParts(id)[0]?.slice(0, 2)) ?? [null]"
    return page.evaluate(script, DRIVER)


def readouts(page, row):
    script = """row => [...document.querySelectorAll(".readout dt")]
        .filter(term => term.textContent === row).map(term => term.nextSibling.textContent)"""
    return page.evaluate(script, row)


@in_both_browsers
def test_holding_a_key_moves_the_character_in_both_views_until_focus_is_lost(game):
    start = places(game)
    assert len(start) == 2
    game.keyboard.down("w")
    until(lambda: all(math.dist(*pair) > 3 for pair in zip(start, places(game), strict=True)))
    assert all(text.startswith("RunForward") for text in readouts(game, "Forward"))

    game.evaluate("dispatchEvent(new Event('blur'))")
    until(lambda: readouts(game, "Forward") == ["Ready", "Ready"])


def test_the_other_keys_the_mouse_the_sliders_and_the_places(game):
    game.select_option("#place", "start")
    start = Sandbox.places["start"]
    wanted = world_point(start.cell, start.origin)[:2]
    until(lambda: all(place and math.dist(place, wanted) < 1 for place in places(game)))

    game.select_option("#layout", "wasd")
    game.keyboard.down("a")
    until(lambda: all(text.startswith("SideStep") for text in readouts(game, "Sidestep")))
    game.keyboard.up("a")

    game.mouse.move(100, 400)
    game.mouse.down(button="right")
    game.mouse.move(400, 400, steps=10)
    game.mouse.up(button="right")
    until(lambda: "heading 0°" not in readouts(game, "Speed")[0])
    until(lambda: readouts(game, "Turn") == ["\N{EN DASH}"] * 2)

    game.keyboard.down("Space")
    until(lambda: game.evaluate("document.getElementById('charge').value") > 0.2)
    game.keyboard.up("Space")

    game.fill("#latency", "0.2")
    game.fill("#loss", "0.05")
    until(lambda: game.locator("header output").all_inner_texts() == ["200 ms", "5%"])


def test_the_help_the_camera_the_menus_and_auto_run(game):
    script = (
        "[...document.querySelectorAll('#help span')].map(each => each.getBoundingClientRect())"
    )
    hints = game.evaluate(script + ".map(box => box.toJSON())")
    assert all(b["left"] - a["right"] > 10 for a, b in pairwise(hints) if a["top"] == b["top"])

    game.keyboard.down("Shift")
    game.mouse.move(300, 300)
    game.mouse.down()
    game.mouse.move(20, 400, steps=3)
    game.mouse.up()
    game.keyboard.up("Shift")
    settle(game)
    torso = "id => stages[0].spotOf(stages[0].drawnParts(id)[0].slice(0, 3))"
    assert game.evaluate(torso, DRIVER)[0] == pytest.approx(
        box_of(game, ".stage")["width"] / 2, abs=9
    )

    start = places(game)[0]
    game.focus("#place")
    for key in ("ArrowDown", "End", "p", "q"):
        game.keyboard.press(key)
    game.wait_for_selector("#auto-run")
    game.keyboard.press("s")
    game.wait_for_selector("#auto-run", state="hidden")
    assert math.dist(places(game)[0], start) < 25

    game.select_option("#layout", "wasd")
    game.reload()
    until(lambda: all(places(game)))
    assert game.input_value("#layout") == "wasd"


def roof_pixels(page):
    """How many pixels of each view are the red of the house's roof."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    half = picture.width // 2
    views = (picture.crop((left, 0, left + half, picture.height)) for left in (0, half))
    return [
        sum(count for count, (r, g, b) in view.getcolors(2**24) if r > 140 and max(g, b) < 75)
        for view in views
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the tests too")
def test_a_house_in_the_way_is_cut_and_the_page_says_why_play_ended(page):
    with playing() as (process, url):
        page.goto(url)
        until(lambda: all(places(page)))
        assert min(roof_pixels(page)) > 50
        page.evaluate("Object.assign(stages[0].orbit, { yaw: Math.PI, distance: 22, pitch: 0.3 })")
        page.mouse.move(200, 300)
        page.mouse.wheel(0, 1)
        until(lambda: roof_pixels(page)[0] < 20)
        assert roof_pixels(page)[1] > 50
        process.send_signal(signal.SIGINT)
        page.wait_for_selector("#notice:has-text('stopped with Ctrl-C')")


def test_a_click_on_the_ground_goes_there(game):
    frames = []
    game.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    game.reload()
    until(lambda: all(places(game)))
    start = Sandbox.places["obstacles"]
    game.select_option("#place", "obstacles")
    until(lambda: math.dist(places(game)[0], start.world_coordinates[:2]) < 1)
    goal = start.moved(1, 16).world_coordinates
    game.mouse.click(*game.evaluate("point => stages[0].spotOf(point)", goal))
    until(lambda: all(math.dist(place, goal[:2]) < 1 for place in places(game)))
    ways = [json.loads(frame).get("way") for frame in frames]
    assert math.dist(next(filter(None, ways))[-1], goal) < 0.5
