"""A tensor as a layout over the bytes of a storage."""

import ctypes
import functools
from typing import Any

import torch
from torch import Tensor

from membridge_torch.private import paging as private

Layout = tuple[Any, Any, Any, Any]
"""A tensor's type, and its offset, shape and strides in its storage."""

_PLAIN = (Tensor, torch.nn.Parameter)


def is_dense(tensor: Tensor) -> bool:
    """Are its values all in its storage's bytes, so that its layout is enough to remake it?"""
    return (
        type(tensor) in _PLAIN
        and tensor.layout is torch.strided
        and private.has_storage(tensor)
        and not (tensor.is_meta or tensor.is_quantized or tensor.is_nested)
        and not (tensor.is_conj() or tensor.is_neg())
        and not (tensor.numel() and not tensor.untyped_storage().nbytes())
    )


def layout_of(tensor: Tensor) -> Layout:
    return tensor.dtype, tensor.storage_offset(), tensor.shape, tensor.stride()


def view(storage: Any, layout: Layout) -> Tensor:
    return torch.empty(0, dtype=layout[0], device=storage.device).set_(storage, *layout[1:])


def bytes_of(storage: Any) -> Tensor:
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def memory_of(flat: Tensor) -> memoryview:
    """The bytes of a tensor on the host. `numpy()` would forbid resizing its storage, for good."""
    address = flat.untyped_storage().data_ptr() + int(flat.storage_offset())
    memory: Any = (ctypes.c_char * len(flat)).from_address(address)
    memory.owner = flat
    return memoryview(memory).cast("B")


def span(tensor: Tensor) -> int:
    """The bytes from its first element to its last."""
    if tensor.is_contiguous():
        return tensor.nbytes
    steps = zip(tensor.shape, tensor.stride(), strict=True)
    return (1 + sum([(length - 1) * stride for length, stride in steps])) * tensor.element_size()


def outermost_first(tensor: Tensor) -> list[int]:
    """Its axes in the order in which they lie in memory."""
    return sorted(range(tensor.dim()), key=lambda at: (-tensor.stride()[at], -tensor.shape[at]))


def dense_strides(shape: Any, order: list[int]) -> list[int]:
    strides, step = [0] * len(shape), 1
    for axis in reversed(order):
        strides[axis], step = step, step * max(1, shape[axis])
    return strides


def pool_of(device: torch.device) -> str:
    if device.index is None and device.type not in ("cpu", "meta"):
        index = getattr(torch.get_device_module(device), "current_device", int)()
        return f"{device.type}:{index}"
    return _named_pool(device)


@functools.cache
def _named_pool(device: torch.device) -> str:
    return "host" if device.type == "cpu" else str(device)
