"""Making messages safe to publish.

Each is built afresh from its decoded fields. That leaves behind every byte that acmotion does not
read, such as an item's owner, a player's allegiance and a sender's uninitialised padding.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from acmotion.capture.text.layouts import message_from
from acmotion.core.inbound.creation import CORPSE_FLAG
from acmotion.core.messages.message import Message
from acmotion.support.values import hex_id, parse_id

FIRST_ALIAS_ID = 0x5A000001  # No server has counted this far.
PLAYER_ID = re.compile(r'(?<=_id": ")0x5[0-9A-F]{7}')  # It finds one at any depth of the JSON.
OWNER = re.compile(r"^.*['\u2019]s? ")  # Pets and houses are named after players, seen or not.


class Aliases:
    """New ids and names for players. The ids keep their order, since the physics follows it."""

    def __init__(self, messages: Iterable[Message], player_names: Iterable[str]) -> None:
        texts = (json.dumps(message.to_dict()) for message in messages)
        ids = sorted({parse_id(found) for text in texts for found in PLAYER_ID.findall(text)})
        self.ids = {id: FIRST_ALIAS_ID + index for index, id in enumerate(ids)}
        names = sorted({name.lstrip("+") for name in player_names} - {""}, key=len, reverse=True)
        self._names = [re.compile(rf"(?<!\w){re.escape(name)}(?!\w)") for name in names]

    def applied_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        text = PLAYER_ID.sub(lambda id: hex_id(self.ids[parse_id(id[0])]), json.dumps(fields))
        return dict(json.loads(text)) | ({"name": self._name(fields)} if "name" in fields else {})

    def _name(self, description: dict[str, Any]) -> str:
        if alias := self.ids.get(parse_id(description["object_id"])):
            return f"Player {alias - FIRST_ALIAS_ID + 1}"
        if parse_id(description["object_flags"]) & CORPSE_FLAG:
            return "Corpse"
        name = OWNER.sub("", description["name"])
        for pattern in self._names:
            name = pattern.sub("someone", name)
        return name


def rebuilt(message: Message, aliases: Aliases | None) -> Message:
    fields = message.to_dict()
    return message_from(fields if aliases is None else aliases.applied_to(fields))
