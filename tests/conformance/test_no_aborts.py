"""The short form of tests/sweep.py."""

import json
import sys

import pytest

from tests.scripts import run_python


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_a_keras_script_finishes_or_is_diagnosed_under_any_limit(framework):
    done = run_python("-m", "tests.sweep", framework, "--limits=3", "--least=30", "--most=230")
    summary = json.loads(done.stdout.splitlines()[-1])
    assert summary["outcomes"]["finished"] >= 1
    # One run has 16 threads. With so many, TensorFlow now and then passes the limit by 40 MB.
    assert summary["over"] < (64_000_000 if framework == "tensorflow" else 16_000_000)
