"""Plain text for people: wording, small tables, and keeping other people's text inert."""

from collections.abc import Collection, Iterable, Sequence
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


def not_among(word: str, choices: Collection[str]) -> str:
    hint = did_you_mean(word, choices) or f"; choose from {', '.join(sorted(choices))}"
    return f"{word[:100]!r} is not known{hint}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Return a line for each row. The columns numbered in `right` are set flush right."""
    table = list(rows)
    flush_right = set(right)
    fields = [
        f"{{:{'>' if index in flush_right else '<'}{max(map(len, column))}}}"
        for index, column in enumerate(zip(*table, strict=True))
    ]
    return ["  ".join(fields).format(*row).rstrip() for row in table]
