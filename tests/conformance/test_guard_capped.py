"""Real caps, in a process of their own: the scenarios are in guard_capped.py."""

import json

from tests.conformance import IMPORTS
from tests.scripts import run_python


def test_under_a_real_cap(framework):
    done = run_python("-m", "tests.conformance.guard_capped", framework, imports=IMPORTS[framework])
    report = json.loads(done.stdout.splitlines()[-1])
    assert report["plain loop"] == "out of memory"
    # A compiled step runs in tiles, which need no slices.
    assert report["outcomes"] == ["whole", *["whole" if framework == "jax" else "split"] * 3]
    assert report["distance"] < 1e-9
    assert (report["skips"], report["recoveries"]) == (1000, 100)
    # One kept activation a skip would be 130 MB, and one a recovery 13 MB.
    assert report["growth"] < 6_000_000
    cause, message = report["model"]
    assert cause == "model"
    assert "(2000, 10000)" in message
    assert "No batch size helps" in message
    assert report["model attempts"] <= 9
    assert framework == "tensorflow" or report["model, paged"] == [131], (
        "each slice would page the weights again"
    )
    cause, message = report["leak"]
    assert cause == "leak"
    assert "history" in message
