"""Arrays and variables that outlive compiled calls, and may wait in the slower tier meanwhile."""

import threading
from collections.abc import Callable, Collection, Hashable, Iterable

from membridge._paging.context import PagingContext
from membridge._paging.store import Entry, TensorStore
from membridge._progress import working


class State:
    """One framework's, in all threads. A backend adds an `Entry` for each array that can move."""

    membridge_holds = ()

    def __init__(self) -> None:
        self._stores: dict[str, TensorStore] = {}
        self.lock = threading.RLock()
        """Hold it to change a store. Never wait for the copier thread under it."""

    @property
    def is_used(self) -> bool:
        return any(store.entries for store in list(self._stores.values()))

    def store(self, pool: str) -> TensorStore:
        return self._stores.get(pool) or self._stores.setdefault(pool, TensorStore(pool))

    def find(self, key: Hashable) -> Entry | None:
        for store in list(self._stores.values()):
            if (entry := store.entries.get(key)) is not None:
                return entry
        return None

    def entries(self) -> list[Entry]:
        stores = list(self._stores.values())
        return [entry for store in stores for entry in list(store.entries.values())]

    def used(self, entries: Collection[Entry]) -> None:
        """A call reads these, so others should leave first."""
        with self.lock:
            for store in {entry.store for entry in entries}:
                store.used(0, [entry for entry in entries if entry.store is store])

    def idle(self, pools: Iterable[str], in_use: Collection[Entry]) -> int:
        """The bytes that `make_room` could free."""
        stores = list(map(self.store, pools))
        used = sum(entry.resident for entry in in_use if entry.store in stores)
        return (sum(store.resident for store in stores) - used) // len(stores)

    def make_room(
        self,
        context: PagingContext,
        pools: Iterable[str],
        has_room: Callable[[], bool],
        in_use: Collection[Entry] = (),
    ) -> bool:
        """Offload entries until `has_room`, which reads the memory. Returns whether any left.

        An entry that leaves may free nothing, if something else shares its memory.
        """
        before = context.tally.offloaded
        with self.lock, working("moving tensors"):
            for store in map(self.store, pools):
                for entry in store.victims():
                    if has_room():
                        break
                    if entry not in in_use and entry.evict(context.tiers):
                        store.set_resident(entry, 0)
                        store.evictions += 1
                        context.count(offloaded=entry.size)
        return context.tally.offloaded > before

    def sweep(self) -> None:
        """Free the pages that were read of the entries in the slower tier."""
        for store in list(self._stores.values()):
            store.sweep()
