"""Turns this thread's guards off, while an estimate traces the functions that they guard."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Switch(threading.local):
    off = False


guards = _Switch()


@contextmanager
def unguarded() -> Iterator[None]:
    """In this block, a guard only calls its function."""
    before, guards.off = guards.off, True
    try:
        yield
    finally:
        guards.off = before
