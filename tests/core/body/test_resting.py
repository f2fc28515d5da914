"""A body that rests is passed over by the quantum, the odometer and the page, with no effect."""

import pytest

from acmotion.analysis.analysis import Analysis
from acmotion.core.measure.trace import TraceRecorder
from acmotion.core.replay.observer import Observer
from acmotion.gamedata.find import proving_ground
from acmotion.playback.options import capture_options
from acmotion.scenario.staging import build_script, load_scenario
from tests.kit.paths import DEMO
from tests.kit.scenarios import CONFORMANCE
from tests.kit.worlds import snapshot


class Stirrer(Observer):
    def on_tick(self, tick, time, tracked_objects):
        for tracked in tracked_objects:
            tracked.body.stir()


def history(scenario, stirred):
    script, ticks, rests = build_script(scenario, proving_ground()), [], 0
    for _ in range(scenario.ticks):
        events = [(event.kind, event.object_id, event.code) for event in script.step()]
        bodies = script.world.in_order
        ticks.append(
            (events, [(snapshot(b), b.sequence.playhead, b.sequence.frame) for b in bodies])
        )
        rests += sum(body.is_resting for body in bodies)
        for body in bodies if stirred else []:
            body.stir()
    return ticks, rests


def test_scenarios_run_the_same_if_no_body_may_rest():
    rests = 0
    for path in CONFORMANCE:
        scenario = load_scenario(path)
        ticks, count = history(scenario, stirred=False)
        assert ticks == history(scenario, stirred=True)[0], path.name
        rests += count
    assert rests > 1000


@pytest.mark.parametrize("dats", ["none", "proving-ground"])
def test_a_replay_and_its_page_are_the_same_if_no_body_may_rest(tmp_path, dats):
    def products(observers):
        analysis = Analysis(DEMO, capture_options(dats=dats))
        for observer in observers:
            analysis.run.add(observer)
        trace = analysis.run.add(TraceRecorder(analysis.run.selection, True))
        analysis.want_page(with_models=False)
        analysis.play()
        analysis.page().save(tmp_path / "page.html")
        return trace.take_columns(), analysis.summary(), (tmp_path / "page.html").read_bytes()

    assert products([]) == products([Stirrer(1)])
