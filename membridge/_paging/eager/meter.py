"""The room in one pool, kept up to date with as few readings as possible."""

import sys

from membridge._paging.context import PagingContext
from membridge._paging.policy import budget
from membridge._paging.store import TensorStore

_LEAST_STRIDE = 8_000_000
_OPERATORS_FOR_A_READING = 2000


class RoomMeter:
    """The host is read again whenever much may have been allocated.

    A device is slow to read, so between readings its room follows from the store's own account.
    """

    def __init__(self, context: PagingContext, store: TensorStore) -> None:
        self._context, self.store, self.pool = context, store, store.pool
        self.is_short = False
        """Tensors have had to leave, so a reserve is kept from now on."""
        self.margin = 0
        """What failures have shown to be free only in name, as in a fragmented cache."""
        self.next_size = 0
        """That of the allocation which room is being made for."""
        self.slack = 0
        """The bytes that may still be allocated without a look at the pool."""
        self.peak = 0
        """The most that was taken since `restart`, or was about to be."""
        self._read()
        self._start = self._free

    def restart(self) -> None:
        self._read()
        self._start, self.peak, self.slack = self._free, 0, 0

    def free(self, fresh: bool = False) -> int | None:
        is_old = self.store.uses.now - self._read_at > _OPERATORS_FOR_A_READING
        if fresh or is_old or self.pool == "host":
            self._read()
        return None if self._free is None else self._free + self._resident - self.store.resident

    def _read(self) -> None:
        self._free = self._context.free(self.pool)
        self._resident, self._read_at = self.store.resident, self.store.uses.now

    def spare(self, fresh: bool = False) -> int | None:
        """What can be had without touching the reserve, which may be negative."""
        if (free := self.free(fresh)) is None:
            return None
        if not self.is_short:
            return free - budget.first_reserve(self.pool, free + self.store.resident)
        return free - budget.reserve(self.pool, free + self.store.resident) - self.margin

    def claim(self, size: int) -> int:
        """`size` bytes are about to be allocated. How many must be freed first?"""
        self.next_size = size
        if (spare := self.spare()) is None or self._free is None or self._start is None:
            self.slack = sys.maxsize
            return 0
        taken = self._start - self._free + self.store.resident - self._resident
        self.peak = max(self.peak, taken + size)
        self.slack = min(spare - size, max(_LEAST_STRIDE, self.peak // 8))
        return max(0, size - spare)

    def lack(self, size: int, fresh: bool = False) -> int:
        spare = self.spare(fresh)
        return 0 if spare is None else max(0, size - spare)

    def capacity(self) -> int:
        """What tensors could have if every one that can leave did."""
        return max(0, (self.spare() or 0) + self.store.resident)
