"""With all three frameworks imported, `estimate` must find out whose model it is given."""

import jax  # noqa: F401
import numpy as np
import pytest
import tensorflow  # noqa: F401
import torch

import membridge
from tests.conformance.estimate_jobs import make_job


def test_each_model_of_terabytes_is_recognised_from_a_numpy_batch():
    jobs = [make_job(name, 10**6, 10**6, rows=1) for name in ("torch", "tensorflow", "jax")]
    for job in jobs:
        assert membridge.estimate(job.build, job.step, job.x).parameters == job.wide + job.head


@pytest.mark.parametrize("name", ["tensorflow", "jax"])
def test_a_batch_from_a_torch_loader_goes_into_another_framework(name):
    job = make_job(name)
    peaks = [membridge.estimate(job.build, job.step, x).peak for x in (job.x, torch.tensor(job.x))]
    assert peaks[0] == peaks[1]


def test_a_step_with_no_framework_in_play_is_refused():
    with pytest.raises(membridge.UsageError, match="Found no model"):
        membridge.estimate(lambda: np.ones(3), np.add, np.ones(3))
