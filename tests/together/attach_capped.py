"""Comparing a guarded run under a real cap with a plain run under none."""

import contextlib
import gc
import io
import json
import logging
import sys
import warnings

import membridge
from tests.conformance.guard_jobs import distance

LOG = io.StringIO()


def compare(build, headroom, protect=membridge.attach):
    """`build()` gives what to guard, and a function that trains it and returns arrays."""

    def run(guarded, capped):
        target, train = build()
        guard = protect(target) if guarded else None
        gc.collect()
        with membridge.limit(headroom=headroom) if capped else contextlib.nullcontext():
            return train(guard or target), guard

    expected, _ = run(guarded=False, capped=False)
    start = LOG.tell()
    found, guard = run(guarded=True, capped=True)
    report = {"error": distance(found, expected)}
    report |= {"split": guard.stats.split, "skipped": guard.stats.skipped, **vars(guard.last)}
    report["segmented"] = "compiled in segments" in LOG.getvalue()[start:]
    del found, guard
    return report, lambda: run(guarded=False, capped=True)


def dies(run):
    try:
        run()
    except Exception as error:
        return membridge.is_oom(error)
    return False


def main(scenarios):
    """Prints a line for each scenario that the command line names."""
    logging.getLogger("membridge").addHandler(logging.StreamHandler(LOG))
    warnings.simplefilter("ignore")
    warnings.simplefilter("error", membridge.GuardWarning)
    for name in sys.argv[1:]:
        gc.collect()
        gc.freeze()  # Trainers collect garbage, which is slow over the libraries' objects.
        print("\nreport", json.dumps([name, scenarios[name]()]), flush=True)


def reports(output):
    lines = (line for line in output.splitlines() if line.startswith("report "))
    return dict(json.loads(line.removeprefix("report ")) for line in lines)
