"""What the page may ask for. Anything else is an InputError."""

import json

from acmotion.core.content.commands import READY
from acmotion.core.motion import codes
from acmotion.core.player.controller import Controller
from acmotion.errors import InputError
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.player import Key, work_key
from acmotion.values.checks import within
from acmotion.viewer.play.sandbox_controls import SandboxControls

MOUSE_AMOUNT = (-1, 1)
LATENCY_S = (0, 1)
LOSS = (0, 0.5)


def obey(text: str | bytes, machine: ClientMachine, controls: SandboxControls | None) -> int:
    """Carry out one message. Return 0, or the code that the engine refused it with."""
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("a request must be JSON") from None
    match request:
        case {"type": "key", "key": str(key), "down": bool(down)}:
            return _obey_key(machine.take_keys("a key"), key, down)
        case {"type": "mouse", "amount": float(amount) | int(amount)}:
            machine.take_keys("the mouse").turn_by_mouse(within("amount", amount, MOUSE_AMOUNT))
        case {"type": "blur"}:
            let_go(machine)
        case {"type": "latency", "value": float(seconds) | int(seconds)} if controls:
            controls.sandbox.latency = within("latency", seconds, LATENCY_S)
        case {"type": "loss", "value": float(fraction) | int(fraction)} if controls:
            controls.sandbox.loss = within("loss", fraction, LOSS)
        case {"type": "place", "name": str(name)} if controls and name in controls.sandbox.places:
            controls.wanted_place = name
        case _:
            raise InputError("there is no such request")
    return codes.SUCCESS


def let_go(machine: ClientMachine) -> None:
    """Release every key. As in the game, auto-run carries on."""
    if machine.controller is not None:
        machine.controller.set_mouse_look(False)
        machine.controller.lose_focus()


def _obey_key(controller: Controller, key: str, down: bool) -> int:
    """The page has a bot's keys, and a few more."""
    if key in list(Key):
        return work_key(controller, Key(key), down=down)
    if key == "jump":
        return controller.press_jump() if down else controller.release_jump()
    if key == "stop":
        return controller.perform(READY) if down else codes.SUCCESS
    if key == "auto_run":
        if down:
            controller.toggle_auto_run()
    elif key == "mouse_look":
        controller.set_mouse_look(down)
        if not down and not controller.server_controlled:
            controller.report()  # The end of the last turn may not have been sent yet.
    else:
        raise InputError("there is no such key")
    return codes.SUCCESS
