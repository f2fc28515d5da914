"""The game's art in a real browser."""

from io import BytesIO

import pytest
from PIL import Image

from acmotion.analysis.pages import save_page
from acmotion.gamedata.find import CELL_NAME
from tests.kit import captures
from tests.kit.art import BLUE, GREEN, RED, WHITE, YELLOW, dressing
from tests.kit.dat_files import content_of, pack, proving_file
from tests.kit.positions import at
from tests.viewer.pages import header_of, in_both_browsers, show, time_of, until


def colours_seen(page, time):
    """The middle of each quarter of each square, from straight in front."""
    page.evaluate("time => { location.hash = `t=${time}` }", time)
    until(lambda: time_of(page) == pytest.approx(time, abs=0.04))
    spots = page.evaluate("""async () => {
        const [stage] = stages;
        const frames = async n => { while (n--) await new Promise(requestAnimationFrame) };
        Object.assign(stage.orbit, { yaw: 0, pitch: 0.02, distance: 9 });
        document.getElementById("legend").dispatchEvent(new Event("change"));
        do await frames(2); while (stage.library.loading);
        await frames(2);
        const quarters = [[-0.25, 0.75], [0.25, 0.75], [-0.25, 0.25], [0.25, 0.25]];
        return stage.drawnParts("0x80000009").map(([x, y, z]) =>
            quarters.map(([east, up]) => stage.spotOf([x + east, y, z + up])));
    }""")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    seen = [[int.from_bytes(picture.getpixel(tuple(spot))) for spot in part] for part in spots]
    return [
        [each if each in (RED, GREEN, BLUE, WHITE, YELLOW) else None for each in p] for p in seen
    ]


@in_both_browsers
def test_a_textured_figure_has_the_right_pixels_before_and_after_it_is_dressed(page, tmp_path):
    show(page, save_page(dressing(tmp_path), tmp_path / "page.html", dats=tmp_path, models=True))
    assert colours_seen(page, 0) == [*[[RED, GREEN, BLUE, WHITE]] * 3, [None] * 4]
    assert colours_seen(page, 2) == [
        [YELLOW, GREEN, BLUE, WHITE],
        [BLUE, BLUE, YELLOW, GREEN],
        [BLUE, BLUE, GREEN, None],
        [None] * 4,
    ]


def test_no_picture_is_saved_without_models(tmp_path):
    path = save_page(dressing(tmp_path), tmp_path / "page.html", dats=tmp_path)
    assert header_of(path)["assets"]["pictures"] == []


def forest(folder):
    """A capture of two places, each with nine landblocks of 150 trees."""
    terrain = proving_file(CELL_NAME).record(0xA9B4FFFF)
    trees = b"".join(
        pack("I7f", 0x02000010, 6 + n % 15 * 12, 6 + n // 15 * 18, 100, 1, 0, 0, 0)
        for n in range(150)
    )
    records = {}
    for block in (
        x << 24 | y << 16 for x in (0x80, 0x81, 0x82, 0x90, 0x91, 0x92) for y in (1, 2, 3)
    ):
        records[block | 0xFFFF] = pack("II", block | 0xFFFF, 1) + terrain[8:]
        records[block | 0xFFFE] = pack("3I", block | 0xFFFE, 0, 150) + trees + bytes(4)
    content_of(folder, cell=records)
    events = [
        captures.create(0x80000001 + n, "Ranger", at(block=block))
        for n, block in enumerate((0x8102, 0x9102))
    ]
    return captures.saved(folder, [(0, *event) for event in events])


def test_scenery_is_instanced_and_far_landblocks_are_dropped(page, tmp_path):
    path = save_page(forest(tmp_path), tmp_path / "page.html", dats=tmp_path, models=True)
    assert sum(len(land["fixtures"]) for land in header_of(path)["assets"]["lands"]) >= 18 * 150
    show(page, path, "#t=0&object=0x80000001")
    first = page.evaluate("stages[0].cost")
    assert first["landblocks"] == 9 and first["calls"] < 100 and first["geometries"] < 40
    page.click("#objects button:has-text('0x80000002')")
    page.wait_for_selector("#selected-id:has-text('0x80000002')")
    assert page.evaluate("stages[0].cost.landblocks") == 9
