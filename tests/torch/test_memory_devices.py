"""Reading and capping a GPU, against a stand-in with the signatures of `torch.cuda`."""

import os
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest
import torch

import membridge
from membridge._memory import nvidia, readings
from membridge_torch import memory

GB = 10**9


def statistics(used, reserved, in_graphs=0):
    def figure(size):
        return {"all": {"current": size, "peak": size}}

    found = {"allocated_bytes": figure(used), "reserved_bytes": figure(reserved)}
    return found | {"reserved_bytes_by_private_pools": {(0, 1): figure(in_graphs)}}


@pytest.fixture
def cuda(monkeypatch):
    """The second of two 16 GB cards holds 3 GB of ours, 1 GB of it cached, and 5 GB of others'."""
    api, fractions = mock.create_autospec(torch.cuda), [1.0, 1.0]
    api.is_initialized.return_value = api.is_available.return_value = True
    api.device_count.return_value, api.current_device.return_value = 2, 0
    api.memory_stats_as_nested_dict.side_effect = lambda i: statistics(2 * GB * i, 3 * GB * i)
    api.get_device_properties.return_value = SimpleNamespace(total_memory=16 * GB)
    api.mem_get_info.return_value = (8 * GB, 16 * GB)
    api.get_per_process_memory_fraction.side_effect = fractions.__getitem__
    api.set_per_process_memory_fraction.side_effect = lambda x, i: fractions.__setitem__(i, x)
    monkeypatch.setattr(
        memory, "torch", SimpleNamespace(cuda=api, xpu=torch.xpu, backends=torch.backends)
    )
    monkeypatch.setattr(nvidia, "processes", lambda index: {})
    return api


def test_only_the_card_in_use_is_read(cuda):
    ((name, card),) = membridge.usage().devices.items()
    assert (name, card.used, card.free, card.cached, card.others) == (
        "cuda:1",
        2 * GB,
        9 * GB,
        GB,
        5 * GB,
    )


def test_a_pagers_reading_asks_once_about_one_card_and_lists_no_processes(cuda, monkeypatch):
    monkeypatch.setattr(nvidia, "processes", None)
    assert readings.free("cuda:1") == 9 * GB
    assert cuda.memory_stats_as_nested_dict.call_args_list == [mock.call(1)]
    assert cuda.mem_get_info.call_args_list == [mock.call(1)]


def test_the_pool_of_a_graph_is_not_free(cuda):
    cuda.memory_stats_as_nested_dict.side_effect = lambda i: statistics(2 * GB, 7 * GB, 4 * GB)
    assert readings.free("cuda:1") == 9 * GB


def test_a_cap_is_a_fraction_of_the_card_and_is_lifted(cuda):
    with membridge.limit(headroom="2GB", device=torch.device("cuda:1")):
        card = membridge.usage().devices["cuda:1"]
        assert (card.limit, card.free, card.others) == (4 * GB, 2 * GB, 0)
    assert membridge.usage().devices["cuda:1"].limit is None


@pytest.mark.parametrize(
    ("outside", "processes", "others"),
    [
        (0.7, {}, 0),
        (2.5, {999_999: 5.2}, 0),  # In a container, with large buffers of a library's own.
        (1.1, {os.getpid(): 3.3, 999_999: 0.7}, 1.1),
    ],
)
def test_its_own_context_is_no_neighbour(cuda, monkeypatch, outside, processes, others):
    cuda.mem_get_info.return_value = (13 * GB - int(outside * GB), 16 * GB)
    held = {process: int(size * GB) for process, size in processes.items()}
    monkeypatch.setattr(nvidia, "processes", lambda index: held)
    assert membridge.usage().devices["cuda:1"].others == int(others * GB)


def test_an_apple_gpu_has_no_more_than_the_machine(monkeypatch):
    mps = mock.create_autospec(torch.mps)
    mps.current_allocated_memory.return_value = 2 * GB
    mps.driver_allocated_memory.return_value = 3 * GB
    mps.recommended_max_memory.return_value = 12 * GB
    machine = SimpleNamespace(total=16 * GB, available=5 * GB)
    monkeypatch.setattr(memory, "torch", SimpleNamespace(mps=mps))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: machine)
    reading = memory._read_mps()
    assert (reading.free, reading.limit) == (6 * GB, 16 * GB)
