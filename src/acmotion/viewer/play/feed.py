"""One client's world as the page draws it, a frame at a time."""

from acmotion.core.body.body import Body
from acmotion.core.body.readout import speed_of
from acmotion.live.client.machine import ClientMachine
from acmotion.scene.assets import Assets
from acmotion.support.values import hex_id
from acmotion.viewer import states
from acmotion.viewer.scene_json import POSE_DECIMALS, Json, assets_json


class Feed:
    """Each connection needs its own, because an asset is sent only once."""

    def __init__(self, machine: ClientMachine) -> None:
        assert machine.world is not None  # The client is in the world.
        self._world = machine.world
        self._assets = Assets(machine.game_data.files)

    def frame(self) -> Json:
        actors = [self._actor(known.body, known.description.name) for known in self._world.placed()]
        return {"actors": actors, "assets": assets_json(self._assets.take())}

    def _actor(self, body: Body, name: str) -> Json:
        self._assets.visit(body)
        return {
            "id": hex_id(body.id),
            "name": name,
            "kind": states.kind_of(body),
            "cell": body.cell,
            "pose": [round(n, POSE_DECIMALS) for n in (*body.origin, *body.rotation)],
            "speed": round(speed_of(body), 2),
            "frame": body.sequence.frame,
            "state": states.describe(body, self._assets),
        }
