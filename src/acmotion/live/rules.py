"""ACE's numbers for chat, using things and recalls, which the client and the sandbox both need.

They are from docs/spec/actions.md and docs/spec/recalls.md.
"""

from acmotion.core.content.commands import CHAT_EMOTE_BIT, command_named

MAX_CHAT_CHARACTERS = 32_000  # ACE has no limit, but a tell is sent back inside a longer string.
APPROACH_S = 15.0  # ACE gives up a use after this long.
PORTAL_REST_S = 3.5  # Portals refuse a player for this long after a trip.

COMBAT_MODE_PROPERTY = 40
PEACE_MODE = 1
MAGIC_MODE = 8
LIFESTONE_SPELL = 1635
RECALL_SPELLS = {"lifestone recall": LIFESTONE_SPELL, "portal recall": 2645}

# The codes of `weenie_error` and `use_done`.
BUSY = 0x001D
TELEPORTED = 0x003C
UNKNOWN_SPELL = 0x03FC
NO_ALLEGIANCE = 0x0414
NO_TARGET = 0x042C
NO_HOUSE = 0x047F
MOVED_TOO_FAR = 0x0498
NO_PORTAL = 0x04A3
NOBODY_THERE = 0x052B

_UNLISTED = (
    "Akimbo BowDeep Demonet Flatulence Kneel Plead Point Pray Salute Slouch Surrender TapFoot "
    "Winded Woah"
)
_UNLISTED_EMOTES = frozenset(map(command_named, _UNLISTED.split()))


def is_relayed(action: int) -> bool:
    """Whether ACE shows others an action of a player's own (docs/spec/messages.md §5.4)."""
    return action & CHAT_EMOTE_BIT != 0 and action not in _UNLISTED_EMOTES
