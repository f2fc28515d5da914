"""Accounts and their characters. They last as long as the sandbox does."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from acmotion.core.messages.description import ATTRIBUTE_NAMES, VITAL_NAMES, PlayerDescription
from acmotion.core.messages.stats import JUMP_SKILL, RUN_SKILL, TRAINED, Attribute, Skill, Vital
from acmotion.core.space.position import Position
from acmotion.core.transport.handshake import MAX_ACCOUNT_CHARACTERS
from acmotion.errors import InputError
from acmotion.live.sandbox.places import START

MAX_ACCOUNTS = 10_000
MAX_CHARACTERS = 20_000
SLOTS = 11  # An account holds this many characters.
FIRST_PLAYER_ID = 0x50000001
SALT_BYTES = 16
HASH_ROUNDS = 2_000  # These are few, because a login must not hold up the frame.
DEMO_ACCOUNTS = {"me": "Scout"}  # This is the account that the manual logs in to.

# An account's first character has Run 100 and Jump 150, with nothing to carry.
USUAL_ATTRIBUTES = dict.fromkeys(ATTRIBUTE_NAMES, 80)
USUAL_SKILLS = {RUN_SKILL: Skill(20, TRAINED), JUMP_SKILL: Skill(70, TRAINED)}
VITAL = 80


@dataclass
class SavedCharacter:
    """What is kept of a character from one visit to the next."""

    id: int
    name: str
    description: PlayerDescription
    position: Position = START
    lifestone: Position = START
    last_portal: Position | None = None  # This is where the portal led.
    logins: int = 0


@dataclass
class Account:
    name: str
    salt: bytes = field(repr=False)
    password_hash: bytes = field(repr=False)
    characters: list[SavedCharacter] = field(default_factory=list)
    in_use_until: float = -inf

    def has_password(self, password: str) -> bool:
        return secrets.compare_digest(_hashed(password, self.salt), self.password_hash)


class Accounts:
    def __init__(self, character_names: Mapping[str, str | None]) -> None:
        """An account that is not in `character_names` gets a character of its own name."""
        self._character_names = _checked(character_names)
        self._by_name: dict[str, Account] = {}
        self._names_taken: set[str] = set()
        self._character_count = 0

    def exists(self, name: str) -> bool:
        return name.lower() in self._by_name

    def find_or_create(self, name: str, password: str) -> Account | None:
        """Return None if the account is new and there is no room for more."""
        name = name.lower()
        if name not in self._by_name and len(self._by_name) < MAX_ACCOUNTS:
            salt = secrets.token_bytes(SALT_BYTES)
            account = self._by_name[name] = Account(name, salt, _hashed(password, salt))
            first = self._character_names.get(name, name.capitalize())
            if first is not None:
                self.add_character(account, first, USUAL_ATTRIBUTES, USUAL_SKILLS)
        return self._by_name.get(name)

    def has_character(self, name: str) -> bool:
        return name.lower() in self._names_taken

    def add_character(
        self, account: Account, name: str, attributes: Mapping[str, int], skills: dict[int, Skill]
    ) -> SavedCharacter | None:
        """Return None if there is no room for more."""
        if self._character_count == MAX_CHARACTERS or len(account.characters) == SLOTS:
            return None
        id = FIRST_PLAYER_ID + self._character_count
        description = PlayerDescription(
            id,
            attributes={each: Attribute(initial=attributes[each]) for each in ATTRIBUTE_NAMES},
            vitals={each: Vital(current=VITAL) for each in VITAL_NAMES},
            skills=skills,
        )
        account.characters.append(SavedCharacter(id, name, description))
        self._character_count += 1
        self._names_taken.add(name.lower())
        return account.characters[-1]


def _checked(character_names: object) -> dict[str, str | None]:
    if not isinstance(character_names, Mapping) or not all(
        _is_name(account) and (character is None or _is_name(character))
        for account, character in character_names.items()
    ):
        raise InputError(
            f"accounts must map account names to character names or None, as {DEMO_ACCOUNTS} does, "
            f"and each name must have 1 to {MAX_ACCOUNT_CHARACTERS} characters"
        )
    return {account.lower(): character for account, character in character_names.items()}


def _is_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= MAX_ACCOUNT_CHARACTERS


def _hashed(password: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), salt, HASH_ROUNDS)
