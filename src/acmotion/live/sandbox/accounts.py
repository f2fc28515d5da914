"""Accounts, each with one character. They last as long as the sandbox does."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from acmotion.core.space.position import Position
from acmotion.core.transport.handshake import MAX_ACCOUNT_CHARACTERS
from acmotion.errors import InputError
from acmotion.live.sandbox.places import START

MAX_ACCOUNTS = 10_000
FIRST_PLAYER_ID = 0x50000001
SALT_BYTES = 16
HASH_ROUNDS = 2_000  # These are few, because a login must not hold up the frame.
DEMO_ACCOUNTS = {"me": "Scout"}  # This is the account that the manual logs in to.


@dataclass
class Account:
    name: str
    character_id: int
    character_name: str
    salt: bytes = field(repr=False)
    password_hash: bytes = field(repr=False)
    position: Position = START
    logins: int = 0

    def has_password(self, password: str) -> bool:
        return secrets.compare_digest(_hashed(password, self.salt), self.password_hash)


class Accounts:
    def __init__(self, character_names: Mapping[str, str]) -> None:
        """An account that is not in `character_names` gets a character of its own name."""
        self._character_names = _checked(character_names)
        self._by_name: dict[str, Account] = {}

    def find_or_create(self, name: str, password: str) -> Account | None:
        """Return None if the account is new and there is no room for more."""
        name = name.lower()
        if name not in self._by_name and len(self._by_name) < MAX_ACCOUNTS:
            salt = secrets.token_bytes(SALT_BYTES)
            self._by_name[name] = Account(
                name,
                FIRST_PLAYER_ID + len(self._by_name),
                self._character_names.get(name, name.capitalize()),
                salt,
                _hashed(password, salt),
            )
        return self._by_name.get(name)


def _checked(character_names: object) -> dict[str, str]:
    if not isinstance(character_names, Mapping) or not all(
        isinstance(name, str) and 0 < len(name) <= MAX_ACCOUNT_CHARACTERS
        for pair in character_names.items()
        for name in pair
    ):
        raise InputError(
            f"accounts must map account names to character names, as {DEMO_ACCOUNTS} does, "
            f"and each name must have 1 to {MAX_ACCOUNT_CHARACTERS} characters"
        )
    return {account.lower(): character for account, character in character_names.items()}


def _hashed(password: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), salt, HASH_ROUNDS)
