"""A storage on the host. Its address never changes, so numpy's views and raw pointers stay good."""

import ctypes
import weakref
from collections.abc import Callable
from typing import Any

import torch

from membridge.backend import Mapping, TensorStore, Tiers
from membridge_torch.paging.entry import StorageEntry, exclusive
from membridge_torch.private import paging as private
from membridge_torch.private import pointers


def _no_mapping() -> None:
    return None


class HostEntry(StorageEntry):
    _mapping: Callable[[], Mapping | None] = staticmethod(_no_mapping)
    """The storage's pointer owns it, so it ends when torch frees or replaces that memory."""

    def __init__(self, store: TensorStore, storage: Any) -> None:
        super().__init__(store, storage)
        if pointers.is_from_the_allocator(storage):
            return
        # safetensors and `torch.load(mmap=True)` map a file. Other memory is somebody else's.
        if can_map() and not storage.is_shared() and self._take_over(storage, Mapping.of_a_file):
            self.set_resident(0)
        else:
            self.fix()

    @staticmethod
    def in_the_slower_tier(store: TensorStore, tiers: Tiers, size: int) -> Any:
        """A new storage, whose bytes are not set."""
        mapping = Mapping.new(tiers, size)
        storage = torch.UntypedStorage(1)
        entry = HostEntry(store, storage)
        pointers.swap_memory(storage, _owning(mapping, mapping.address, size))
        entry.size, entry._mapping, entry.has_copy = size, weakref.ref(mapping), True
        entry.set_resident(0)
        return storage

    def _take_over(self, storage: Any, make: Callable[..., Mapping | None]) -> Mapping | None:
        """Put a mapping between the storage and its allocator, which needs the pages restored."""
        address, keeper = storage.data_ptr(), list[Any]()
        if (mapping := make(address, self.size, keeper)) is not None:
            keeper.append(other := _owning(mapping, address, self.size))
            pointers.swap_memory(storage, other)
            self._mapping = weakref.ref(mapping)
        return mapping

    def _movable(self) -> Mapping | None:
        storage = self.storage()
        if not self.size or (self.holds and self.is_held()):
            return None
        if (mapping := self._mapping()) is not None:
            return mapping
        if can_map() and pointers.is_from_the_allocator(storage):
            return self._take_over(storage, Mapping) if Mapping.may_add(self.size) else None
        self.fix()
        return None

    @exclusive
    def evict(self, tiers: Tiers) -> bool:
        if (mapping := self._movable()) is None or not mapping.page_out(tiers):
            return False
        self.has_copy, self.is_untouched = True, False
        self.set_resident(0)
        return True

    def sweep(self) -> None:
        if (mapping := self._mapping()) is not None:
            mapping.drop()

    @exclusive
    def absent(self, used: int) -> int:
        self.storage()
        return min(used, self.size if self.is_untouched else self.size - self.resident)

    @exclusive
    def settle_in(self) -> None:
        mapping = self._mapping()
        if mapping and self.resident == self.size and not self.is_held():
            self.has_copy = not mapping.bring_back()

    @exclusive
    def fetch(self, used: int) -> None:
        self.is_untouched &= used < self.size
        self.set_resident(min(self.size, self.resident + used))
        self.is_ready &= not self.is_untouched

    @exclusive
    def prepare_for_writes(self, tiers: Tiers) -> None:
        if not self.is_ready and not self.is_fixed and (mapping := self._movable()) is not None:
            mapping.share(tiers)

    def discard(self) -> None:
        self.has_copy = self.is_untouched = False


def can_map() -> bool:
    return Mapping.is_available() and pointers.can_swap_memory()


def _owning(mapping: Mapping, address: int, size: int) -> Any:
    """A storage over this memory, which keeps the mapping alive."""
    memory: Any = ctypes.c_char.from_address(address)
    memory.mapping = mapping
    with private.unseen():
        storage = torch.frombuffer(memory, dtype=torch.uint8).untyped_storage()
    pointers.set_size(storage, size)
    return storage
