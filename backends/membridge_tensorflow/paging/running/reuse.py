"""Letting a program's segments use again the host memory that earlier ones have freed.

Under a limit each tensor gets a new mapping, and touching its pages takes longer than most kernels
do. Freed blocks that stay in the heap are used again for nothing, but they are resident. So they
are given back whenever the work in hand might not fit beside them.
"""

import contextlib
import threading
from collections.abc import Iterator

from membridge.backend import PagingContext, release_caches, reusing_scratch, room_under_ulimit
from membridge.backend import compiled_policy as policy


def _room(context: PagingContext) -> int:
    return policy.usable("host", context.free("host") or 0)


class _Heap:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._context: PagingContext | None = None
        self._promised = 0

    @contextlib.contextmanager
    def reused(self, context: PagingContext, budget: int) -> Iterator[None]:
        """All that is allocated in this block must be announced with `taking`."""
        # `ulimit` counts address space, which the holes in a heap keep.
        if self._context is not None or room_under_ulimit() is not None:
            yield
            return
        self._context = context
        try:
            with reusing_scratch(budget, ()):
                yield
        finally:
            self._context = None

    @contextlib.contextmanager
    def taking(self, size: int) -> Iterator[None]:
        """For a segment, or for a fetch, which the copier's thread may run at the same time."""
        with self._lock:
            self._promised += size
        try:
            if (context := self._context) and _room(context) < self._promised:
                release_caches()
                context.free("host")  # A reading brings the limit's cap up to date.
            yield
        finally:
            with self._lock:
                self._promised -= size


heap = _Heap()
