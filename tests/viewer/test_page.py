"""The saved page, in a real browser."""

import json
import re

import pytest

from acmotion.analysis.pages import save_page
from acmotion.cli.demo import CAPTURE as DEMO
from acmotion.core.body.readout import part_frames
from acmotion.core.space.cells import world_point
from acmotion.gamedata.find import proving_ground
from acmotion.scenario.staging import build_script, load_scenario
from acmotion.viewer import assembly
from tests.kit import captures
from tests.kit.paths import ROOT
from tests.kit.positions import at
from tests.kit.scenarios import walk
from tests.viewer.pages import (
    box_of,
    drawn_parts,
    header_of,
    in_both_browsers,
    show,
    tick_of,
    time_of,
    until,
)

HOSTILE_NAME = "</script><img src=x onerror=window.pwned=1>"


@in_both_browsers
def test_a_drawn_pose_equals_the_engines(page, tmp_path):
    scenario = walk() | {"ticks": 90}
    scenario["entities"][1]["scale"] = 1.5
    scenario["events"] += [
        {"tick": 10, "entity": 1, "op": "do_motion", "motion": "TurnRight"},
        {"tick": 60, "entity": 1, "op": "jump", "extent": 1},
    ]
    source = tmp_path / "scenario.json"
    source.write_text(json.dumps(scenario), encoding="utf-8")
    show(page, save_page(source, tmp_path / "page.html"))

    script = build_script(load_scenario(source), proving_ground())
    for tick in (5, 30, 31, 70):
        while script.tick <= tick:
            script.step()
        page.evaluate("time => { location.hash = `t=${time}` }", script.world.now)
        page.wait_for_selector(f"body[data-tick='{tick}']")
        for body in script.world.in_order:
            parts = drawn_parts(page, body.id)
            assert len(parts) == 6
            for drawn, part in zip(parts, part_frames(body), strict=True):
                assert drawn[:3] == pytest.approx(world_point(body.cell, part.origin), abs=1e-4)
                agreement = sum(a * b for a, b in zip(drawn[3:], part.rotation, strict=True))
                assert abs(agreement) == pytest.approx(1, abs=1e-6)


@in_both_browsers
def test_scrubbing_stepping_playing_and_findings(page, tmp_path):
    path = save_page(DEMO, tmp_path / "demo.html", dats="proving-ground")
    finding = header_of(path)["findings"][0]
    show(page, path, "#t=2&object=0x50000002")
    assert (time_of(page), page.inner_text("#selected-name")) == (pytest.approx(2), "Ranger")

    box = box_of(page, "#timeline")
    start, end = (float(page.get_attribute("#timeline", f"aria-value{n}")) for n in ("min", "max"))
    before = drawn_parts(page, 0x50000002)
    page.mouse.move(box["x"] + 30, box["y"] + 30)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30)
    page.mouse.up()
    until(lambda: time_of(page) == pytest.approx((start + end) / 2, abs=0.2))
    assert drawn_parts(page, 0x50000002) != before

    tick = tick_of(page)
    page.click("#step")
    page.wait_for_selector(f"body[data-tick='{tick + 1}']")
    page.keyboard.press("ArrowLeft")
    page.wait_for_selector(f"body[data-tick='{tick}']")
    page.click("#play")
    until(lambda: tick_of(page) > tick + 3)

    page.click("#findings button")
    page.wait_for_selector("#play[aria-pressed=false]")
    assert 0 <= time_of(page) - finding["end_time"] < 0.04
    assert page.inner_text("#selected-name") == finding["name"] == "Scout"
    assert finding["message"] in page.inner_text("#caption")
    assert re.search(rf"packet\s+{finding['packet']}\s", page.inner_text("#message"))
    until(lambda: page.evaluate("location.hash") == f"#t={time_of(page):.3f}&object=0x50000001")

    page.click("#objects button.player")
    until(lambda: page.inner_text("#selected-name") == "Ranger")

    page.click("#search")
    for letter in "CRIT":
        page.keyboard.press(letter)
    assert page.inner_text("#object-count") == "2"


def test_a_hostile_name_shows_as_text(page, tmp_path):
    forced = captures.position(captures.PLAYER, 1, at(y=95), force_position_seq=1)
    capture = captures.saved(tmp_path, [*captures.login(HOSTILE_NAME), (1.0, *forced)])
    show(page, save_page(capture, tmp_path / "page.html"))
    for selector in ("#selected-name", "#objects .name", "#findings .who", ".label.chosen"):
        assert page.text_content(selector) == HOSTILE_NAME
    assert page.locator("img").count() == 0
    assert page.evaluate("window.pwned") is None


def test_a_still_page_is_not_drawn_again(page, tmp_path):
    show(page, save_page(captures.saved(tmp_path, captures.outing()), tmp_path / "page.html"))
    count_draws = """async () => {
        const frames = async n => { while (n--) await new Promise(requestAnimationFrame) };
        await frames(3);
        let draws = 0;
        stages[0].draw = () => draws++;
        await frames(10);
        const idle = draws;
        document.getElementById("step").click();
        await frames(3);
        return [idle, draws];
    }"""
    assert page.evaluate(count_draws) == [0, 1]


def test_without_a_bundle_the_same_modules_run(page, tmp_path, monkeypatch):
    three = ROOT / "node_modules" / "three" / "build"
    if not three.is_dir():
        pytest.skip("the CDN is stood in for by node_modules; run `npm install`")
    monkeypatch.setattr(assembly, "BUNDLE", tmp_path / "absent.js")
    with pytest.warns(UserWarning, match="CDN"):
        path = save_page(captures.saved(tmp_path, captures.outing()), tmp_path / "page.html")
    page.route(
        re.compile("^https?:"),
        lambda route: route.fulfill(
            path=three / route.request.url.removeprefix(assembly.THREE_FOLDER),
            headers={"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"},
        ),
    )
    assert f"{assembly.THREE_FOLDER}three.module.js" in show(page, path)
    assert len(drawn_parts(page, captures.DRUDGE)) == 9
