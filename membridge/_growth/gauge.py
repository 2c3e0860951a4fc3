"""The cheap signal: how much memory the process holds, step by step."""

import ctypes
import functools
import sys
import time
from collections import deque
from typing import Any

from membridge._growth import trends
from membridge._memory import host, process, usage
from membridge._memory.heap import plugged
from membridge._memory.protocol import backends

HOST, HEAP = "host", "heap"
_LEAST_RISE = 1000  # Bytes a step. A list of floats stays below it.
_HEAP_SHARE = 0.002
_OBJECT_BYTES = 64


class _HeapInfo(ctypes.Structure):
    _fields_ = [(f"field{index}", ctypes.c_size_t) for index in range(10)]


@functools.cache
def _mallinfo() -> Any:
    library = process.glibc()
    if library is None or not hasattr(library, "mallinfo2"):
        return None
    return ctypes.CFUNCTYPE(_HeapInfo)(("mallinfo2", library))


def read(heap: bool = True) -> dict[str, int]:
    """Bytes in use by pool. The C heap shows small leaks that fit into pages already resident."""
    pools = {HOST: host.used()}
    if heap and (mallinfo := _mallinfo()) is not None:
        info = mallinfo()
        # Mapped blocks, those in use in the arenas, and Python's small objects.
        pools[HEAP] = info.field4 + info.field7 + _OBJECT_BYTES * sys.getallocatedblocks()
        pools[HEAP] -= plugged()
    for backend in backends():
        pools.update({name: reading.used for name, reading in backend.devices().items()})
    return pools


def reserved() -> int | None:
    """Host memory that the process has asked for, touched or not. Only Linux tells."""
    return process.footprint().data if process.is_linux() else None


def free(pool: str | None) -> int | None:
    """What is left in a pool. None asks for the one where tensors are likely to be."""
    now = usage()
    if pool is None and now.devices:
        return max(now.devices.values(), key=lambda reading: reading.used).free
    return now.devices.get(pool or HOST, now.host).free


class Gauge:
    def __init__(self) -> None:
        self._series: dict[str, deque[tuple[int, float]]] = {}
        self._heap_due = 0.0

    def sample(self, step: int) -> dict[str, int]:
        # Reading a fragmented heap can take 30 ms, so it has a budget of its own.
        start = time.perf_counter()
        pools = read(heap=start >= self._heap_due)
        if HEAP in pools:
            self._heap_due = start + (time.perf_counter() - start) / _HEAP_SHARE
        for name, used in pools.items():
            self._series.setdefault(name, deque(maxlen=12)).append((step, used))
        return pools

    def rise(self) -> tuple[str | None, float]:
        """The pool that rises fastest, and its bytes a step."""
        rising = [(name, list(series)) for name, series in self._series.items()]
        paces = [(name, trends.pace(series)) for name, series in rising if trends.is_rising(series)]
        name, pace = max(paces, key=lambda pair: pair[1], default=(None, 0.0))
        return (name, pace) if pace >= _LEAST_RISE else (None, 0.0)
