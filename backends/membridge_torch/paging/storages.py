"""Finding torch's storages, and putting each in the store of its pool."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from membridge.backend import EagerRunner, TensorStore, Tiers, eager_policy, live_instances
from membridge_torch import transfers
from membridge_torch.paging.device import DeviceEntry
from membridge_torch.paging.entry import ENTRIES, StorageEntry
from membridge_torch.paging.host import HostEntry, can_map
from membridge_torch.paging.tensors import pool_of
from membridge_torch.private import paging as private
from membridge_torch.private import pointers

_stores: dict[str, TensorStore] = {}


def store(pool: str) -> TensorStore:
    return _stores.get(pool) or _stores.setdefault(pool, TensorStore(pool))


def evictions() -> int:
    return sum(each.evictions for each in list(_stores.values()))


def restart_uses() -> None:
    for each in list(_stores.values()):
        each.uses.restart()


def is_known(tensor: Tensor) -> bool:
    return private.address(tensor) in ENTRIES


def entry_of(tensor: Tensor, may_be_a_small_view: bool = False) -> StorageEntry | None:
    """It is None for a tensor that is too small to be worth moving, or that has no storage."""
    try:
        if (entry := ENTRIES.get(private.address(tensor))) is not None:
            return entry
        if tensor.nbytes < eager_policy.LEAST_TENSOR and not may_be_a_small_view:
            return None
        storage = tensor.untyped_storage()
        if (home := _home(storage.device)) is None:
            return None
        if storage.nbytes() < eager_policy.LEAST_TENSOR or not storage.data_ptr():
            return None
    except (RuntimeError, TypeError):  # It is sparse, or a wrapper of other tensors.
        return None
    with EagerRunner.lock:  # Another thread's search may have found it meanwhile.
        return ENTRIES.get(private.address_of(storage)) or home(storage)


@functools.cache
def _home(device: torch.device) -> Callable[[Any], StorageEntry] | None:
    """What makes the entry for a storage of this device."""
    kind = HostEntry if device.type == "cpu" else DeviceEntry
    return None if device.type == "meta" else functools.partial(kind, store(pool_of(device)))


def search() -> bool:
    """Look through all of Python's objects. Were there any storages that the stores lacked?"""
    known = len(ENTRIES)
    with private.unseen(), private.no_torch_function():
        for each in live_instances(Tensor):
            if private.holds_its_data(type(each)):
                entry_of(each, may_be_a_small_view=True)
                with contextlib.suppress(RuntimeError):  # An old torch leaves empty shells behind.
                    if each.is_leaf and (gradient := each.grad) is not None:
                        entry_of(gradient)
    return len(ENTRIES) > known


def has_slower_tier(device: torch.device) -> bool:
    """Can a tensor of this device stay valid outside its memory?"""
    if device.type == "cpu":
        return can_map()
    return transfers.has_link(device) and pointers.can_swap_memory()


def in_the_slower_tier(tiers: Tiers, device: torch.device, size: int) -> Any:
    """A new storage, whose bytes are not set."""
    with EagerRunner.lock:
        if device.type == "cpu":
            return HostEntry.in_the_slower_tier(store("host"), tiers, size)
        return DeviceEntry.in_the_slower_tier(store(pool_of(device)), device, size)
