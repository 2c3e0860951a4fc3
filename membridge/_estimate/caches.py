"""Emptying each `functools.cache` that kept a placeholder, which it would hand to the real run."""

import contextlib
import functools
import gc
import sys
from collections.abc import Iterator
from typing import Any

from membridge._estimate import objects

_CACHE: Any = type(functools.cache(print))


class Caches:
    """All of the process's, since libraries cache masks and tables too."""

    def __init__(self) -> None:
        self._found: list[Any] = []
        self._modules = 0

    @contextlib.contextmanager
    def protected(self) -> Iterator[None]:
        before = self._misses()
        try:
            yield
        finally:
            for cache, misses in self._misses().items():
                has_grown = misses != before.get(cache, 0)
                if has_grown and objects.holds_tensors(gc.get_referents(cache)):
                    _CACHE.cache_clear(cache)  # There is no way to take out one entry.

    def _misses(self) -> dict[Any, int]:
        # A search of the whole heap is slow, and only an import adds caches that outlive a trace.
        if self._modules != len(sys.modules):
            self._found = [value for value in gc.get_referrers(_CACHE) if type(value) is _CACHE]
            self._modules = len(sys.modules)
        return {cache: _CACHE.cache_info(cache).misses for cache in self._found}
