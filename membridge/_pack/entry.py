import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np


class Entry(NamedTuple):
    """An array that was found in a source, and has not been read yet."""

    name: str
    dtype: np.dtype
    shape: tuple[int, ...]
    chunks: Callable[[], Iterator[np.ndarray]]
    """Reads its elements in row-major order."""

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize
