"""On every framework, a bare guard takes an unchanged step to the same weights under a real cap."""

import json
import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_python


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a data limit")
def test_an_unchanged_step_learns_the_same_in_a_fraction_of_its_memory(framework):
    done = run_python(
        "-m", "tests.conformance.paging_capped", framework, imports=IMPORTS[framework]
    )
    report = json.loads(done.stdout.splitlines()[-1])
    for run in report.values():
        assert run["distance"] <= (0 if framework == "torch" else 1e-5)
        assert (run["calls"], run["outcome"]) == (2, "whole")
        assert run["paged"] + run["recomputed"] + run["tiled"] > 20e6
    assert report["spill=False"]["paged"] == 0
