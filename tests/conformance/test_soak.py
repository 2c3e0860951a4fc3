"""The short forms of `python -m tests.soak` and `python -m tests.soak_paging`."""

import json
import sys

import pytest

from tests import soak_paging
from tests.conformance import IMPORTS
from tests.scripts import run_python
from tests.soak import TOLERANCE, soak

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap the host")


def test_caps_skips_resets_and_a_kill_leave_the_weights_unchanged(framework):
    summary = soak(framework, seed=3, steps=32)
    assert summary["distance"] < TOLERANCE
    assert all(summary[what] for what in ("whole", "split", "skipped", "ooms", "resets", "kills"))


def test_a_moving_cap_leaves_the_weights_unchanged_and_nothing_growing(framework):
    done = run_python(
        "-m", "tests.soak_paging", framework, "--steps", 60, imports=IMPORTS[framework]
    )
    summary = json.loads(done.stdout.splitlines()[-1])
    assert summary["distance"] <= soak_paging.TOLERANCE[framework]
    assert min(summary["short"], summary["plain"]) > 5
    if framework != "jax":  # Tiles fit its step with the weights in memory.
        assert summary["weights_out"] > 5
