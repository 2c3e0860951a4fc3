"""Reading and capping the memory of TensorFlow's GPUs."""

import os
from collections.abc import Callable
from typing import Any

import tensorflow as tf

from membridge.backend import Reading, Undo, UsageError, nvidia
from membridge_tensorflow import host_limit
from membridge_tensorflow.private import guard as private
from membridge_tensorflow.private import paging

FRAGMENTATION_FIX = "TF_GPU_ALLOCATOR=cuda_malloc_async"

_MEBIBYTE = 1 << 20
_BESIDE_THE_POOL = 1_200_000_000
"""A high guess at the context and libraries, since too large a pool would let a graph fail."""


def devices(only: str | None = None) -> dict[str, Reading]:
    if not private.devices_are_initialized():
        return {}
    count = len(tf.config.list_logical_devices("GPU"))
    return {
        f"cuda:{index}": _read(index) for index in range(count) if only in (None, f"cuda:{index}")
    }


def _read(index: int) -> Reading:
    info = tf.config.experimental.get_memory_info(f"GPU:{index}")
    used, peak = info["current"], info["peak"]
    physical, mebibytes = _logical_gpus()[index]
    gpu = _number(physical)
    free, total = nvidia.free_and_total(gpu) or (None, None)
    if mebibytes:
        limit = int(mebibytes * _MEBIBYTE)
        return Reading(used, peak, limit - used, total, limit, gpu=gpu)
    # The driver counts all of TensorFlow's pool as taken, and TensorFlow can still use it.
    size, held = paging.pool_size(f"GPU:{index}"), nvidia.held_by_us(gpu)
    pool = max(peak, (held or 0) - _BESIDE_THE_POOL)
    if free is None or not _grows(physical):
        # A pool's size is set when TensorFlow starts, so memory that is freed later is of no use.
        if size is None and held is None:
            return Reading(used, peak, None, total, gpu=gpu)
        size = size or pool
        overhead = (free or 0) + nvidia.overhead(gpu, size)
        return Reading(used, peak, size - used, total, overhead=overhead, gpu=gpu)
    # A pool that grows does so by doubling.
    overhead = nvidia.overhead(gpu, pool) + (peak if held is None else 0)
    most = min(free + pool, size or free + pool)
    return Reading(used, peak, most - used, total, overhead=overhead, gpu=gpu)


def _logical_gpus() -> list[tuple[Any, float | None]]:
    """The physical device of each, and its limit in MiB."""
    return [
        (physical, part and part.memory_limit)
        for physical in tf.config.get_visible_devices("GPU")
        for part in tf.config.get_logical_device_configuration(physical) or [None]
    ]


def _number(physical: Any) -> int:
    return int(physical.name.rpartition(":")[2])


def _grows(physical: Any) -> bool:
    forced = os.environ.get("TF_FORCE_GPU_ALLOW_GROWTH") == "true"
    return forced or bool(tf.config.experimental.get_memory_growth(physical))


def cap(kind: str, index: int, size: Callable[[Reading], int]) -> Undo | None:
    gpus = tf.config.get_visible_devices("GPU")
    if kind != "cuda" or index >= len(gpus):
        return None
    free, total = nvidia.free_and_total(_number(gpus[index])) or (None, None)
    mebibytes = size(Reading(0, 0, free, total)) // _MEBIBYTE
    before = tf.config.get_logical_device_configuration(gpus[index])

    def configure(configuration: Any, action: str) -> None:
        try:
            tf.config.set_logical_device_configuration(gpus[index], configuration)
        except (RuntimeError, ValueError) as error:
            raise UsageError(
                f"TensorFlow cannot {action} a limit on GPU {index} once it has used a device "
                f"({error}). Call membridge.limit() right after importing it, not in a `with`."
            ) from error

    configure([tf.config.LogicalDeviceConfiguration(memory_limit=mebibytes)], "set")
    return lambda: configure(before or [], "lift")


around_compiles = host_limit.protected
