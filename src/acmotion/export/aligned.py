"""Small tables as plain text, which reads the same in any terminal, pipe or bug report."""

from collections.abc import Iterable, Sequence


def aligned(rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Return a line for each row. The columns numbered in `right` are set flush right."""
    table = list(rows)
    flush_right = set(right)
    fields = [
        f"{{:{'>' if index in flush_right else '<'}{max(map(len, column))}}}"
        for index, column in enumerate(zip(*table, strict=True))
    ]
    return ["  ".join(fields).format(*row).rstrip() for row in table]
