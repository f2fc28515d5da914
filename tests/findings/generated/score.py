"""Measure the detectors on generated visits: `python -m tests.findings.generated.score`."""

import argparse
from collections import Counter

from tests.findings.generated.bugs import loud_findings, planted_capture
from tests.findings.generated.visit import healthy_capture

GAME_FILES = (None, "proving-ground")
HEALTHY_VISIT_S = 120


def missed_bugs(seeds):
    """For each choice of game files, the seed and name of each bug that no right warning names."""
    missed = {dats: [] for dats in GAME_FILES}
    for seed in seeds:
        name, capture, culprit, kinds = planted_capture(seed)
        for dats in GAME_FILES:
            findings = loud_findings(capture, dats)
            if not any(each.object_id == culprit and each.kind in kinds for each in findings):
                missed[dats].append((seed, name))
    return missed


def false_warnings(seeds):
    """For each choice of game files, the seed and finding of each warning on healthy play."""
    raised = {dats: [] for dats in GAME_FILES}
    for seed in seeds:
        capture, visit = healthy_capture(seed, HEALTHY_VISIT_S)
        for dats in GAME_FILES:
            raised[dats] += [
                (seed, each)
                for each in loud_findings(capture, dats)
                if not (each.blame == "link" and visit.link.loss)
            ]
    return raised


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--bugs", type=int, default=200)
    parser.add_argument("--hours", type=float, default=4, help="of healthy play")
    options = parser.parse_args()
    visits = round(options.hours * 3600 / HEALTHY_VISIT_S)
    for dats, missed in missed_bugs(range(options.first, options.first + options.bugs)).items():
        print(f"dats={dats}: found {options.bugs - len(missed)} of {options.bugs}")
        print("   missed:", dict(Counter(name for _, name in missed)), [it for it, _ in missed])
    for dats, raised in false_warnings(range(options.first, options.first + visits)).items():
        print(f"dats={dats}: {len(raised)} false warnings in {options.hours:g} hours")
        for seed, finding in raised:
            print(f"   seed {seed}: {finding}")


if __name__ == "__main__":
    main()
