"""Where TensorFlow's tensors are, how much room is there, and copying them out and back."""

import functools
import os
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagedArray, PagingContext, Tiers, copy_part
from membridge_tensorflow.host_limit import pool_usage
from membridge_tensorflow.paging.running.reuse import heap
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader.nodes import OPAQUE

_POOL_LIMIT = "TF_CPU_BFC_MEM_LIMIT_IN_MB"


def pools(devices: Iterable[str]) -> list[str]:
    """The pools of a graph whose ops name these devices. One that names none runs on a GPU."""
    if not tf.config.list_logical_devices("GPU"):
        return ["host"]
    named = [tf.DeviceSpec.from_string(device) for device in set(devices)]
    found = {f"cuda:{d.device_index or 0}" for d in named if d.device_type == "GPU"}
    return sorted(found) or ["cuda:0"]


def free(context: PagingContext, pool: str) -> int | None:
    available = context.free(pool)
    if pool != "host" or not _has_pool() or (usage := pool_usage()) is None:
        return available
    # With oneDNN or the GPU's allocator, TensorFlow keeps what is freed and uses it again.
    if available is not None:
        available += usage["peak"] - usage["current"]
    if limit := os.environ.get(_POOL_LIMIT):
        left = (int(limit) << 20) - usage["current"]
        return left if available is None else min(left, available)
    return available


@functools.cache
def _has_pool() -> bool:
    return pool_usage() is not None


def size_of(tensor: Any) -> int:
    return 0 if tensor.dtype in OPAQUE else int(tensor.shape.num_elements() * tensor.dtype.size)


def address(tensor: Any) -> int:
    """Where the memory of a host's tensor begins."""
    return int(private.buffer_of(tensor).ctypes.data)


def from_array(array: np.ndarray, dtype: Any) -> Any:
    """A tensor over an array's memory, if its type allows that, and else over a copy."""
    with private.eagerly(), tf.device("CPU:0"):
        if not _can_share(dtype):
            return tf.constant(array, dtype)
        # DLPack knows fewer types than TensorFlow, so the bits cross as integers.
        bits = array.view(f"u{dtype.size}").__dlpack__()
        return tf.bitcast(tf.experimental.dlpack.from_dlpack(bits), dtype)


def _can_share(dtype: Any) -> bool:
    return bool(dtype.is_floating or dtype.is_integer)


def can_lie(dtype: Any, size: int, tiers: Tiers) -> bool:
    """Whether a tensor can be used where it lies in the page file."""
    return _can_share(dtype) and tiers.can_map(size)


class _Keeping(np.ndarray):
    copy_in_file: "InFile"


class InFile:
    """A tensor's copy in the page file. Calling it fetches the tensor."""

    def __init__(self, array: PagedArray, dtype: Any, size: int, device: str = "") -> None:
        self.array, self.drop, self._dtype, self._device = array, array.drop, dtype, device
        self._size = size

    def __call__(self) -> Any:
        with heap.taking(self._size):
            tensor = from_array(self.array.fetch(), self._dtype)
        if self._device or not _has_pool():
            return _to(self._device, tensor) if self._device else tensor
        with private.eagerly():  # The budget is the room in TensorFlow's own pool.
            return tf.raw_ops.DeepCopy(x=tensor)

    def lying(self) -> Any:
        """A tensor that stays in the file, and that keeps this copy for as long as it lives."""
        array = self.array.lying()
        _lying[array.ctypes.data, array.shape, self._dtype] = self
        keeping = array.view(_Keeping)
        keeping.copy_in_file = self
        return from_array(keeping, self._dtype)


_lying: weakref.WeakValueDictionary[Any, InFile] = weakref.WeakValueDictionary()


def any_lying() -> bool:
    return bool(_lying)


def copy_under(tensor: Any) -> InFile | None:
    """The copy in which a host's tensor lies, if it does."""
    if not _lying or not _can_share(tensor.dtype):
        return None
    return _lying.get((address(tensor), tuple(tensor.shape.as_list()), tensor.dtype))


def put_away(tensor: Any, tiers: Tiers) -> Any:
    """An equal tensor that lies in the file, for one that `can_lie`."""
    return tensor if copy_under(tensor) else _write(tensor, tiers).lying()


def rows(tensor: Any, axis: int, start: int, stop: int) -> Any:
    """Part of a host's tensor, of which no more than that is left in memory if it lies."""
    drop = copy.drop if (copy := copy_under(tensor)) else lambda: None
    return from_array(copy_part(private.buffer_of(tensor), axis, start, stop, drop), tensor.dtype)


def page(tensor: Any, tiers: Tiers) -> Callable[[], Any]:
    if tensor is None or not (size := size_of(tensor)):
        return lambda: tensor
    device = tensor.backing_device
    on_device = tf.DeviceSpec.from_string(device).device_type != "CPU"
    if tiers.choose(size, on_device) == "host":
        copy = _to("CPU:0", tensor)
        # A copy stays attached to the handle that it was made from, so each fetch uses a new one.
        return lambda: _to(device, _to("CPU:0", copy))
    return _write(tensor, tiers, device if on_device else "")


def _write(tensor: Any, tiers: Tiers, device: str = "") -> InFile:
    array = PagedArray.copy_of(tiers, private.buffer_of(tensor))
    return InFile(array, tensor.dtype, size_of(tensor), device)


def _to(device: str, tensor: Any) -> Any:
    with private.eagerly(), tf.device(device):
        return tf.identity(tensor)
