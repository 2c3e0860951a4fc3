"""Keeping the unwritten pages of our files from getting a container killed.

A container is charged for the cache of the files that it writes. Linux can drop a clean page of
that cache at once, but a dirty one only after writing it, and it may kill the process first. So a
writer waits for the disk whenever its dirty pages could stand in the way of an allocation.
"""

import functools
import io
import os
import time
from typing import Any

from membridge._memory import host, process

BATCH = 8 << 20  # The most that is written between two looks at the room.
_FRESH_SECONDS = 0.1


@functools.lru_cache(maxsize=1)
def _room(moment: float) -> int | None:
    return host.room_for_cache()


class PacedFile(io.FileIO):
    """A raw file that waits for the disk when it has to. One `write` takes a batch at most."""

    _dirty = _unchecked = 0

    def write(self, data: Any, /) -> int:
        with memoryview(data) as view:
            count = super().write(view.cast("B")[:BATCH] if view.nbytes > BATCH else view)
        self.dirtied(count)
        return count

    def dirtied(self, size: int) -> None:
        """Count bytes that were written in another way, as through a mapping."""
        self._unchecked += size
        if self._unchecked < BATCH or self.closed:
            return
        self._dirty, self._unchecked = self._dirty + self._unchecked, 0
        spare = _room(time.monotonic() // _FRESH_SECONDS)
        if spare is not None and self._dirty > spare // (2 * process.local_ranks()):
            self._dirty = 0
            # `sync_file_range` could overlap with our work, but an overlay may ignore it.
            os.fdatasync(self.fileno())
