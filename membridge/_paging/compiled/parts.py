"""An array in the page file: valid where it lies, and read or written a part at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from membridge._io.tiers import Page, Tiers

_ALIGNMENT = 64  # A framework takes over numpy's memory without a copy only if it is aligned.
_BLOCK = 2 << 20  # The bytes of an array that are resident at once, while a part of it is copied.
_LONG_ROW = 32 << 10  # Shorter rows are not worth a write each.


class PagedArray:
    def __init__(self, page: Page, shape: Sequence[int], dtype: Any) -> None:
        self._page, self._shape, self._dtype = page, tuple(shape), np.dtype(dtype)
        self._memory: memoryview | None = None

    @classmethod
    def copy_of(cls, tiers: Tiers, array: np.ndarray) -> Self:
        return cls(tiers.write(_bytes(array)), array.shape, array.dtype)

    @classmethod
    def blank(cls, tiers: Tiers, shape: Sequence[int], dtype: Any) -> Self:
        """For `paste` to fill. Its size must be one that the tiers `can_map`."""
        return cls(tiers.blank(math.prod(shape) * np.dtype(dtype).itemsize), shape, dtype)

    def fetch(self) -> np.ndarray:
        """A copy in memory."""
        if (view := self._page.view()) is not None:
            self._page.load(view)
            return np.frombuffer(view, self._dtype).reshape(self._shape)
        array = _aligned(self._shape, self._dtype)
        self._page.read_into(_bytes(array))
        return array

    def lying(self) -> np.ndarray:
        """The array where it lies, if the tiers `can_map` it. What is read stays until `drop`."""
        if self._memory is None:
            self._memory = self._page.lying()
        return np.frombuffer(self._memory, self._dtype).reshape(self._shape)

    def drop(self) -> None:
        if self._memory is not None:
            self._page.drop(self._memory)

    def paste(self, part: np.ndarray, axis: int, start: int) -> None:
        """Write `part` from the row `start` of an axis on."""
        whole, part = _around(self.lying(), axis), _around(part, axis)
        row, stop = whole[0].nbytes, start + part.shape[1]
        if row >= _LONG_ROW:
            for index, rows in enumerate(part):
                self._page.overwrite(index * row + whole[0, :start].nbytes, _bytes(rows))
            return
        for first in range(0, len(whole), count := _BLOCK // row):
            block = whole[first : first + count].copy()
            block[:, start:stop] = part[first : first + count]
            self._page.overwrite(first * row, _bytes(block))
            self.drop()


def copy_part(
    array: np.ndarray, axis: int, start: int, stop: int, drop: Callable[[], None]
) -> np.ndarray:
    """Some rows along an axis. `drop` is called now and then, to free what reading has touched."""
    part = _aligned((*array.shape[:axis], stop - start, *array.shape[axis + 1 :]), array.dtype)
    source, target = _around(array, axis), _around(part, axis)
    count, rows = max(1, _BLOCK // source[0].nbytes), max(1, _BLOCK // source[0, 0].nbytes)
    for first in range(0, len(source), count):
        for row in range(0, stop - start, rows):
            block = np.s_[first : first + count, row : row + rows]
            target[block] = source[:, start:stop][block]
            drop()
    return part


def _around(array: np.ndarray, axis: int) -> np.ndarray:
    """The array with one axis before `axis`, and one after it."""
    return array.reshape(math.prod(array.shape[:axis]), array.shape[axis], -1)


def _aligned(shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
    size = math.prod(shape) * dtype.itemsize
    buffer = np.empty(size + _ALIGNMENT, np.uint8)
    return buffer[-buffer.ctypes.data % _ALIGNMENT :][:size].view(dtype).reshape(shape)


def _bytes(array: np.ndarray) -> memoryview:
    return np.ravel(array).view(np.uint8).data
