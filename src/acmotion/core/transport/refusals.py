"""A server's refusals in plain words, and choosing a character (docs/spec/transport.md §6.5)."""

from typing import Final

from acmotion import errors
from acmotion.core.messages.login import AccountBanned, AccountBoot, Character, CharacterError
from acmotion.core.messages.message import Message
from acmotion.core.messages.patching import BeginPatching

ACCOUNT_IN_USE: Final = 1
STILL_IN_WORLD: Final = 13

_HOW_TO_CREATE: Final = (
    'to make one, connect with character="Name" and create=True, '
    "or play with --character NAME and --create"
)
_CHARACTER_ERRORS: Final[dict[int, tuple[type[errors.LoginRefusedError], str]]] = {
    ACCOUNT_IN_USE: (errors.AccountInUseError, "the account is already connected"),
    4: (errors.ServerUnavailableError, "the server is shutting down"),
    9: (errors.UnknownAccountError, "the password is missing or the account name too long"),
    10: (errors.UnknownAccountError, "there is no such account, and the server creates none"),
    11: (errors.CharacterUnavailableError, "the character could not enter the world"),
    STILL_IN_WORLD: (errors.CharacterUnavailableError, "the character is still in the world"),
    15: (errors.CharacterUnavailableError, "the character is another account's, or being deleted"),
    20: (errors.CharacterUnavailableError, "the character could not be placed in the world"),
    21: (errors.ServerUnavailableError, "the server is full or closed to more connections"),
}


def refusal_in(message: Message) -> errors.LoginRefusedError | None:
    if isinstance(message, CharacterError):
        other = (
            errors.LoginRefusedError,
            f"the server refused with character error {message.code}",
        )
        kind, text = _CHARACTER_ERRORS.get(message.code, other)
        return kind(text)
    if isinstance(message, AccountBoot):
        return _boot_error(message.reason or "")
    if isinstance(message, AccountBanned):
        left = f" for another {message.seconds_left} seconds" if message.seconds_left else ""
        return errors.BannedError(f"the account is banned{left}{_quoted(message.reason or '')}")
    if isinstance(message, BeginPatching):
        return errors.VersionError("the server wants to patch the DAT files, which acmotion cannot")
    return None


def has_character(characters: list[Character], name: str) -> bool:
    return _folded(name) in [_folded(character.name) for character in characters]


def choose_character(characters: list[Character], name: str | None) -> Character:
    """Choose by name, ignoring case and a staff member's +. With no name, take the only one."""
    usable = [character for character in characters if character.delete_seconds == 0]
    matches = [each for each in usable if name is None or _folded(each.name) == _folded(name)]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join([repr(character.name) for character in usable])
    if not usable:
        problem = f"has no character that can enter the world; {_HOW_TO_CREATE}"
    elif name is None:
        problem = f"has several characters, so name one of them: {names}"
    else:
        problem = f"has no character named {name!r}; it has {names}"
    raise errors.UnknownCharacterError(f"the account {problem}")


def _boot_error(reason: str) -> errors.LoginRefusedError:
    """Only the free text of the reason tells these cases apart."""
    words = reason.lower().split()
    if "password" in words:
        return errors.WrongPasswordError("the password is wrong for this account")
    if "version" in words or "dat" in words:
        return errors.VersionError(f"the server wants another client or DAT files{_quoted(reason)}")
    return errors.BootedError(f"the server booted the account{_quoted(reason)}")


def _quoted(reason: str) -> str:
    return f": {reason.strip()!r}" if reason.strip() else ""


def _folded(name: str) -> str:
    return name.strip().removeprefix("+").lower()
