"""Accounts, each with one character. They last as long as the sandbox does."""

import hashlib
import secrets
from dataclasses import dataclass, field

from acmotion.core.space.position import Position
from acmotion.live.sandbox.places import START

MAX_ACCOUNTS = 10_000
FIRST_PLAYER_ID = 0x50000001
SALT_BYTES = 16
HASH_ROUNDS = 2_000  # few, because a login must not hold up the frame
CHARACTER_NAMES = {"me": "Scout"}  # the manual's first example; others are named after the account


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
    def __init__(self) -> None:
        self._by_name: dict[str, Account] = {}

    def find_or_create(self, name: str, password: str) -> Account | None:
        """None if it is new, and there is no room for more."""
        name = name.lower()
        if name not in self._by_name and len(self._by_name) < MAX_ACCOUNTS:
            salt = secrets.token_bytes(SALT_BYTES)
            self._by_name[name] = Account(
                name,
                FIRST_PLAYER_ID + len(self._by_name),
                CHARACTER_NAMES.get(name, name.capitalize()),
                salt,
                _hashed(password, salt),
            )
        return self._by_name.get(name)


def _hashed(password: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), salt, HASH_ROUNDS)
