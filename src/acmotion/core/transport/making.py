"""The client's side of making a character (docs/spec/actions.md §1)."""

import re
from typing import Final

from acmotion import errors
from acmotion.core.messages import new_character
from acmotion.core.messages.login import CharacterList
from acmotion.core.messages.new_character import CharacterCreate, CharacterCreateResponse
from acmotion.core.messages.stats import JUMP_SKILL, RUN_SKILL, TRAINED

MAX_NAME_CHARACTERS: Final = 32

_NAME: Final = r"[A-Za-z]+(?:[ '-][A-Za-z]+)*"
# These use a human's whole allowance, and most of it on what decides running and jumping.
_ATTRIBUTES: Final = [50, 50, 50, 100, 40, 40]
_REFUSALS: Final[dict[int, tuple[type[errors.CharacterCreationError], str]]] = {
    new_character.NAME_TAKEN: (errors.NameTakenError, "the name is taken"),
    new_character.NAME_FORBIDDEN: (
        errors.NameForbiddenError,
        "the name is a creature's, or holds a forbidden word",
    ),
    new_character.STATS_NOT_ALLOWED: (
        errors.StatsRefusedError,
        "the server does not allow its attributes or skills; use the game's client",
    ),
    new_character.DATABASE_FAILED: (errors.CharacterCreationError, "the server's database failed"),
}


def checked_name(name: str | None) -> str:
    """ACE takes any name at all, so the client checks it. A staff member's + is left out."""
    if name is None:
        raise errors.InputError("to create a character, give its name")
    plain = name.strip().removeprefix("+")
    if len(plain) > MAX_NAME_CHARACTERS or re.fullmatch(_NAME, plain) is None:
        raise errors.InputError(
            f"{name!r} cannot be a new character's name, which is up to {MAX_NAME_CHARACTERS} "
            "letters from A to Z, with single spaces, hyphens or apostrophes between them"
        )
    return plain


def request_for(name: str, listed: CharacterList) -> CharacterCreate:
    if len(listed.characters) >= listed.slots:
        raise errors.AccountFullError(
            f"cannot create {name!r}: all {listed.slots} of the account's slots are taken"
        )
    skills = [0] * new_character.SKILL_COUNT
    skills[RUN_SKILL] = TRAINED
    skills[JUMP_SKILL] = TRAINED
    attributes = dict(zip(new_character.ATTRIBUTE_ORDER, _ATTRIBUTES))
    return CharacterCreate(listed.account, name, attributes, skills)


def created_id(response: CharacterCreateResponse, name: str) -> int:
    if response.object_id is not None:
        return response.object_id
    other = errors.CharacterCreationError, f"the server refused with code {response.code}"
    kind, reason = _REFUSALS.get(response.code, other)
    raise kind(f"cannot create {name!r}: {reason}")
