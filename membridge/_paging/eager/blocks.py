"""Finding one large block in a device's cache, which paging has cut in pieces.

The usual victims lie scattered, so their room is of no use to a larger tensor. The allocator would
wait for the device, give its cache back to the driver, and often fail all the same. Instead, the
tensors that lie side by side in one of its segments leave.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from membridge._paging.eager.meter import RoomMeter
from membridge._paging.policy import budget, eviction
from membridge._paging.store import Entry

_MOST_LOOKS = 4

Segment = Sequence[tuple[int, int, bool]]
"""What an allocator took from the driver: each block's address, size, and whether it is free."""


class Blocks:
    def __init__(self, meter: RoomMeter, segments: Callable[[str], Sequence[Segment]]) -> None:
        self._meter, self._store, self._segments = meter, meter.store, segments
        self.requests = Counter[int]()
        """How often this step has asked for each large size."""

    def in_the_way(self, size: int, has_failed: bool) -> list[Entry]:
        """The entries that must leave so that `size` bytes are free in one piece."""
        meter, store, capacity = self._meter, self._store, self._meter.capacity()
        if not has_failed and not self._is_unusual(size, capacity):
            return []
        segments = self._segments(meter.pool)
        cached = sum(length for blocks in segments for _, length, is_free in blocks if is_free)
        uncached = (meter.free() or 0) - cached - budget.left_to_the_driver(capacity)
        if not has_failed and uncached >= size:
            return []
        idle = (x for x in list(store.entries.values()) if not (x.pins or x.is_fixed))
        movable = {x.address(): x for x in idle if x.resident and not x.is_arriving}

        def priced(address: int, length: int, is_free: bool) -> eviction.Block:
            if (entry := None if is_free else movable.get(address)) is None:
                return eviction.Block(address, length, 0 if is_free else math.inf)
            cost = eviction.cost_of_leaving(length, entry in store.leaving, entry.is_clean())
            return eviction.Block(address, length, cost)

        stretch = eviction.cheapest_stretch(([priced(*x) for x in each] for each in segments), size)
        return [movable[block.address] for block in stretch if block.cost]

    def _is_unusual(self, size: int, capacity: int) -> bool:
        """Listing the segments is slow, and a usual size finds the blocks of its like."""
        if size <= budget.large_block(capacity):
            return False
        self.requests[size] += 1
        victims_are_smaller = size > max(self._store.leaving.values(), default=size)
        needs_victims = self._meter.lack(size) > 0
        return self.requests[size] <= _MOST_LOOKS or (needs_victims and victims_are_smaller)
