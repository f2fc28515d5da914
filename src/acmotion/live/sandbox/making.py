"""Judging a request for a new character (docs/spec/actions.md §1)."""

from collections.abc import Iterable

from acmotion.core.messages import new_character
from acmotion.core.messages.login import AccountBoot
from acmotion.core.messages.message import Message
from acmotion.core.messages.new_character import CharacterCreate, CharacterCreateResponse
from acmotion.core.messages.stats import SPECIALISED, Skill
from acmotion.core.transport.handshake import MAX_ACCOUNT_CHARACTERS
from acmotion.live.sandbox.accounts import Account, Accounts

WRONG_VERSION = AccountBoot(" because the client version is not the one expected")
ATTRIBUTE_RANGE = range(10, 101)
ATTRIBUTE_ALLOWANCE = 330


def answers_to(
    request: CharacterCreate, account: Account, accounts: Accounts, creature_names: Iterable[str]
) -> list[Message]:
    """Make the character if it may be made. Some requests get no answer, and one gets two."""
    if request.account != account.name or not _has_known_rows(request):
        return []
    if len(request.skills) != new_character.SKILL_COUNT:
        return [WRONG_VERSION]
    name = request.name[:MAX_ACCOUNT_CHARACTERS]
    if name.lower() in (each.lower() for each in creature_names):
        return [CharacterCreateResponse(new_character.NAME_FORBIDDEN)]
    if accounts.has_character(name):
        return [CharacterCreateResponse(new_character.NAME_TAKEN)] * 2
    if not _has_fair_stats(request):
        return [CharacterCreateResponse(new_character.STATS_NOT_ALLOWED)]
    skills = {id: Skill(0, training) for id, training in enumerate(request.skills) if training}
    made = accounts.add_character(account, name, request.attributes, skills)
    if made is None:
        return [CharacterCreateResponse(new_character.DATABASE_FAILED)]
    return [CharacterCreateResponse(new_character.CREATED, made.id, made.name, 0)]


def _has_known_rows(request: CharacterCreate) -> bool:
    """Each of the sandbox's lists has only row 0."""
    rows = {*request.styles, request.template, request.start_area}
    return rows <= {0, new_character.BAREHEADED}


def _has_fair_stats(request: CharacterCreate) -> bool:
    values = request.attributes.values()
    is_in_range = all(value in ATTRIBUTE_RANGE for value in values)
    return is_in_range and sum(values) <= ATTRIBUTE_ALLOWANCE and max(request.skills) <= SPECIALISED
