"""Shortages that only a device has."""

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

import membridge
from membridge_torch.operators import OPERATORS
from tests.torch import toy_device

MB = 1 << 20


class FirstUseNeedsTheDriver(TorchDispatchMode):
    """As cuBLAS does for its handle, `tanh_backward` takes memory from the driver itself."""

    tries, has_a_handle = 0, False

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        if func is torch.ops.aten.tanh_backward.default and not self.has_a_handle:
            self.tries += 1
            toy_device.take_from_the_driver(4 * MB)
            self.has_a_handle = True
        return func(*args, **(kwargs or {}))


def test_a_shortage_of_the_drivers_memory_is_met_from_the_cache_at_once(monkeypatch):
    monkeypatch.setattr(toy_device.usage[0], "outside", 0)
    weight = torch.ones(MB // 4, device="toy", requires_grad=True)

    @membridge.guard
    def step():
        x = weight
        for _ in range(20):
            x = x.tanh()
        loss = x.sum()
        torch.empty(toy_device.module.mem_get_info()[0] - MB, dtype=torch.uint8, device="toy")
        loss.backward()

    with toy_device.capped(64 * MB), FirstUseNeedsTheDriver() as mode:
        step()
    assert mode.tries == 2
    assert step.last.paged <= 2 * MB


def test_room_is_made_on_the_device_when_a_scalar_of_the_host_comes_first():
    with toy_device.capped(8 * MB), membridge.protect():
        held = [torch.ones(MB // 4, device="toy")]
        for _ in range(16):
            held.append(torch.tensor(2.0) * held[-1])
        assert held[-1].cpu().eq(2**16).all()


@pytest.mark.parametrize("name", ["_cudnn_rnn_backward", "miopen_rnn_backward"])
def test_a_backward_that_spoils_its_reserve_is_never_run_twice(name):
    assert not OPERATORS[getattr(torch.ops.aten, name).default].can_retry
