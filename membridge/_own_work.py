"""Marks the traces and compiles that membridge itself causes, which are not graph growth."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Depth(threading.local):
    value = 0


_depth = _Depth()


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


class _Flag(threading.local):
    on = False


guards_off = _Flag()


@contextmanager
def unguarded() -> Iterator[None]:
    """In this block and thread, guards only call their functions: an estimate is tracing them."""
    before, guards_off.on = guards_off.on, True
    try:
        yield
    finally:
        guards_off.on = before
