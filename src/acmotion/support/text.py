"""Wording for messages, and keeping other people's text inert in a terminal or a spreadsheet."""

from collections.abc import Iterable
from difflib import get_close_matches

FORMULA_STARTS = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """Spell out control characters, so that escape codes and line breaks do nothing."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def spreadsheet_text(text: str) -> str:
    """Return a CSV cell that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return `; did you mean 'X'?` for the choice nearest to a misspelt word, or nothing."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word[:100].casefold(), by_folded, n=1)
    return f"; did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
