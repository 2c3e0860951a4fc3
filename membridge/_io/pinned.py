"""Pinned host memory, handed out from a few large buffers.

A framework's own allocator rounds each request up to a power of two and keeps what is freed, so it
would pin up to twice what is needed, and nobody could tell how much of that is in use. Here each
buffer is a power of two already, and a tensor takes its own size of it.
"""

import bisect
import itertools
import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from membridge._io.pagefile import HostFullError, SpillError
from membridge._memory import host, is_oom, process
from membridge._sizes import format_size

Bytes = np.ndarray[Any, np.dtype[np.uint8]]

_ALIGNMENT = 512  # Kernels choose their vector width by the address, so this is a device's own.
_LEAST_BUFFER, _USUAL_BUFFER = 16 << 20, 2 << 30
_RESERVE = 1_000_000_000  # Left to the data loader and the rest of the program.


def host_room() -> int:
    """The bytes that may still be pinned. Other ranks pin too, so the reading is a fresh one."""
    now = host.reading()
    return max(0, (now.free or 0) - min(_RESERVE, (now.limit or now.total or 0) // 8))


def buffer_size(needed: int, pinned: int, room: int, ranks: int) -> int | None:
    """The power of two to pin for `needed` more bytes. None if the host has no room for one.

    A buffer holds several tensors of that size, so that little is left over at its end. The ranks
    of a machine all see the same room at the same moment, so each takes only its share of it.
    """
    least = 1 << (needed - 1).bit_length()
    wanted = min(max(_LEAST_BUFFER, 8 * needed, pinned // 8), _USUAL_BUFFER, room // ranks)
    size = max(least, 1 << wanted.bit_length() >> 1)
    return size if size <= room // ranks else None


class PinnedPool:
    """`pin(size)` gives a new buffer, which is unpinned once it is garbage."""

    def __init__(self, pin: Callable[[int], Bytes]) -> None:
        self._pin, self._lock, self._numbers = pin, threading.RLock(), itertools.count()
        self.pinned = 0
        """The size of all the buffers."""
        self._buffers: dict[int, Bytes] = {}
        self._holes: list[tuple[int, int, int]] = []
        """Each hole's length, buffer and offset, the shortest first."""
        self._edges: dict[tuple[int, int], int] = {}
        """For either end of a hole in a buffer, the hole's other end."""
        # A collection can give space back on any thread, even one that holds the lock.
        self._returned: deque[tuple[int, int, int]] = deque()

    def take(self, size: int) -> Bytes:
        """The space is used again once the result is garbage, whatever views of it are left."""
        with self._lock:
            taken = _aligned(size)
            length, buffer, offset = self._best_hole(taken) or self._grow(taken)
            self._remove_hole(buffer, offset, offset + length)
            if length > taken:
                self._add_hole(buffer, offset + taken, offset + length)
            part = self._buffers[buffer][offset : offset + size]
        weakref.finalize(part, self._returned.append, (buffer, offset, taken)).atexit = False
        return part

    def release(self) -> list[Bytes]:
        """Give up the buffers that hold nothing. The caller lets go once no device uses them."""
        with self._lock:
            self._collect()
            unused = [
                n for n, data in self._buffers.items() if self._edges.get((n, 0)) == len(data)
            ]
            for number in unused:
                self._remove_hole(number, 0, len(self._buffers[number]))
                self.pinned -= len(self._buffers[number])
            return [self._buffers.pop(number) for number in unused]

    def _best_hole(self, size: int) -> tuple[int, int, int] | None:
        self._collect()
        index = bisect.bisect_left(self._holes, (size,))
        return self._holes[index] if index < len(self._holes) else None

    def _next_buffer(self, size: int) -> int | None:
        return buffer_size(size, self.pinned, host_room(), process.local_ranks())

    def _grow(self, needed: int) -> tuple[int, int, int]:
        if (size := self._next_buffer(needed)) is None:
            ranks = process.local_ranks()
            shared = f" for {ranks} ranks" if ranks > 1 else ""
            raise self._refusal(needed, f"has {format_size(host_room())} to spare{shared}")
        try:
            data = self._pin(size)
        except Exception as error:
            if not is_oom(error):
                raise
            # The driver's words are those for a full device, so the error must not be chained.
            raise self._refusal(needed, f"refused to pin {format_size(size)} more") from None
        self._buffers[number := next(self._numbers)] = data
        self.pinned += size
        self._add_hole(number, 0, size)
        return size, number, 0

    def _refusal(self, needed: int, reason: str) -> SpillError:
        return HostFullError(
            f"Cannot move {format_size(needed)} from the device to the host, which holds "
            f"{format_size(self.pinned)} of pinned memory already and {reason}. A device cannot "
            "use a tensor that is in a file, so this job needs more host memory."
        )

    def _collect(self) -> None:
        while self._returned:
            buffer, start, length = self._returned.popleft()
            end = start + length
            if (before := self._edges.get((buffer, start))) is not None:
                self._remove_hole(buffer, before, start)
                start = before
            if (after := self._edges.get((buffer, end))) is not None:
                self._remove_hole(buffer, end, after)
                end = after
            self._add_hole(buffer, start, end)

    def _add_hole(self, buffer: int, start: int, end: int) -> None:
        self._edges[buffer, start], self._edges[buffer, end] = end, start
        bisect.insort(self._holes, (end - start, buffer, start))

    def _remove_hole(self, buffer: int, start: int, end: int) -> None:
        del self._edges[buffer, start], self._edges[buffer, end]
        del self._holes[bisect.bisect_left(self._holes, (end - start, buffer, start))]


def _aligned(size: int) -> int:
    return max(1, -(-size // _ALIGNMENT)) * _ALIGNMENT
