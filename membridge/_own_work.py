"""What membridge itself compiles and moves, which is neither graph growth nor a leak."""

import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _Depth(threading.local):
    value = 0


_depth = _Depth()
_programs = 0
stores: weakref.WeakSet[Any] = weakref.WeakSet()
"""Every `TensorStore`."""


@contextmanager
def own_work() -> Iterator[None]:
    """What this thread builds inside the block is for a slice, a check, an estimate or a reset."""
    _depth.value += 1
    try:
        yield
    finally:
        _depth.value -= 1


def is_own_work() -> bool:
    return _depth.value > 0


def note_own_program() -> None:
    """Code has been compiled for segments, slices or a check, and will stay in memory."""
    global _programs
    _programs += 1


def own_programs() -> int:
    return _programs


def moved_out(pool: str) -> int:
    """The bytes by which paging has lowered a pool's use. What leaves a device goes to the host."""
    away = [(store.pool, store.away) for store in list(stores)]
    taken_in = sum(size for own, size in away if own != "host") if pool == "host" else 0
    return sum(size for own, size in away if own == pool) - taken_in
