"""How many traces match, and their failures gathered by likely cause."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from acmotion.conformance.engine import Fault
from acmotion.conformance.rules import Rule, first_field, rule_for
from acmotion.errors import InputError
from acmotion.export.schema import FORMAT_VERSION
from acmotion.scenario.api import compare
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.traces.comparison import Comparison, Difference


@dataclass(frozen=True)
class Verdict:
    """`name` is like `jump/running-jump`. It has a `comparison`, or else a `fault`."""

    name: str
    ticks: int | None  # the length of its scenario, if that is known
    comparison: Comparison | None = None
    rule: Rule | None = None
    fault: Fault | None = None

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def passed(self) -> bool:
        return bool(self.comparison)

    @property
    def difference(self) -> Difference | None:
        return None if self.comparison is None else self.comparison.difference

    def to_dict(self) -> dict[str, Any]:
        compared = {} if self.comparison is None else self.comparison.to_dict()
        return {
            "name": self.name,
            "passed": self.passed,
            "ticks": self.ticks,
            "rows": compared.get("rows"),
            "difference": compared.get("difference"),
            "error": self.fault and f"{self.fault.kind}\n{self.fault.detail}".strip(),
        }


@dataclass(frozen=True)
class Cause:
    """What some failures share: a `field` and perhaps a rule, or else an `error`."""

    field: str | None
    doing: str | None
    section: str | None
    error: str | None


def judged(
    name: str, scenario: Scenario | None, a: Path, b: Path, fields: Collection[str]
) -> Verdict:
    ticks = None if scenario is None else scenario.ticks
    try:
        comparison = compare(a, b, fields=fields)
    except InputError as error:
        return Verdict(name, ticks, fault=Fault("the trace cannot be read", str(error)))
    difference = comparison.difference
    rule = rule_for(scenario, difference) if scenario and difference else None
    return Verdict(name, ticks, comparison, rule)


@dataclass(frozen=True)
class Scoreboard:
    verdicts: list[Verdict]
    fields: tuple[str, ...]

    @property
    def passed(self) -> int:
        return sum(verdict.passed for verdict in self.verdicts)

    @property
    def failed(self) -> int:
        return len(self.verdicts) - self.passed

    def by_group(self) -> dict[str, tuple[int, int]]:
        """How many passed, and of how many."""
        passed = Counter(verdict.group for verdict in self.verdicts if verdict.passed)
        totals = Counter(verdict.group for verdict in self.verdicts)
        return {group: (passed[group], total) for group, total in totals.items()}

    def failures(self) -> list[tuple[Cause, list[Verdict]]]:
        """The commonest cause comes first, and under each the shortest scenario."""
        by_cause = defaultdict(list)
        for verdict in sorted(self.verdicts, key=_length):
            if not verdict.passed:
                by_cause[_cause(verdict)].append(verdict)
        return sorted(by_cause.items(), key=lambda item: -len(item[1]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT_VERSION,
            "matches": not self.failed,
            "passed": self.passed,
            "failed": self.failed,
            "fields": list(self.fields),
            "groups": [
                {"group": group, "passed": passed, "failed": total - passed}
                for group, (passed, total) in self.by_group().items()
            ],
            "failures": [
                asdict(cause) | {"shortest": alike[0].name, "scenarios": [v.name for v in alike]}
                for cause, alike in self.failures()
            ],
            "scenarios": [verdict.to_dict() for verdict in self.verdicts],
        }


def _length(verdict: Verdict) -> tuple[int, int]:
    return verdict.ticks or 0, verdict.difference.tick if verdict.difference else 0


def _cause(verdict: Verdict) -> Cause:
    difference, rule, fault = verdict.difference, verdict.rule, verdict.fault
    return Cause(
        field=first_field(difference) if difference else None,
        doing=rule.doing if rule else None,
        section=rule.section if rule else None,
        error=fault.kind if fault else None,
    )
