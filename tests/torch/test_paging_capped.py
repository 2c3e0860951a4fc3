"""Paging under real caps, on the host and on a second device. See capped.py."""

import json

import pytest
import torch

from tests.conformance import IMPORTS
from tests.scripts import run_python

EXACT = {
    "cpu": ["paged", "recomputed", "offloaded", "offloaded_update_alone"],
    "toy": [
        *("paged", "paged_to_a_folder", "paged_with_no_readings", "recomputed"),
        *("offloaded", "offloaded_with_no_readings", "offloaded_update_alone"),
    ],
}
ON_A_GPU = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")]
CASES = [(device, scenario) for device in EXACT for scenario in EXACT[device]]
EXACT["cuda"] = [scenario for scenario in EXACT["toy"] if "no_readings" not in scenario]
CASES += [pytest.param("cuda", scenario, marks=ON_A_GPU) for scenario in EXACT["cuda"]]
OTHERS = {
    "cuda": [],
    "cpu": ["page_file_sizes", "tied_weights"],
    "toy": [
        "kinds_that_differ",
        "threads_of_backward",
        "reads_from_the_device",
        "what_is_read_late",
    ],
}


@pytest.fixture(scope="module")
def report():
    def run(device):
        if device not in found:
            command = ["-m", "tests.torch.capped", device, *EXACT[device], *OTHERS[device]]
            done = run_python(*command, imports=IMPORTS["torch"])
            found[device] = json.loads(done.stdout.splitlines()[-1])
        return found[device]

    found = {}
    return run


@pytest.mark.parametrize(("device", "scenario"), CASES)
def test_a_step_that_dies_runs_once_and_is_identical(report, device, scenario):
    found, rung = report(device)[scenario], scenario.partition("_")[0]
    assert found["plain dies"]
    assert found["same"]
    assert found["runs"] == (3 if rung == "offloaded" else 4)
    assert found[rung] > 50e6
    assert not found["paged" if rung == "recomputed" else "recomputed"]


def test_the_page_file_does_not_grow_from_step_to_step(report):
    first, *_, last = report("cpu")["page_file_sizes"]
    assert 50e6 < first <= last < 135e6, "more than one step's activations"


def test_gradients_that_fit_only_when_summed_in_place_still_fit(report):
    assert report("cpu")["tied_weights"] == [9, 0]


def test_every_kind_of_step_is_identical_on_a_device(report):
    assert report("toy")["kinds_that_differ"] == []


def test_a_devices_backward_runs_where_the_guard_sees_it(report):
    assert report("toy")["threads_of_backward"] == [False, True]


def test_a_call_seldom_waits_for_the_device_whatever_the_size_of_the_model(report):
    for name, (checked, ordinary) in report("toy")["reads_from_the_device"].items():
        assert checked <= 10, name
        assert ordinary == 1, name


def test_faults_that_are_read_late_still_stop_the_step(report):
    found = report("toy")["what_is_read_late"]
    assert found["loss"] == found["gradient"] == [["a gradient is not finite", True]] * 2
    assert found["clips"][0][0] == found["updates"][0][0] == "refused"
