"""Looking at a part of a file where it lies in the page cache, which saves a copy."""

import mmap
import os
import sys
import threading

import numpy as np

from membridge._io.pagefile import HUGE_PAGE
from membridge._io.system import POPULATE_READ, libc

# Whole huge pages are mapped at almost no cost, if the file was written in them.
_LEAST_WINDOW = 4 * HUGE_PAGE


class Windows:
    """One mapped part of a file for each thread, since mapped pages count as memory in use."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._size = descriptor, os.fstat(descriptor).st_size
        self._open: dict[int, tuple[int, np.ndarray]] = {}
        self._can_map = sys.platform == "linux" and self._size >= HUGE_PAGE

    def view(self, start: int, size: int) -> np.ndarray | None:
        """None if these bytes must be read instead."""
        if not self._can_map or start + size > self._size:
            return None
        offset, data = self._open.pop(thread := threading.get_ident(), (0, np.empty(0, np.uint8)))
        if not offset <= start <= start + size <= offset + len(data):
            del data
            offset = start - start % HUGE_PAGE
            length = max(start + size - offset, _LEAST_WINDOW)
            try:
                data = self._map(offset, min(length + -length % HUGE_PAGE, self._size - offset))
            except (OSError, ValueError):
                self._can_map = False
                return None
        self._open[thread] = offset, data
        return data[start - offset : start - offset + size]

    def _map(self, offset: int, length: int) -> np.ndarray:
        mapped = mmap.mmap(self._descriptor, length, access=mmap.ACCESS_READ, offset=offset)
        data = np.frombuffer(mapped, np.uint8)
        # `mmap.madvise` would hold the GIL while it waits for the disk.
        if libc().madvise(data.ctypes.data, length, POPULATE_READ):
            raise OSError
        return data

    def close(self) -> None:
        """From now on every part must be read."""
        self._can_map = False
        self._open.clear()
