"""Queueing a device's copies ahead of the need, so that both directions run beside the kernels.

- A tensor that had to leave after the same use in the last step is copied out at once.
- So is a window of bytes of those that will leave next. Evicting them then only frees their memory.
- The same window of the tensors that are needed next is fetched, and others leave for its sake.
- A backward pass frees more than it takes, so there fetching goes as far ahead as there is room.
"""

import bisect
import contextlib
from collections import deque
from collections.abc import Callable

from membridge._io.pagefile import SpillError
from membridge._io.tiers import Tiers
from membridge._memory import is_oom
from membridge._paging.eager.meter import RoomMeter
from membridge._paging.policy import budget
from membridge._paging.policy.eviction import is_time_to_fetch
from membridge._paging.store import Entry


class Overlap:
    """For one pool. `evict(size, needed_after)` frees bytes that are not needed sooner."""

    def __init__(self, meter: RoomMeter, tiers: Tiers, evict: Callable[[int, int], int]) -> None:
        self._meter, self._store, self._tiers, self._evict = meter, meter.store, tiers, evict
        self._arriving: deque[Entry] = deque()

    def look_ahead(self, size: int, unforeseen: Entry | None, in_backward: bool) -> None:
        """Before an operator that takes `size`, and had to wait for an `unforeseen` operand."""
        meter, capacity = self._meter, self._meter.capacity()
        window = budget.copy_window(capacity)
        with contextlib.suppress(SpillError):  # It is raised again when the room is needed.
            self._copy_early()
            self._fetch_ahead(size, window, unforeseen, in_backward)
            self._copy_ahead(size + window)
        meter.slack = min(meter.slack, budget.large_block(capacity))

    def _copy_early(self) -> None:
        """A copy alone makes no victim, or a tensor that has left once would always leave."""
        store = self._store
        while store.likely_to_leave:
            entry, used_at = store.likely_to_leave.popleft()
            is_idle = entry.used_at == used_at and entry.resident and not entry.pins
            if is_idle and entry.start_evicting(self._tiers) and entry.is_free_to_drop():
                store.will_leave(entry)

    def _fetch_ahead(
        self, size: int, window: int, unforeseen: Entry | None, in_backward: bool
    ) -> None:
        meter, store = self._meter, self._store
        self._arriving = deque(x for x in self._arriving if x.is_arriving and not x.is_fixed)
        coming = sum(x.size for x in self._arriving if x.due >= store.uses.now)
        # Where a forward pass streams its weights, copies out hide behind the fetches. To keep
        # only activations would then just leave the allocator with blocks of the wrong sizes.
        store.prefers_clean = in_backward or not coming
        if unforeseen is not None and coming < window // 2:
            self._expect_neighbours(unforeseen, window - coming)
        while (entry := store.wanted()) is not None:
            if coming < window and is_time_to_fetch(entry.left_at, entry.due, store.uses.now):
                if lack := meter.lack(size + entry.size):
                    meter.next_size = entry.size
                    self._evict(lack, store.distance(entry))
            elif not in_backward or meter.lack(size + entry.size + min(coming, window)):
                break
            if meter.lack(size + entry.size) or entry.pins or not _has_started(entry):
                break
            self._arriving.append(entry)
            coming += entry.size
            meter.slack = min(meter.slack, 0)

    def _expect_neighbours(self, entry: Entry, size: int) -> None:
        """In a first step, tensors that were last used together are taken to be so again."""
        store = self._store
        away = [x for x in list(store.entries.values()) if not x.resident and x.due <= x.used_at]
        away.sort(key=lambda x: (x.used_at, x.number))
        at = bisect.bisect(away, (entry.used_at, entry.number), key=lambda x: (x.used_at, x.number))
        before, after = deque(reversed(away[:at])), deque(away[at:])
        while size > 0 and (sides := [side for side in (before, after) if side]):
            nearest = min(sides, key=lambda side: abs(side[0].used_at - entry.used_at)).popleft()
            store.expect(nearest, store.uses.now + 1 + abs(nearest.used_at - entry.used_at))
            size -= nearest.size

    def _copy_ahead(self, size: int) -> None:
        store = self._store
        lack = self._meter.lack(size) - sum(store.leaving.values())
        for entry in store.victims() if lack > 0 else ():
            if entry.start_evicting(self._tiers):
                store.will_leave(entry)
                if (lack := lack - entry.size) <= 0:
                    break


def _has_started(entry: Entry) -> bool:
    try:
        return entry.start_fetching()
    except Exception as error:
        if is_oom(error):  # The cache is in pieces, and the fetch can wait until it is needed.
            return False
        raise
