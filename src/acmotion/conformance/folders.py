"""Comparing two folders of traces."""

import filecmp
import re
from collections.abc import Callable
from pathlib import Path

from acmotion.conformance.engine import Fault
from acmotion.conformance.scoreboard import Scoreboard, Verdict, judged
from acmotion.conformance.suite import Case, cases
from acmotion.errors import InputError
from acmotion.scenario.format.model import Scenario
from acmotion.scenario.staging import load_scenario

TRACE_NAME = re.compile(r"(.+?)(\.trace)?\.(?:(?:jsonl|csv)(?:\.gz)?|parquet)", re.IGNORECASE)


def compare_folders(
    a: Path, b: Path, fields: tuple[str, ...], progress: Callable[[float], None]
) -> Scoreboard:
    """Traces are paired by their path within the folder, whatever their format."""
    in_a, in_b = _traces(a), _traces(b)
    in_a, in_b = _named_like(in_a, in_b), _named_like(in_b, in_a)
    names = sorted({*in_a, *in_b})
    ours = {case.reference.name: case for case in cases()}
    verdicts = []
    for name in names:
        if name in in_a and name in in_b:
            pair = in_a[name], in_b[name]
            verdicts.append(judged(name, _scenario_of(pair, ours), *pair, fields))
        else:
            lacking = "B" if name in in_a else "A"
            verdicts.append(Verdict(name, None, fault=Fault(f"{lacking} has no such trace")))
        progress(len(verdicts) / len(names))
    return Scoreboard(verdicts, fields)


def _traces(folder: Path) -> dict[str, Path]:
    """Where some files are named `.trace`, the others are taken for tables of other kinds."""
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder}: {problem}; give two files or two folders")
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    found = [(path, match) for path in files if (match := TRACE_NAME.fullmatch(path.name))]
    traces: dict[str, Path] = {}
    for path, match in [each for each in found if each[1][2]] or found:
        name = path.relative_to(folder).with_name(match[1]).as_posix()
        if traces.setdefault(name, path) != path:
            raise InputError(f"{path}: has the same name as {traces[name].name}; keep only one")
    if not traces:
        raise InputError(f"{folder}: holds no .jsonl, .csv or .parquet trace")
    return traces


def _named_like(traces: dict[str, Path], others: dict[str, Path]) -> dict[str, Path]:
    """Give `walk` the name `locomotion/walk`, if the other folder has just one such trace."""
    renamed = {}
    for name, path in traces.items():
        fitting = [] if name in others else [each for each in others if each.endswith(f"/{name}")]
        is_clear = len(fitting) == 1 and fitting[0] not in traces and fitting[0] not in renamed
        renamed[fitting[0] if is_clear else name] = path
    return renamed


def _scenario_of(pair: tuple[Path, Path], ours: dict[str, Case]) -> Scenario | None:
    """It is known only where one of the traces is a reference trace of ours."""
    for path in pair:
        if (case := ours.get(path.name)) and filecmp.cmp(path, case.reference, shallow=False):
            return load_scenario(case.scenario)
    return None
