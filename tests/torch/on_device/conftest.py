"""These tests load the pretend device, so `test_on_a_device.py` gives them a process of their own.

`pytest tests/torch/on_device` runs them directly.
"""

import gc
import sys

import pytest
import torch

from tests.torch import toy_device


@pytest.fixture(autouse=True)
def idle_device():
    """Each test starts with nothing queued or cached, and fails if it leaves a race unclaimed."""
    for name in ("last_exc", "last_value", "last_traceback"):  # A failed test's tensors are there.
        vars(sys).pop(name, None)
    gc.collect()
    for index in toy_device.contexts():
        torch.accelerator.synchronize(index)
    torch.accelerator.empty_cache()
    torch.manual_seed(0)
    yield
    # Autograd keeps the unfinished tasks of a failed backward pass until it runs another.
    torch.ones((), requires_grad=True).neg().backward()
    assert toy_device.races() == []
