"""Queueing a device's copies ahead of the need, so that both directions run beside the kernels.

The tensors that are needed next are fetched, up to a window of bytes. The same window of those
that will leave next is copied out, so that evicting them later only frees their memory.
"""

import bisect
import contextlib
from collections import deque
from collections.abc import Callable, Iterator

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
        self._leaving: dict[Entry, int] = {}
        """The time of each one's last use when its copy was queued."""
        self._arriving: deque[Entry] = deque()

    def copied_ahead(self) -> Iterator[Entry]:
        """The entries that can leave soonest, since their copies were queued first."""
        for entry, used_at in list(self._leaving.items()):
            entry.is_leaving &= entry.used_at == used_at
            if not entry.is_leaving or entry.is_fixed:
                del self._leaving[entry]
            elif not entry.pins:
                yield entry

    def look_ahead(self, size: int, unforeseen: Entry | None) -> None:
        """Before an operator that takes `size`, and had to wait for an `unforeseen` operand."""
        meter = self._meter
        window = budget.copy_window(meter.capacity())
        with contextlib.suppress(SpillError):  # It is raised again when the room is needed.
            self._fetch_ahead(size, window, unforeseen)
            self._copy_ahead(size + window)
        meter.slack = min(meter.slack, window // 4)

    def _fetch_ahead(self, size: int, window: int, unforeseen: Entry | None) -> None:
        meter, store = self._meter, self._store
        self._arriving = deque(x for x in self._arriving if x.is_arriving and not x.is_fixed)
        coming = sum(x.size for x in self._arriving if x.due >= store.uses.now)
        if unforeseen is not None and coming < window // 2:
            self._expect_neighbours(unforeseen, window - coming)
        while coming < window and (entry := store.wanted()) is not None:
            if not is_time_to_fetch(entry.left_at, entry.due, store.uses.now):
                break
            if lack := meter.lack(size + entry.size):
                self._evict(lack, store.distance(entry))
            if meter.lack(size + entry.size) or entry.pins or not _has_started(entry):
                break
            self._arriving.append(entry)
            coming += entry.size
            meter.slack = min(meter.slack, 0)

    def _expect_neighbours(self, entry: Entry, size: int) -> None:
        """In a first step, tensors that were last used together are taken to be so again."""
        store = self._store
        away = [x for x in store.entries.values() if not x.resident and x.due <= x.used_at]
        away.sort(key=lambda x: (x.used_at, x.number))
        at = bisect.bisect(away, (entry.used_at, entry.number), key=lambda x: (x.used_at, x.number))
        before, after = deque(reversed(away[:at])), deque(away[at:])
        while size > 0 and (sides := [side for side in (before, after) if side]):
            nearest = min(sides, key=lambda side: abs(side[0].used_at - entry.used_at)).popleft()
            store.expect(nearest, store.uses.now + 1 + abs(nearest.used_at - entry.used_at))
            size -= nearest.size

    def _copy_ahead(self, size: int) -> None:
        lack = self._meter.lack(size) - sum(x.size for x in self.copied_ahead())
        for entry in self._store.victims() if lack > 0 else ():
            if not entry.is_leaving and entry.start_evicting(self._tiers):
                self._leaving[entry] = entry.used_at
                if (lack := lack - entry.size) <= 0:
                    break


def _has_started(entry: Entry) -> bool:
    try:
        return entry.start_fetching()
    except Exception as error:
        if is_oom(error):  # The cache is in pieces, and the fetch can wait until it is needed.
            return False
        raise
