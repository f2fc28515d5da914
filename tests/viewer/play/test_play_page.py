"""Live play, in a real browser."""

import math

import pytest

from acmotion.core.space.cells import world_point
from acmotion.live.api import Sandbox
from tests.viewer.pages import playing, until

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
    return page.locator(f".readout dt:text-is('{row}') + dd").all_inner_texts()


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
