"""A torch storage in the tensor store."""

import functools
import weakref
from collections.abc import Callable
from typing import Any, TypeVar, cast

from membridge.backend import EagerRunner, Entry, TensorStore, Tiers
from membridge_torch.private import paging as private

ENTRIES: dict[int, "StorageEntry"] = {}
"""Those of all pools, by `private.address`."""

_Method = TypeVar("_Method", bound=Callable[..., Any])


def exclusive(method: _Method) -> _Method:
    """While this method of an entry runs, no other thread moves its storage or frees it.

    If the storage is gone, the result is False. The thread that freed it does the cleaning up, and
    takes no lock, since a collection can free a storage while its thread holds any other lock.
    """

    @functools.wraps(method)
    def run(entry: "StorageEntry", *args: Any) -> Any:
        with EagerRunner.lock:
            storage = entry.reference()
            return storage is not None and method(entry, *args)

    return cast(_Method, run)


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
    holds: tuple[Callable[[], bool], ...] = ()
    """Work that uses its memory unseen, such as a collective. Each tells whether it has ended."""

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
        """For an `exclusive` method. Its owner may have resized it since the last look."""
        if (storage := self.reference()).nbytes() != self.size:
            self.size = storage.nbytes()
            self.discard()
            self.set_resident(self.size)
        return storage

    def set_resident(self, size: int) -> None:
        self.store.set_resident(self, size)
        self.is_ready = self.is_fixed or 0 < size == self.size

    @exclusive
    def fix(self) -> None:
        self.store.fix(self)
        self.is_ready = True

    @exclusive
    def hold(self, *has_ended: Callable[[], bool]) -> None:
        """It stays where it is until all of these say so."""
        self.is_held()  # This forgets the holds that have ended.
        self.holds += has_ended

    def is_held(self) -> bool:
        self.holds = tuple(has_ended for has_ended in self.holds if not has_ended())
        return bool(self.holds)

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
