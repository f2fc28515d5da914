"""Recording a route for a page: its line, and a walker who takes one lap of it."""

from acmotion.core.body.readout import speed_of
from acmotion.core.motion.rates import Abilities
from acmotion.gamedata.game_data import GameData
from acmotion.routes.route import Route, stretches_of
from acmotion.simulation.rehearsal import IMPASSABLE, Rehearsal
from acmotion.support.values import hex_id
from acmotion.viewer.packing import Label
from acmotion.viewer.saved_page import SavedPage, new_recording


def record_route(
    route: Route,
    title: str,
    data: GameData,
    with_models: bool,
    abilities: Abilities,
    anywhere: bool = False,
) -> SavedPage:
    rehearsal = Rehearsal(route, data, abilities, anywhere)
    recording, body = new_recording(data, with_models), rehearsal.body

    def record() -> None:
        recording.detector.look(body.id, body, speed_of(body))
        recording.detector.end_tick(rehearsal.world.now)

    rehearsal.play(record)
    warnings = [
        f"node {leg.start} to node {leg.end} is blocked: {leg.problem}"
        for leg in rehearsal.results
        if leg.status == IMPASSABLE
    ]
    labels = {body.id: Label(hex_id(body.id), "Walker")}
    return SavedPage(title, data, recording, labels, warnings=warnings, way=stretches_of(route))
