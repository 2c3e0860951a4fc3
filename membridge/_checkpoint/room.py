"""Keeping a save or a load within memory, when the state is larger than that."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from membridge._arrays.chunks import in_chunks
from membridge._checkpoint.layout import as_bytes
from membridge._io.tiers import Tiers
from membridge._memory import host, process, readings
from membridge._paging import store
from membridge._paging.policy import budget
from membridge._paging.protect import scope

_LEAST_SWEEP = 8_000_000
_LEFT_FOR_THE_REST = 32_000_000  # Small arrays, objects and the pieces of large arrays need this.


class Sweeper:
    """Reading a paged tensor makes it resident, so the pages are dropped as they pile up."""

    def __init__(self) -> None:
        self._most = _mapped() + max(_LEAST_SWEEP, host.free() // 4)

    def pieces(self, array: np.ndarray) -> Iterator[Any]:
        """Its bytes in row-major order. Only the pieces of a strided array are copied."""
        for chunk in in_chunks(array):
            yield as_bytes(chunk)
            if _mapped() > self._most:
                store.sweep_all()
                self._most = _mapped() + max(_LEAST_SWEEP, host.free() // 4)


def _mapped() -> int:
    return process.footprint().files if process.is_linux() else 0


def fits(size: int, pool: str) -> bool:
    free = readings.free(pool)
    return free is None or size + _LEFT_FOR_THE_REST <= budget.usable(pool, free)


class Paging(contextlib.ExitStack):
    """Protects the rest of a load from the first array that does not fit, if nothing else does."""

    def start(self) -> Tiers:
        if (current := scope.current()) is None:
            (current := scope.Scope("a checkpoint")).open()
            self.callback(current.close)
        return current.tiers
