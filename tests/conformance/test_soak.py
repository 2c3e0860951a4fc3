"""The short form of `python -m tests.soak`."""

import sys

import pytest

from tests.soak import TOLERANCE, soak


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap the host's memory")
def test_caps_skips_resets_and_a_kill_leave_the_weights_unchanged(framework):
    summary = soak(framework, seed=3, steps=32)
    assert summary["distance"] < TOLERANCE
    assert all(summary[what] for what in ("whole", "split", "skipped", "ooms", "resets", "kills"))
