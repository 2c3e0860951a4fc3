"""torch's private API for a device's memory. tests/torch/test_private.py fails when it moves."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import torch

from membridge.backend import Handler, Patch, find_private, run_alone, step_that_returns
from membridge_torch.private import pointers
from membridge_torch.private.paging import unseen

_C: Any = torch._C
current_stream: Callable[[int], torch.Stream] = _C._accelerator_getStream


def borrowed(address: int, size: int, device: torch.device) -> Any:
    """A storage on `device` over memory that somebody else must keep alive."""
    storage = _C._construct_storage_from_data_pointer(address, device, size)
    pointers.words(storage)[pointers.CONTEXT] = address  # Only such a pointer can be watched.
    return storage


def address(storage: Any) -> int:
    """As `data_ptr`, which would count as a write."""
    return int(pointers.words(storage)[pointers.DATA])


def _copy_on_write(storage: Any) -> None:
    with unseen():
        torch._lazy_clone(torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage))


@functools.cache
def _watchers_deleter() -> int | None:
    """None if this torch cannot watch a storage."""
    needed = hasattr(torch, "_lazy_clone") and hasattr(_C, "_construct_storage_from_data_pointer")
    if not (needed and pointers.can_swap_memory()):
        return None
    sample = torch.UntypedStorage(8, device="cpu")
    before = (words := pointers.words(sample))[pointers.POINTER]
    _copy_on_write(sample)
    deleter: int = words[pointers.DELETER]
    sample.data_ptr()
    return deleter if deleter not in before and words[pointers.POINTER] == before else None


def is_available() -> bool:
    return _watchers_deleter() is not None


class WriteWatch:
    """Tells whether anybody has asked for a storage's address in order to write there.

    The storage becomes copy-on-write with no other owner. The first such request makes it plain
    again, with no copy, whether it comes from an operator, an extension or another thread. Only
    CUDA's `foreach` and fused kernels write without asking.
    """

    def __init__(self, storage: Any) -> None:
        self._words = pointers.words(storage)
        self._plain = self._words[pointers.POINTER]
        _copy_on_write(storage)

    @staticmethod
    def is_possible(storage: Any) -> bool:
        """It is not for memory that is shared with another process or with a lazy clone."""
        words = pointers.words(storage)
        return bool(words[pointers.DATA] == words[pointers.CONTEXT] != 0)

    def is_unwritten(self) -> bool:
        return bool(self._words[pointers.DELETER] == _watchers_deleter())

    def end(self, storage: Any) -> None:
        if self.is_unwritten():
            storage.data_ptr()

    def swap_if_unwritten(self, storage: Any, other: Any) -> bool:
        """Exchange the two storages' memory, at a moment when no other thread is in a kernel."""
        ours, theirs, fields = self._words, pointers.words(other), pointers.POINTER
        deleter = functools.partial(operator.getitem, ours, pointers.DELETER)
        return run_alone(
            [
                step_that_returns(_watchers_deleter(), deleter),
                step_that_returns(self._plain[0], _C.StorageBase.data_ptr, storage),
                step_that_returns(None, operator.setitem, ours, fields, theirs[fields]),
                step_that_returns(None, operator.setitem, theirs, fields, self._plain),
            ]
        )


def empty_host_cache() -> None:
    """Unpin what torch's host allocator has cached. Older versions have no public call."""
    public = getattr(torch.accelerator, "empty_host_cache", None)
    (public or getattr(_C, "_host_emptyCache", int))()


def patch_optimizer_groups(handler: Handler) -> list[Patch]:
    """`handler(original, lists, with_indices)` gives the groups that a `foreach` step runs on."""
    module, name = find_private("torch.optim.optimizer"), "_group_tensors_by_device_and_dtype"
    return [Patch(module, name, handler, every_thread=True)] if hasattr(module, name) else []
