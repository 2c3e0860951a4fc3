"""A torch storage in the tensor store."""

import weakref
from collections.abc import Callable
from typing import Any

from membridge.backend import Entry, TensorStore, Tiers
from membridge_torch.private import paging as private

ENTRIES: dict[int, "StorageEntry"] = {}
"""Those of all pools, by `private.address`."""


class StorageEntry(Entry):
    is_ready = True
    """An operator can use it with nothing to fetch or to announce."""
    is_untouched = False
    """It came from `empty`, so the host gives it pages only when it is first written."""
    is_frozen = False
    """It is a weight that takes no gradient."""
    was_made_away = False
    """It is a result that began in the slower tier, and has not been counted as moved yet."""
    module = ""
    """For an activation, the class of the module that made it."""
    epoch = -1
    """For an operator's result, the `graphs.epoch` in which it was made."""
    transfers: tuple[Callable[[], bool], ...] = ()
    """Collectives that use its memory on threads of their own. Each tells whether it has ended."""

    def __init__(self, store: TensorStore, storage: Any, resident: bool = True) -> None:
        Entry.__init__(self, store, key := private.address_of(storage), storage.nbytes())
        self._storage = weakref.ref(storage, self._forget)
        ENTRIES[key] = self
        store.add(self, self.size * resident)
        self.is_ready = self.resident > 0

    def _forget(self, _: object, entries: Any = ENTRIES) -> None:
        entries.pop(self.key, None)
        self.store.remove(self)
        self.discard()

    def reference(self) -> Any:
        return private.revived(self._storage)

    def storage(self) -> Any:
        """None once it has been freed. Its owner may have resized it since the last look."""
        storage = self.reference()
        if storage is not None and storage.nbytes() != self.size:
            self.size = storage.nbytes()
            self.discard()
            self.set_resident(self.size)
        return storage

    def set_resident(self, size: int) -> None:
        self.store.set_resident(self, size)
        self.is_ready = self.is_fixed or 0 < size == self.size

    def fix(self) -> None:
        self.store.fix(self)
        self.is_ready = True

    def is_in_a_collective(self) -> bool:
        self.transfers = tuple(has_ended for has_ended in self.transfers if not has_ended())
        return bool(self.transfers)

    def absent(self, used: int) -> int:
        """The bytes that the pool must give before an operator uses a stretch of this length."""
        raise NotImplementedError

    def fetch(self, used: int) -> None:
        """There is room for `absent(used)`."""
        raise NotImplementedError

    def prepare_for_writes(self, tiers: Tiers) -> None:
        """It is about to be written where it lies."""

    def discard(self) -> None:
        """Its bytes are gone or lie elsewhere, so whatever the slower tier has of them is void."""
