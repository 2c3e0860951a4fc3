"""The tensor store: which tensors a pool holds, which wait in the slower tier, and which go next.

A store outlives calls and serves all threads. It holds no tensor alive. A backend gives it an
`Entry` for each tensor's memory, and the entry does the moving.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence

from membridge._io.tiers import Tiers
from membridge._own_work import stores
from membridge._paging.policy.eviction import NextUses, distance, is_better_to_drop

_numbers = itertools.count()
_MOST_LIKELY = 1000
_Queue = list[tuple[int, int]]
"""A heap of times, each with an entry's number. An item whose time is out of date is skipped."""


class Entry:
    """The memory of one tensor and its views."""

    resident = 0
    """Its bytes in the pool. Only the store changes this."""
    away = 0
    """Its other bytes."""
    pins = 0
    """The running operators that use it. It does not leave while there are any."""
    is_weight = is_activation = False
    is_fixed = False
    """It must stay where it is, since somebody keeps its address."""
    is_arriving = False
    """Its fetch has been queued ahead of the need."""
    has_copy = False
    """The slower tier has space for it already."""
    due = used_at = left_at = 0
    is_spent = False
    """It is expected to be freed when it is due, with no further use."""
    use: int | None = None

    def __init__(self, store: "TensorStore", key: Hashable, size: int) -> None:
        self.store, self.key, self.size, self.number = store, key, size, next(_numbers)

    def evict(self, tiers: Tiers) -> bool:
        """Move it to the slower tier, where it stays valid. False if it cannot move now."""
        raise NotImplementedError

    def start_evicting(self, tiers: Tiers) -> bool:
        """Queue the copy that `evict` needs, if that can run beside the computation."""
        return False

    def start_fetching(self) -> bool:
        """Take its memory in the pool, and queue the copy that fills it."""
        return False

    def is_clean(self) -> bool:
        """Can it leave a device with no copy, or with one that serves all later steps?"""
        return False

    def is_free_to_drop(self) -> bool:
        """Would leaving take no copy in either direction?"""
        return self.is_spent and self.is_clean()

    def address(self) -> int | None:
        """Where its memory on a device begins."""
        return None

    def settle_in(self) -> None:
        """The shortage is over. If it is in the pool, it gives up its space in the slower tier."""

    def sweep(self) -> None:
        """Give back what can go at any moment, even under a running kernel."""


class TensorStore:
    """The tensors of one pool, such as "host" or "cuda:0"."""

    membridge_holds = ()

    def __init__(self, pool: str) -> None:
        self.pool, self.uses = pool, NextUses()
        self.entries: dict[Hashable, Entry] = {}
        self.resident = 0
        """The bytes in the pool that could leave it."""
        self.away = 0
        """The bytes that would be in the pool too if there were room."""
        self.evictions = 0
        """Next uses are learnt only from the first eviction on, which most jobs never reach."""
        self.prefers_clean = True
        """Clean entries may leave out of turn."""
        self.leaving: dict[Entry, int] = {}
        """The size of each victim that was chosen ahead, in the order of their copies."""
        self.likely_to_leave: deque[tuple[Entry, int]] = deque(maxlen=_MOST_LIKELY)
        """Entries that will probably leave before their next use, with the time of their last."""
        self._numbered: dict[int, Entry] = {}
        self._changed: set[int] = set()
        """The entries that the queues do not yet show as they are."""
        self._latest: _Queue = []
        self._latest_clean: _Queue = []
        self._earliest: _Queue = []
        self._away: _Queue = []
        stores.add(self)

    def add(self, entry: Entry, resident: int) -> None:
        self.entries[entry.key] = self._numbered[entry.number] = entry
        entry.due, entry.resident, entry.away = self.uses.now, resident, entry.size - resident
        self.resident += resident
        self.away += entry.away
        self._changed.add(entry.number)

    def remove(self, entry: Entry) -> None:
        """Its tensor was freed. Any thread may call this, from a collection too."""
        if self._numbered.pop(entry.number, None) is not None:
            del self.entries[entry.key]
            self.resident -= 0 if entry.is_fixed else entry.resident
            self.away -= entry.away
            entry.is_fixed = True
            self.leaving.pop(entry, None)
            self._changed.discard(entry.number)
            if self.evictions and entry.use is not None:
                self.uses.learn(entry.use, entry.used_at, entry.left_at, is_freed=True)

    def will_leave(self, entry: Entry) -> None:
        if not entry.is_fixed:  # Another thread may have freed its tensor since it was chosen.
            self.leaving[entry] = entry.size

    def stays(self, entry: Entry) -> None:
        """It is no longer on its way out."""
        if self.leaving.pop(entry, None) is not None:
            self._changed.add(entry.number)

    def set_resident(self, entry: Entry, size: int) -> None:
        if not entry.is_fixed:
            self.resident += size - entry.resident
            self.away += entry.size - size - entry.away
            entry.away = entry.size - size
            self._changed.add(entry.number)
        entry.resident = size

    def fix(self, entry: Entry) -> None:
        """From now on the entry stays in the tier that it is in."""
        if not entry.is_fixed:
            entry.is_fixed = True
            self.resident -= entry.resident
            self.stays(entry)

    def used(self, operator: int, entries: Sequence[Entry]) -> None:
        """An operator has run, and these are its operands and then its results."""
        uses, weight = self.uses, None
        for entry in entries:
            if entry.is_weight:
                weight = entry.number
        uses.advance(operator, weight, len(self.entries))
        now = uses.now
        for use, entry in enumerate(entries, uses.place):
            if self.evictions:
                if entry.use is not None and entry.used_at < now:
                    uses.learn(entry.use, entry.used_at, entry.left_at)
                entry.due, entry.is_spent, will_leave = uses.predict(use)
                if will_leave or (self.away and entry.is_free_to_drop()):
                    self.likely_to_leave.append((entry, now))
            else:
                entry.due = now
            entry.use, entry.used_at = use, now
            if self.leaving:
                self.leaving.pop(entry, None)
            if not entry.is_fixed:
                self._changed.add(entry.number)

    def expect(self, entry: Entry, due: int) -> None:
        entry.due = due
        self._changed.add(entry.number)

    def distance(self, entry: Entry) -> int:
        return distance(entry.due, self.uses.now)

    def victims(self) -> Iterator[Entry]:
        """The entries that could leave and are not on their way, the best to lose first."""
        self._update_queues()
        offered: set[int] = set()

        def is_candidate(entry: Entry) -> bool:
            return entry.resident > 0 and entry.number not in offered and entry not in self.leaving

        while True:
            latest = self._top(self._latest, -1, is_candidate)
            earliest = self._top(self._earliest, 1, is_candidate)
            if latest is None or earliest is None:
                return
            entry = max(earliest, latest, key=self.distance)
            clean = self._top(self._latest_clean, -1, lambda x: x.is_clean() and is_candidate(x))
            if clean is not None and self.prefers_clean:
                is_better = is_better_to_drop(clean.due - self.uses.now, self.distance(entry))
                entry = clean if is_better else entry
            offered.add(entry.number)
            self._changed.add(entry.number)  # It is queued again if it turns out to stay.
            if not entry.pins:
                yield entry

    def wanted(self) -> Entry | None:
        """The entry in the slower tier that is expected to be used first."""
        self._update_queues()
        return self._top(
            self._away, 1, lambda e: not (e.resident or e.is_spent) and e.due > self.uses.now
        )

    def sweep(self) -> None:
        for entry in list(self._numbered.values()):
            entry.sweep()

    def _top(self, queue: _Queue, sign: int, accepts: Callable[[Entry], bool]) -> Entry | None:
        while queue:
            time, number = queue[0]
            entry = self._numbered.get(number)
            if entry and entry.due == sign * time and not entry.is_fixed and accepts(entry):
                return entry
            heapq.heappop(queue)
        return None

    def _update_queues(self) -> None:
        changed, self._changed = self._changed, set()
        queues = self._latest, self._latest_clean, self._earliest, self._away
        if sum(map(len, queues)) > 8 * len(self._numbered) + 1000:
            changed = set(self._numbered)
            for queue in queues:
                queue.clear()
        for number in list(changed):
            if (entry := self._numbered.get(number)) is None:
                continue
            if entry.resident:
                heapq.heappush(self._latest, (-entry.due, number))
                heapq.heappush(self._earliest, (entry.due, number))
                if entry.is_clean():
                    heapq.heappush(self._latest_clean, (-entry.due, number))
            else:
                heapq.heappush(self._away, (entry.due, number))


def sweep_all() -> None:
    """For code that reads tensors where they lie, whichever framework they belong to."""
    for store in list(stores):
        store.sweep()
