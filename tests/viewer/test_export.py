"""glTF files: what Khronos' validator makes of them, and what can be read back."""

import json
import shutil
import struct
import subprocess
from bisect import bisect_right
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import acmotion
from acmotion.analysis.pages import record_page
from acmotion.core.body.readout import part_frames
from acmotion.core.space.cells import world_point
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import add, scale
from acmotion.errors import InputError
from acmotion.gamedata.find import proving_ground
from acmotion.inspection.records import describe
from acmotion.scenario.staging import build_script, load_scenario
from acmotion.viewer.gltf import from_recording
from tests.kit import art, captures
from tests.kit.cli import run_cli
from tests.kit.paths import DEMO, ROOT
from tests.kit.scenarios import walk
from tests.viewer.pages import cannot_run

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
DEFAULTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


class Glb:
    """A reader that shares nothing with the writer. It holds each key until the next."""

    def __init__(self, path):
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json, self.buffer = json.loads(data[20 : 20 + size]), data[28 + size :]
        self.nodes = self.json["nodes"]
        self.animations = {each["name"]: each for each in self.json.get("animations", [])}

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"] :][: view["byteLength"]]

    def rows(self, index):
        accessor = self.json["accessors"][index]
        layout = f"<{WIDTHS[accessor['type']]}f"
        return list(struct.iter_unpack(layout, self.view(accessor["bufferView"])))

    def named(self, name):
        return next(index for index, node in enumerate(self.nodes) if name in node["name"])

    def value(self, animation, node, path, time):
        for channel in self.animations[animation]["channels"]:
            if channel["target"] == {"node": node, "path": path}:
                sampler = self.animations[animation]["samplers"][channel["sampler"]]
                key = max(0, bisect_right(self.rows(sampler["input"]), (time,)) - 1)
                return self.rows(sampler["output"])[key]
        return tuple(self.nodes[node].get(path, DEFAULTS[path]))

    def frame(self, animation, node, time, size=1.0):
        x, y, z, w = map(float, self.value(animation, node, "rotation", time))
        origin = tuple(map(float, self.value(animation, node, "translation", time)))
        return Frame(scale(origin, size), (w, x, y, z))


def exported(folder, *arguments):
    """Export as a user would, and hold the file to the validator."""
    out = folder / "out.glb"
    done = run_cli("export", *arguments, "--out", out)
    assert done.returncode == 0, done.stderr
    if not (shutil.which("node") and (ROOT / "node_modules" / "gltf-validator").is_dir()):
        cannot_run("there is no gltf-validator; run `npm install`")
    script = Path(__file__).with_name("validate_gltf.js")
    assert json.loads(subprocess.check_output(["node", script, out])) == []
    return Glb(out)


def assert_same(frame, origin, rotation):
    assert frame.origin == pytest.approx(origin, abs=1e-4)
    agreement = sum(a * b for a, b in zip(frame.rotation, rotation, strict=True))
    assert abs(agreement) == pytest.approx(1, abs=1e-6)


def test_a_pose_that_is_read_back_is_the_engines(tmp_path):
    scenario = walk() | {"name": "walk", "ticks": 90}
    scenario["entities"][1]["scale"] = 1.5
    scenario["events"] += [
        {"tick": 10, "entity": 1, "op": "do_motion", "motion": "TurnRight"},
        {"tick": 60, "entity": 1, "op": "jump", "extent": 1},
    ]
    source = tmp_path / "scenario.json"
    source.write_text(json.dumps(scenario), encoding="utf-8")
    glb = exported(tmp_path, source)
    extras = glb.nodes[0]["extras"]
    assert glb.nodes[glb.named("ground")]["mesh"] >= 0

    script = build_script(load_scenario(source), proving_ground())
    for tick in (0, 5, 30, 31, 70, 89):
        while script.tick <= tick:
            script.step()
        time = script.world.now - extras["start_time"] + 0.001
        for body in script.world.in_order:
            node = glb.named(f"Entity {body.id}")
            root, size = glb.frame("walk", node, time), glb.value("walk", node, "scale", time)[0]
            root = Frame(add(root.origin, tuple(extras["origin"])), root.rotation)
            parts = glb.nodes[glb.nodes[node]["children"][0]]["children"]
            for part, wanted in zip(parts, part_frames(body), strict=True):
                drawn = root.compose(glb.frame("walk", part, time, size))
                assert_same(drawn, world_point(body.cell, wanted.origin), wanted.rotation)


def test_a_setup_has_a_clip_for_each_cycle_and_link(tmp_path):
    glb = exported(tmp_path, "0x02000001")
    durations = {}
    for stance in describe(0x09000001, proving_ground())["stances"]:
        for each in filter(lambda each: each["duration_s"], stance["cycles"] + stance["links"]):
            name = each.get("motion") or f"{each['from'] or 'any'} to {each['to']}"
            if "lead-in" not in (each["note"] or ""):
                durations[f"{stance['stance']} {name}"] = each["duration_s"]
    assert len(durations) > 40
    for name, seconds in durations.items():
        last = glb.rows(glb.animations[name]["samplers"][0]["input"])[-1][0]
        assert last == pytest.approx(seconds, abs=0.034), name

    run, figure = "NonCombat RunForward", glb.named("figure")
    (cycle,) = proving_ground().files.motion_table(0x09000001).cycle(0x8000003D, 0x44000007).clips
    frames = proving_ground().files.animation(cycle.animation_id).frames
    for part, wanted in zip(glb.nodes[figure]["children"], frames[7].parts, strict=True):
        assert_same(glb.frame(run, part, 7.5 / cycle.rate), wanted.origin, wanted.rotation)
    assert glb.frame(run, figure, 9).origin[1] / durations[run] == pytest.approx(4.031, abs=0.001)


def test_textures_and_a_change_of_clothes_go_in_only_with_models(tmp_path):
    capture = art.dressing(tmp_path)
    assert "images" not in exported(tmp_path, capture, "--dats", tmp_path).json
    glb = exported(tmp_path, capture, "--dats", tmp_path, "--models")
    pictures = [Image.open(BytesIO(glb.view(each["bufferView"]))) for each in glb.json["images"]]
    assert (255, 255, 0) in [picture.getpixel((0, 0)) for picture in pictures]
    assert "MASK" in [each.get("alphaMode") for each in glb.json["materials"]]
    outfits = glb.nodes[glb.named("Statue")]["children"]
    assert [len(glb.nodes[each]["children"]) for each in outfits] == [3, 3]
    sizes = [[glb.value(capture.name, n, "scale", time)[0] for n in outfits] for time in (0.5, 1.5)]
    assert sizes == [[1, 0], [0, 1]]
    done = run_cli("export", hex(art.SETUP), "--dats", tmp_path, "--out", tmp_path / "x.glb")
    assert done.returncode == 2 and "--models" in done.stderr


def test_a_clip_of_a_capture_without_game_files_has_dolls_on_floors(tmp_path):
    glb = exported(tmp_path, DEMO, "--object", "Scout", "--from", "5", "--to", "0:08")
    assert [glb.nodes[n]["name"] for n in glb.nodes[0]["children"]][-1] == "Scout 0x50000001"
    row = next(iter(acmotion.replay(DEMO).trace("Scout", start=7)))
    extras = glb.nodes[0]["extras"]
    at = glb.frame("demo.pcap", glb.named("Scout"), row.time - extras["start_time"] + 0.001).origin
    assert add(at, tuple(extras["origin"])) == pytest.approx((row.world_x, row.world_y, row.z))
    assert glb.named("floor")


@pytest.mark.parametrize(("id", "holds"), [("0x01F0FFFF", "rooms"), ("a9b3ffff", "buildings")])
def test_a_landblock(tmp_path, id, holds):
    glb = exported(tmp_path, id)
    assert glb.nodes[glb.named(holds)]["children"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "a.pcap", "--out", "x.html"], "end the name in .glb"),
        (["export", "a.pcap", "--out", "capture.glb"], "is a capture"),
        (["export", "0x09000001", "--out", "x.glb"], "--motion-table"),
        (["export", "0x02000777", "--out", "x.glb"], "there is no setup"),
        (["export", "0x02000001", "--from", "3", "--out", "x.glb"], "is an id"),
        (["view", "a.pcap", "--out", "x.GLB"], "acmotion export"),
        (["view", "a.pcap", "--out", "other.cap"], "is a capture"),
        (["demo", "--out", "a.pcap"], "is a capture"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(tmp_path, arguments, cause):
    for name in ("a.pcap", "other.cap", "capture.glb"):
        (tmp_path / name).write_bytes(captures.capture_of(captures.login()))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run_cli(*arguments, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr, done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_too_many_keys_ask_for_a_clip(monkeypatch):
    monkeypatch.setattr(from_recording, "MOST_KEYS", 100)
    unset = dict.fromkeys(["dats", "objects", "start", "end", "client", "server_ports"])
    with pytest.raises(InputError, match="cut a clip"):
        from_recording.recording_document(record_page([Path(DEMO)], models=False, **unset))
