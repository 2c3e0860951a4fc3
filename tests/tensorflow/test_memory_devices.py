"""Reading and capping a GPU, against stand-ins for `tf.config` and the driver."""

import os
from unittest import mock

import pytest
import tensorflow as tf

import membridge
from membridge._memory import nvidia
from membridge_tensorflow import memory
from tests.conformance import IMPORTS
from tests.scripts import run_code

GB = 10**9


@pytest.fixture
def config(monkeypatch):
    """TensorFlow sees only the fourth card, of 16 GB. It took 15 GB of it, and uses 1 GB."""
    config = mock.create_autospec(tf.config)
    config.LogicalDeviceConfiguration = tf.config.LogicalDeviceConfiguration
    card = tf.config.PhysicalDevice("/physical_device:GPU:3", "GPU")
    config.get_visible_devices.return_value = [card]
    config.get_logical_device_configuration.return_value = None
    config.experimental.get_memory_info.return_value = {"current": GB, "peak": 2 * GB}
    config.experimental.get_memory_growth.return_value = None
    monkeypatch.setattr(memory, "tf", mock.Mock(config=config))
    monkeypatch.delenv("TF_FORCE_GPU_ALLOW_GROWTH", raising=False)
    monkeypatch.setattr(nvidia, "free_and_total", {3: (GB // 2, 16 * GB)}.__getitem__)
    return config


@pytest.mark.parametrize(
    ("processes", "free"),
    [
        ({os.getpid(): 15 * GB, 999_999: GB // 4}, 12_800_000_000),
        ({999_999: 15 * GB}, 12_800_000_000),  # In a container.
        ({999_998: 15 * GB, 999_999: GB // 4}, None),
    ],
)
def test_its_own_pool_is_no_neighbour(config, monkeypatch, processes, free):
    monkeypatch.setattr(nvidia, "processes", {3: processes}.__getitem__)
    reading = memory._read(0)
    assert (reading.free, reading.others) == (free, 0)


@pytest.mark.parametrize("grows", [False, True])
def test_a_pool_cannot_use_what_a_neighbour_has_freed_since_it_began(config, monkeypatch, grows):
    config.experimental.get_memory_growth.return_value = grows
    monkeypatch.setattr(memory.paging, "pool_size", {"GPU:0": 3 * GB}.get)
    monkeypatch.setattr(nvidia, "free_and_total", lambda index: (12 * GB, 16 * GB))
    monkeypatch.setattr(nvidia, "processes", lambda index: {os.getpid(): 4 * GB})
    assert memory._read(0).free == 2 * GB


def test_each_logical_part_of_a_card_has_its_own_limit(config):
    parts = [tf.config.LogicalDeviceConfiguration(size) for size in (2048, 4096)]
    config.get_logical_device_configuration.return_value = parts
    assert [memory._read(index).limit for index in (0, 1)] == [2 << 30, 4 << 30]


def test_auto_needs_to_know_what_is_free(config, monkeypatch):
    monkeypatch.setattr(nvidia, "free_and_total", lambda index: None)
    with pytest.raises(membridge.UsageError, match="Install nvidia-ml-py"):
        membridge.limit("auto", device="cuda:0")
    config.set_logical_device_configuration.assert_not_called()


def test_an_input_pipeline_starts_its_threads_under_a_host_limit():
    code = """
        import json, membridge, tensorflow as tf

        def epoch():
            options = tf.data.Options()
            options.threading.private_threadpool_size = 13
            numbers = tf.data.Dataset.range(11).map(lambda n: 2 * n, num_parallel_calls=3)
            return sum(map(int, numbers.prefetch(2).with_options(options)))

        epoch()
        with membridge.limit(headroom="20MB"):
            print(json.dumps([epoch() for _ in range(5)]))
    """
    assert run_code(code, imports=IMPORTS["tensorflow"]) == [110] * 5
