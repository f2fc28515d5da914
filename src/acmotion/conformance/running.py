"""The whole of `acmotion conformance run`."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from acmotion.conformance.engine import Engine, Fault
from acmotion.conformance.scoreboard import Scoreboard, Verdict, judged
from acmotion.conformance.suite import WORLD_FOLDER, Case, export_inputs
from acmotion.scenario.staging import load_scenario


def run_cases(
    engine: Engine,
    cases: list[Case],
    fields: tuple[str, ...],
    *,
    jobs: int,
    keep: Path | None,
    progress: Callable[[float], None],
) -> Scoreboard:
    """The engine's traces are kept in the folder `keep`, if there is one."""
    with tempfile.TemporaryDirectory(prefix="acmotion-", ignore_cleanup_errors=True) as scratch:
        inputs = Path(scratch)
        export_inputs(inputs, cases)

        def out_of(case: Case) -> Path:
            return (keep or inputs).absolute() / f"{case.name}.jsonl"

        def run(case: Case) -> Fault | None:
            out = out_of(case)
            out.parent.mkdir(parents=True, exist_ok=True)
            out.unlink(missing_ok=True)  # An earlier run's trace must not pass for this one's.
            scenario = inputs / f"{case.name}.json"
            return engine.run({"scenario": scenario, "out": out, "dats": inputs / WORLD_FOLDER})

        verdicts: list[Verdict] = []
        pool = ThreadPoolExecutor(jobs)
        try:
            for case, fault in zip(cases, pool.map(run, cases), strict=True):
                scenario = load_scenario(case.scenario)
                if fault:
                    verdicts.append(Verdict(case.name, scenario.ticks, fault=fault))
                else:
                    verdict = judged(case.name, scenario, case.reference, out_of(case), fields)
                    verdicts.append(verdict if keep else _without_path(verdict, out_of(case)))
                progress(len(verdicts) / len(cases))
        finally:
            engine.stop()
            pool.shutdown(cancel_futures=True)
    return Scoreboard(verdicts, fields)


def _without_path(verdict: Verdict, out: Path) -> Verdict:
    """The trace will be gone by the time that its fault is read."""
    if verdict.fault is None:
        return verdict
    detail = verdict.fault.detail.replace(str(out), "{out}") + "\nTo see the file, give --keep DIR."
    return replace(verdict, fault=replace(verdict.fault, detail=detail))
