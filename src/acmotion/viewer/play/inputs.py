"""What the page may ask for. Anything else is an InputError."""

import json

from acmotion.core.content.commands import READY
from acmotion.core.motion import codes
from acmotion.core.player.controller import Controller
from acmotion.errors import InputError
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.player import Key, work_key
from acmotion.values.checks import COORDINATE_M, within
from acmotion.viewer.play.sandbox_controls import SandboxControls
from acmotion.viewer.play.walks import Walks

MOUSE_AMOUNT = (-1, 1)
LATENCY_S = (0, 1)
LOSS = (0, 0.5)


class Inputs:
    def __init__(self, machine: ClientMachine, controls: SandboxControls | None) -> None:
        self._machine = machine
        self._controls = controls
        self._wants_to_walk = False
        self.walks = Walks(machine)

    def obey(self, text: str | bytes) -> int:
        """Carry out one message. Return 0, or the code that the engine refused it with."""
        machine, controls = self._machine, self._controls
        try:
            request = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("a request must be JSON") from None
        match request:
            case {"type": "key", "key": str(key), "down": bool(down)}:
                return self._obey_key(machine.take_keys("a key", to_release=not down), key, down)
            case {"type": "mouse", "amount": float(amount) | int(amount)}:
                machine.take_keys("the mouse").turn_by_mouse(within("amount", amount, MOUSE_AMOUNT))
            case {"type": "go", "point": [east, north, height]}:
                x, y, z = (within("a coordinate", n, COORDINATE_M) for n in (east, north, height))
                self.walks.begin((x, y, z))
            case {"type": "blur"}:
                self.let_go()
            case {"type": "latency", "value": float(seconds) | int(seconds)} if controls:
                controls.sandbox.latency = within("latency", seconds, LATENCY_S)
            case {"type": "loss", "value": float(fraction) | int(fraction)} if controls:
                controls.sandbox.loss = within("loss", fraction, LOSS)
            case {"type": "place", "name": str(name)} if (
                controls and name in controls.sandbox.places
            ):
                controls.wanted_place = name
            case _:
                raise InputError("there is no such request")
        return codes.SUCCESS

    def let_go(self) -> None:
        """Release every key. As in the game, auto-run carries on."""
        self._wants_to_walk = False
        if self._machine.controller is not None:
            self._machine.controller.set_mouse_look(False)
            self._machine.controller.lose_focus()

    def apply_walk_key(self) -> None:
        """It waits for auto-run to end. That always runs, but ACE would show others a walk."""
        controller = self._machine.controller
        if (
            controller is not None and self._machine.agenda.move is None
        ):  # A move sets its own pace.
            controller.set_run_key(self._wants_to_walk and not controller.auto_run)

    def _obey_key(self, controller: Controller, key: str, down: bool) -> int:
        """The page has a bot's keys, and a few more."""
        code = codes.SUCCESS
        if key == Key.WALK:
            self._wants_to_walk = down
        elif key in list(Key):
            code = work_key(controller, Key(key), down=down)
        elif key == "jump":
            code = controller.press_jump() if down else controller.release_jump()
        elif key == "stop":
            code = controller.perform(READY) if down else code
        elif key == "auto_run":
            if down:
                controller.toggle_auto_run()
        elif key == "mouse_look":
            controller.set_mouse_look(down)
            if not down and not controller.server_controlled:
                controller.report()  # The end of the last turn may not have been sent yet.
        else:
            raise InputError("there is no such key")
        self.apply_walk_key()
        return code
